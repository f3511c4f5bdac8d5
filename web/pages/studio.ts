import { Grid } from "../studio/controls/grid.ts";
import { Studio } from "../studio/studio.ts";

customElements.define("studio-grid", Grid);
customElements.define("fitscope-studio", Studio);
