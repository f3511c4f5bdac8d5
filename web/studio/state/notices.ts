/** The studio's messages: the latest news, and the offers that are the only way back to some work. */
import type { ReactiveControllerHost } from "lit";

export type Action = [label: string, act: () => void];

export interface Notice {
  message: string;
  isProblem?: boolean;
  action?: Action;
}

export class Notices {
  private news?: Notice;
  private readonly offers = new Set<Notice>();

  constructor(private readonly host: ReactiveControllerHost) {}

  get all(): Notice[] {
    return this.news ? [this.news, ...this.offers] : [...this.offers];
  }

  tell(message: string, action?: Action): void {
    this.showNews({ message, action });
  }

  warn(message: string, action?: Action): void {
    this.showNews({ message, action, isProblem: true });
  }

  clearNews(): void {
    this.showNews(undefined);
  }

  /** Shows a notice that no other replaces, until it is dismissed. */
  offer(notice: Notice): void {
    this.offers.add(notice);
    this.host.requestUpdate();
  }

  dismiss(notice: Notice): void {
    this.offers.delete(notice);
    this.showNews(notice === this.news ? undefined : this.news);
  }

  private showNews(notice?: Notice): void {
    this.news = notice;
    this.host.requestUpdate();
  }
}
