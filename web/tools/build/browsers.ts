/** The oldest browsers that docs/hosts.md promises, as [major, minor]. */
export const OLDEST_BROWSERS = {
  chrome: [117, 0],
  firefox: [121, 0],
  safari: [16, 4],
  ios: [16, 4],
};

/** The same, as esbuild names them. */
export const TARGET = Object.entries(OLDEST_BROWSERS).map(
  ([name, version]) => name + version.join("."),
);
