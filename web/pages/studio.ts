import { Grid } from "../studio/controls/grid.ts";
import { Picture } from "../studio/picture/element.ts";
import { GrowingPicture } from "../studio/picture/growing-path.ts";
import { RawLines } from "../studio/reading/raw-lines.ts";
import { Studio } from "../studio/studio.ts";

customElements.define("studio-grid", Grid);
customElements.define("studio-lines", RawLines);
customElements.define("studio-picture", Picture);
customElements.define("studio-growing-path", GrowingPicture);
customElements.define("fitscope-studio", Studio);
