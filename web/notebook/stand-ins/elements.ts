/** A notebook's prose is its own, so the elements for a page's are left out. */
export function defineProse(): void {}
