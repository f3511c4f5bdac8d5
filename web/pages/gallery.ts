/** Keeps each listing true to the option on show, and offers to copy it. */

/** Some markup, with these attributes on its first element. */
function withAttributes(markup: string, attributes: string): string {
  const template = document.createElement("template");
  template.innerHTML = `<i ${attributes}></i>${markup}`;
  const [option, figure] = template.content.children;
  for (const { name, value } of option.attributes) figure.setAttribute(name, value);
  option.remove();
  return template.innerHTML.replaceAll('=""', "");
}

function copyButton(listing: HTMLElement): HTMLButtonElement {
  const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(listing.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(listing);
      button.textContent = "Press Ctrl+C";
    }
  });
  return button;
}

for (const listing of document.querySelectorAll<HTMLElement>(".listing pre")) {
  const markup = listing.textContent ?? "";
  const button = copyButton(listing);
  listing.after(button);
  for (const option of listing.closest("section")?.querySelectorAll("fitscope-set > code") ?? []) {
    option.parentElement?.addEventListener("click", () => {
      listing.textContent = withAttributes(markup, option.textContent ?? "");
      button.textContent = "Copy";
    });
  }
}
