/** x from y: reading a calibration curve backwards. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { textsOf } from "../../data/notes.ts";
import type { CalibrateReply } from "../../data/replies/studio/calibrate.ts";
import { digits, short } from "../../plot/format.ts";
import { inputOf } from "../../widgets/controls/controls.ts";
import { readNumber } from "../../widgets/controls/typed-number.ts";
import { notes, problem, result, table } from "../controls/layout.ts";
import { responseOf } from "../state/work.ts";
import { intervalText, predictedText } from "./predicted-text.ts";
import type { ModelContext } from "./section.ts";

const MOST_REPLICATES = 1000;

function applies({ work, model, design }: ModelContext): boolean {
  const [predictor, ...others] = design.predictors;
  const isOneNumber = !others.length && !predictor.levels.length;
  const hasOneResponse = model.response.columns.length === 1 && responseOf(work).kind === "number";
  return isOneNumber && hasOneResponse && model.method.name === "ols";
}

function found(response: string, replicates: number, reply: CalibrateReply): TemplateResult {
  const { name, kind, readings, x, stderr, lower, upper, is_line } = reply;
  const rows = Array.from(
    readings,
    (reading, i) => html`<tr>
      <th scope="row">${short(reading, 10)}</th>
      <td class="answer">${predictedText(kind, x[i])}</td>
      <td>${intervalText(kind, [lower[i], upper[i]])}</td>
      <td>${digits(stderr[i], 4)}</td>
    </tr>`,
  );
  const how = is_line
    ? `The interval is Wald’s: ${name} ± t × its standard error.`
    : `The interval has every ${name} whose prediction interval holds the reading.`;
  const averaged = replicates > 1 ? [`Each reading is the mean of ${replicates} replicates.`] : [];
  const headings = [response, name, "95% interval", "Std. error"];
  return html`<div role="status">${table(`${name} from ${response}`, headings, rows)}</div>
    ${notes([...textsOf(reply.notes), ...averaged, how])}`;
}

function answer({ work, analysis }: ModelContext, weight: number | null): unknown {
  const { readings = "", replicates = 1 } = work.choices;
  const lines = readings.split("\n").filter((line) => line.trim());
  const numbers = lines.map(readNumber);
  const doubtful = numbers.findIndex(({ doubt }) => doubt);
  if (doubtful >= 0) {
    return problem({ message: `“${lines[doubtful].slice(0, 40)}”: ${numbers[doubtful].doubt}.` });
  }
  if (!lines.length) return nothing;
  const options = { readings: numbers.map(({ value }) => value), replicates, weight };
  const outcome = analysis.ask<CalibrateReply>("predict", "studio.calibrate", options);
  return result(outcome, (reply) => found(responseOf(work).name, replicates, reply));
}

/** `weight` is that of a reading, if the user has given one. */
export function calibrate(context: ModelContext, weight: number | null): unknown {
  if (!applies(context)) return nothing;
  const { work, change, design } = context;
  const { readings = "", replicates = 1 } = work.choices;
  const response = responseOf(work).name;
  const count = (event: Event): void => {
    const { valueAsNumber, validity } = inputOf(event);
    if (validity.valid) change({ replicates: valueAsNumber }, "replicates");
  };
  const showCount = (event: Event): void => {
    inputOf(event).valueAsNumber = replicates;
  };
  return html`<div id="x-from-y">
    <h3>${design.predictors[0].name} from ${response}</h3>
    <div class="fields readings on-screen">
      <label>
        <span>Readings of ${response}, one a line</span>
        <textarea
          rows="3"
          spellcheck="false"
          .value=${live(readings)}
          @input=${(event: Event) => change({ readings: inputOf(event).value }, "readings")}
        ></textarea>
      </label>
      <label>
        <span>Replicates averaged in each</span>
        <input type="number" required min="1" max=${MOST_REPLICATES} .value=${String(replicates)} @input=${count} @blur=${showCount} />
      </label>
    </div>
    ${answer(context, weight)}
  </div>`;
}
