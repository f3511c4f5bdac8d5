/** What the build produced. Every name is a file in dist/assets, and holds its content's hash. */
declare module "fitscope:runtime" {
  const runtime: import("./manifest.ts").RuntimeManifest;
  export default runtime;
}

declare module "fitscope:small" {
  const small: import("./manifest.ts").SmallManifest;
  export default small;
}

declare module "fitscope:site" {
  const site: import("./manifest.ts").SiteManifest;
  export default site;
}

declare module "*.css" {
  const text: string;
  export default text;
}
