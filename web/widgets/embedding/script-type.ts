/** The type of the child script that holds a snippet's snapshot. */
export const SNAPSHOT_TYPE = "application/x-fitscope";
