/** What a widget says under its plots. */
export const sentenceOf = (widget: Element): string =>
  widget.shadowRoot?.querySelector(".sentence")?.textContent ?? "";
