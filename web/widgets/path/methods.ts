/** The two methods that the figure compares. */
export type Method = "ridge" | "lasso";
export const METHODS: Method[] = ["ridge", "lasso"];
