/** Store the Python for "Show the Python": what is listed, and apart from it the machinery. */
import type { PyodideAPI } from "pyodide";
import type { SiteManifest } from "../../runtime/manifest.ts";
import type { Excerpt, Sources } from "../../widgets/source/excerpts.ts";
import { highlight } from "./highlight.ts";
import { importTool, mount, PROJECT } from "./node-python.ts";
import { writeAsset } from "./paths.ts";

interface Cut extends Pick<Sources, "listings"> {
  excerpts: Record<string, Omit<Excerpt, "code"> & { code: string }>;
}

export function writeSources(folder: string, pyodide: PyodideAPI): SiteManifest["sources"] {
  const cut: Cut = JSON.parse(importTool(mount(pyodide), "excerpts").listings(PROJECT));
  const listed = Object.values(cut.listings).flatMap(({ functions }) => functions);
  const sources: Sources = { listings: cut.listings, excerpts: {} };
  const machinery: Sources["excerpts"] = {};
  for (const [key, excerpt] of Object.entries(cut.excerpts)) {
    const home = listed.includes(key) ? sources.excerpts : machinery;
    home[key] = { ...excerpt, code: highlight(excerpt.code) };
  }
  return {
    listings: writeAsset(folder, "listings.json", JSON.stringify(sources)),
    machinery: writeAsset(folder, "machinery.json", JSON.stringify(machinery)),
  };
}
