/** Every way out: a report, figures, tables, a script, a link and a file, all made in this browser. */

import type { ReactiveElement } from "lit";
import type { Backend } from "../../runtime/backend.ts";
import { RequestController, type Tools } from "../../runtime/requests.ts";
import type { Analysis } from "../state/analysis.ts";
import type { Notices } from "../state/notices.ts";
import type { NewRows } from "../state/view-state.ts";
import type { Work } from "../state/work.ts";
import { toFile, toFragment } from "../storage/portable.ts";
import { copyWhenReady } from "./clipboard.ts";
import type { Caption, Format } from "./figure-file.ts";
import type { Reported } from "./report-figures.ts";

/** Long enough for a browser to have begun even a large download. */
const DOWNLOAD_MS = 60_000;

export class Exporter {
  readonly requests: RequestController;
  /** A link, with the work that it holds. It has no address if that is too large for one. */
  link?: { work: Work; address?: string; copied: boolean };
  /** Whether figures are saved in light colours, whatever the page's. */
  isOnWhite = false;
  /** The sections that a report is waiting for, which are computed even out of sight. */
  reported: string[] = [];

  constructor(
    private readonly host: ReactiveElement,
    backend: Backend,
    private readonly analysis: Pick<Analysis, "chosen">,
    private readonly notices: Pick<Notices, "warn">,
  ) {
    this.requests = new RequestController(host, () => backend);
  }

  table(work: Work, table: "coefficients" | "path" | "fitted"): void {
    this.fromPython(work, `-${table}.csv`, "tables", { table, label: work.choices.label });
  }

  /** With no `rows`, they are for the table's own rows that lack the response. */
  predictions(work: Work, rows: NewRows | null): void {
    const given = rows && { data: rows.data, name: rows.name, options: rows.options };
    const options = { table: "predictions", label: null, rows: given };
    this.fromPython(work, "-predictions.csv", "tables", options);
  }

  script(work: Work): void {
    this.fromPython(work, "-model.py", "script", {});
  }

  setOnWhite(isOnWhite: boolean): void {
    this.isOnWhite = isOnWhite;
    this.host.requestUpdate();
  }

  figure(work: Work, name: string, format: Format, find: () => [HTMLElement, Caption]): void {
    this.download(work, `-${name}.${format}`, async () => {
      const { figureFile } = await import("./figure-file.ts");
      return figureFile(...find(), format, this.isOnWhite);
    });
  }

  async report(context: Reported, sections: string[]): Promise<void> {
    this.reported = sections;
    await this.download(context.work, "-report.html", async (tools) => {
      const { reportFile } = await import("./report-file.ts");
      return reportFile(context, sections, tools);
    });
    if (this.reported === sections) this.reported = [];
  }

  file(work: Work): void {
    this.download(work, ".fitscope", ({ onProgress }) => toFile(work, onProgress));
  }

  async copyLink(work: Work): Promise<void> {
    const written = toFragment(work).then(
      (fragment) => fragment && new URL(location.pathname + fragment, location.href).href,
      () => undefined,
    );
    // If that fails, the link is on show, to be copied by hand.
    const [address, copied] = await Promise.all([written, copyWhenReady(written)]);
    this.link = { work, address, copied };
    this.host.requestUpdate();
  }

  private fromPython(work: Work, ending: string, view: string, options: object): void {
    const state = { ...this.analysis.chosen, ...options };
    this.download(work, ending, async ({ call }) => {
      const request = { view: `studio.${view}`, state, reportsProgress: true };
      return new Blob([await call<Uint8Array<ArrayBuffer>>(request)]);
    });
  }

  private async download(
    { table }: Work,
    ending: string,
    make: (tools: Tools) => Promise<Blob>,
  ): Promise<void> {
    const name = table.name.replace(/\.\w+$/, "").slice(0, 80) + ending;
    try {
      const content = await this.requests.run(`Writing ${name}`, make);
      if (!content) return;
      // With no type, some browsers would guess at text and add .txt to the name.
      const href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    } catch (error) {
      this.notices.warn(`${name} was not written. ${(error as Error).message}`);
    }
  }
}
