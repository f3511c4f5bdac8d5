/** Why the pseudoinverse and `ols` choose different coefficients for an exact twin. */

import { html, type TemplateResult } from "lit";
import type { SolversReply, Stop } from "../../data/replies/solvers.ts";
import { axes } from "../../plot/axes.ts";
import { disc } from "../../plot/dots.ts";
import { contour } from "../../plot/ellipses.ts";
import { evened } from "../../plot/even-axes.ts";
import { short } from "../../plot/format.ts";
import { label } from "../../plot/labels.ts";
import { straight } from "../../plot/lines.ts";
import type { Plot } from "../../plot/plot.ts";
import { pairNames, SOLVERS } from "./solvers.ts";
import { pairText } from "./words.ts";

export function paintTwoAnswers(plot: Plot, reply: SolversReply, { solutions }: Stop): void {
  const sum = solutions.ols.combined ?? 0;
  const reach = (from: number, to: number): [number, number] =>
    sum < 0 ? [to * sum, from * sum] : [from * (sum || 1), to * (sum || 1)];
  const [first, twin] = pairNames(reply).map((name) => `coefficient of ${name}`);
  const x = { domain: reach(-0.3, 1.1), label: first };
  axes(plot, evened(plot, { x, y: { domain: reach(-0.15, 0.65), label: twin } }));
  plot.clipped(() => straight(plot, { x: sum, y: 0, slope: -0.5 }, { hue: "ink", width: 1.5 }));
  label(plot, "every best fit", 0.8 * sum, 0.1 * sum, { hue: "ink", bold: false });
  disc(plot, 0, 0, 2.5, "ink");
  // Standardizing counts the twin's coefficient double, which squashes the circle to half its height.
  for (const [i, squash] of [
    [1, 1],
    [2, 0.5],
  ]) {
    const { solver, name, hue } = SOLVERS[i];
    const [a, b] = reply.pair.map((j) => solutions[solver].parameters?.[j] ?? 0);
    const shape = {
      centre: [0, 0],
      axes: [
        [1, 0],
        [0, squash],
      ],
    };
    plot.clipped(() =>
      contour(plot, shape, Math.hypot(a, b / squash), { hue, width: 1.5, alpha: 0.6 }),
    );
    disc(plot, a, b, 5, hue);
    label(plot, name, a, b, { hue, lift: 14 });
  }
}

export function twoAnswers(reply: SolversReply, { solutions }: Stop): TemplateResult {
  const { pseudoinverse, ols } = solutions;
  const [first, twin] = pairNames(reply);
  return html`<p>
      When ${twin} = 2 × ${first}, coefficients <i>a</i> and <i>b</i> on the two add (<i>a</i> + 2<i>b</i>) × ${first} to
      each fitted value. The data fixes that sum at ${short(ols.combined, 4)} and says nothing more, so every point of
      the straight line is a best fit. Each solver takes the point nearest to zero, by its own ruler.
    </p>
    <p>
      The <b>pseudoinverse</b> measures <i>a</i>² + <i>b</i>², whose contours are circles, and gets
      ${pairText(reply, pseudoinverse)}. The larger column gets the larger coefficient, so new units would change its choice.
    </p>
    <p>
      <b>ols</b> standardizes first, so it measures <i>a</i>² + (2<i>b</i>)², whose contours are ellipses, and gets
      ${pairText(reply, ols)}. Each column does half of the work, whatever its units.
    </p>`;
}
