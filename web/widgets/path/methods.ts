/** The two methods that the figure compares. */
export type Method = "ridge" | "lasso";
export const METHODS: Method[] = ["ridge", "lasso"];

export const lassoTitle = (mix: number): string => (mix < 1 ? "Elastic net" : "Lasso");
