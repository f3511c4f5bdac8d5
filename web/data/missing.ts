/** Arrays hold NaN where a value is missing, and a widget's `result` holds null, as JSON would. */
export const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);
