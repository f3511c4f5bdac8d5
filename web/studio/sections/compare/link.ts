import { html, type TemplateResult } from "lit";

/** A button that its own action may remove. The keyboard then keeps its place in the section. */
export function link(text: string, name: string, action: () => void): TemplateResult {
  const press = (event: Event): void => {
    const pressed = event.currentTarget as HTMLElement;
    if (document.activeElement === pressed)
      pressed.closest("section")?.focus({ preventScroll: true });
    action();
  };
  return html`<button type="button" aria-label=${name} @click=${press}>${text}</button>`;
}
