/** A figure's points and what it fits to them, as the fragment of a link to the studio. */
import { fromBinary, toBinary } from "./binary.ts";
import { fromBase64Url, gunzip, gzip, toBase64Url } from "./bytes.ts";
import { MOST_LINK_LENGTH } from "./limits.ts";
import type { Column } from "./table.ts";

export const POINTS_PREFIX = "#points=";

export interface LinkedPoints {
  version: 1;
  x: Column;
  y: Column;
  weights?: Column;
  group?: Column;
  logX?: boolean;
  logY?: boolean;
  origin?: boolean;
}

/** The fragment, unless the points are too many for one. */
export async function toPointsFragment(points: LinkedPoints): Promise<string | undefined> {
  if (points.y.values.length > MOST_LINK_LENGTH) return undefined;
  const fragment = POINTS_PREFIX + (await toBase64Url(await gzip(await toBinary(points))));
  return fragment.length <= MOST_LINK_LENGTH ? fragment : undefined;
}

/** What a fragment holds, unchecked. */
export const fromPointsFragment = async (fragment: string): Promise<unknown> =>
  fromBinary(gunzip(fromBase64Url(fragment.slice(POINTS_PREFIX.length))));
