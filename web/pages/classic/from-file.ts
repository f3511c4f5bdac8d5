/** Browsers run no module on a page opened from a disk, so this plain script says what to do. */
export {};

if (location.protocol === "file:") {
  const notice = Object.assign(document.createElement("p"), { role: "alert" });
  notice.textContent =
    "This page was opened as a file, and browsers run Python only on pages that are served. Run “python3 build.py serve” in the checkout, or “npx fitscope serve” where the package is installed, or “python3 -m http.server” in this folder, and open the address that it prints.";
  notice.style.cssText = "margin: 12px; padding: 12px; border: 2px solid; border-radius: 8px";
  document.body.prepend(notice);
}
