/** For a page with iframes of embed.html: gives each the height that it asks for. */
export {};

const MOST_HEIGHT = 4000;

const frames = (): HTMLIFrameElement[] => [
  ...document.querySelectorAll<HTMLIFrameElement>('iframe[src*="embed.html"]'),
];

addEventListener("message", ({ source, data }) => {
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  if (frame && data?.fitscopeHeight > 0) {
    const includesBorder = getComputedStyle(frame).boxSizing === "border-box";
    const border = includesBorder ? frame.offsetHeight - frame.clientHeight : 0;
    frame.style.height = `${Math.min(Math.ceil(data.fitscopeHeight), MOST_HEIGHT) + border}px`;
  }
});

// Some may have spoken before this script arrived.
for (const frame of frames()) frame.contentWindow?.postMessage("fitscopeHeight?", "*");
