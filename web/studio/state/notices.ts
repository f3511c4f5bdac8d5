/** The one message that the studio shows at a time. */
import type { ReactiveControllerHost } from "lit";

export type Action = [label: string, act: () => void];

export interface Notice {
  message: string;
  isProblem?: boolean;
  action?: Action;
}

export class Notices {
  current?: Notice;

  constructor(private readonly host: ReactiveControllerHost) {}

  tell(message: string, action?: Action): void {
    this.show({ message, action });
  }

  warn(message: string, action?: Action): void {
    this.show({ message, action, isProblem: true });
  }

  dismiss(): void {
    this.show(undefined);
  }

  private show(notice?: Notice): void {
    this.current = notice;
    this.host.requestUpdate();
  }
}
