/** Seeded random gestures on every widget of a page. It gives what it saw go wrong. */
window.monkey = (seed) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const frame = () => new Promise(requestAnimationFrame);
  const widgets = [...document.querySelectorAll("main > *")];
  const faults = new Set();
  const check = (text, where) => {
    const bad =
      /.{0,50}(NaN|Infinity|\bnull\b|\[object|[-−=(] ?undefined|Fitscope failed).{0,80}/.exec(text);
    if (bad) faults.add(`${where}: ${bad[0]}`);
  };

  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    check(text, "on a canvas");
    fillText.call(this, text, ...place);
  };

  const fire = (target, type, Kind = Event, details = {}) =>
    target?.dispatchEvent(new Kind(type, { bubbles: true, isPrimary: true, ...details }));
  const somewhereOn = (canvas) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    // Few enough places that a press often lands on a point.
    const share = () => Math.floor(random() * 14 - 1) / 11;
    return { clientX: left + share() * width, clientY: top + share() * height };
  };
  const KEYS = [
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Enter",
    "n",
    "p",
    "Delete",
    "z",
    "y",
  ];

  function randomData() {
    const rows = pick([0, 1, 2, 3, 8, 30, 200]);
    const column = () => {
      const [unit, shift] = pick([
        [1, 0],
        [1, 0],
        [1, 0],
        [1e-9, 0],
        [1e9, 0],
        [1e3, 1.7e12],
        [0, 3],
      ]);
      const draw = pick([random, random, () => Math.floor(2 * random())]);
      return Array.from({ length: rows }, () => (random() < 0.02 ? null : shift + unit * draw()));
    };
    const names = ["a", "b", "c", "d"].slice(0, pick([1, 1, 2, 4]));
    return Object.fromEntries([...names, "y"].map((name) => [name, column()]));
  }

  const gestures = {
    async pointer(any) {
      const canvas = any("canvas");
      if (!canvas) return;
      let at = somewhereOn(canvas);
      fire(canvas, "pointerdown", PointerEvent, at);
      for (let moves = pick([0, 0, 1, 3]); moves--; ) {
        at = somewhereOn(canvas);
        fire(canvas, "pointermove", PointerEvent, at);
        await null;
      }
      fire(canvas, pick(["pointerup", "pointerup", "pointercancel"]), PointerEvent, at);
    },
    key(any) {
      const key = pick(KEYS);
      const details = { key, ctrlKey: "zy".includes(key), shiftKey: random() < 0.3 };
      fire(any("canvas[tabindex], [role=listbox]"), "keydown", KeyboardEvent, details);
    },
    slide(any) {
      const slider = any("[type=range]:enabled");
      if (slider) slider.value = Math.round(random() * slider.max);
      fire(slider, "input");
    },
    // Cancel is left alone: it would replace the interpreter whose memory is being watched.
    press: (any) => any("button:not(.notice *), [type=checkbox]")?.click(),
    choose(any) {
      const menu = any("select");
      if (menu) menu.selectedIndex = Math.floor(random() * menu.length);
      if (menu?.value) fire(menu, "change");
    },
    load(_, widget) {
      widget.data = randomData();
    },
    move: (_, widget) => widget.parentNode.insertBefore(widget, widget.nextSibling),
  };
  const weighted =
    "pointer pointer pointer pointer key key key slide slide slide press press press choose";
  const nextGesture = () =>
    random() < 0.04 ? pick(["load", "load", "move"]) : pick(weighted.split(" "));

  async function settled(widget) {
    for (const button of widget.shadowRoot.querySelectorAll("button")) {
      if (button.textContent.trim() === "Pause") button.click();
    }
    do await frame();
    while (widget.status !== "failed" && (widget.stale || (widget.table && !widget.result)));
  }

  return {
    async run(count) {
      for (let step = 0; step < count; step++) {
        const widget = pick(widgets);
        const any = (selector) => pick([...widget.shadowRoot.querySelectorAll(selector)]);
        await gestures[nextGesture()](any, widget);
        // Half of the gestures do not wait for the last one's answer.
        await (random() < 0.5 ? frame() : widget.updateComplete);
        for (const part of widget.shadowRoot.querySelectorAll(".stage, .fold:not(:has(pre))")) {
          check(part.textContent, widget.localName);
        }
        for (const labelled of widget.shadowRoot.querySelectorAll("[aria-label]")) {
          check(labelled.ariaLabel, widget.localName);
        }
      }
      for (const widget of widgets) await settled(widget);
      return [...faults];
    },

    /** Each widget's result, beside that of a new one with a copy of its state. */
    async besideFresh() {
      const pairs = [];
      for (const widget of widgets) {
        await settled(widget);
        const fresh = document.createElement(widget.localName);
        fresh.load = "eager";
        fresh.state = structuredClone(widget.state);
        document.body.append(fresh);
        await settled(fresh);
        const outcome = (it) =>
          it.shadowRoot.querySelector("[role=alert]")?.textContent ?? it.result;
        const agree = () => JSON.stringify(outcome(widget)) === JSON.stringify(outcome(fresh));
        // Some work, such as cross-validating a new mix, waits until its slider has rested.
        for (let frames = 0; frames < 600 && !agree(); frames++) await frame();
        pairs.push([widget, fresh].map(outcome));
        fresh.remove();
      }
      return pairs;
    },
  };
};
