/** Whether a key or a paste is meant for a text box, and so not for the page. */
const TYPED_INTO = "input:not([type=checkbox], [type=radio], [type=range], [type=file]), textarea";

export const targetOf = (event: Event): Element => event.composedPath()[0] as Element;

export const isTyping = (event: Event): boolean => !!targetOf(event).matches?.(TYPED_INTO);
