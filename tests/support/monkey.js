/** Seeded random gestures on a page's widgets, or its studio. It gives what it saw go wrong. */
window.monkey = (seed, awkwardNames) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const frame = () => new Promise(requestAnimationFrame);
  // A real event comes in a task of its own, and so never between a change and its rendering.
  const task = () => scheduler.postTask(() => {});
  const studio = document.querySelector("fitscope-studio");
  const widgets = () =>
    studio ? [studio] : [...document.querySelectorAll("main *")].filter(({ kind }) => kind);
  const rootsOf = (host) =>
    host.shadowRoot
      ? [host.shadowRoot]
      : [host, ...[...host.querySelectorAll("*")].flatMap((part) => part.shadowRoot ?? [])];
  const within = (host, selector) =>
    rootsOf(host).flatMap((root) => [...root.querySelectorAll(selector)]);
  const faults = new Set();
  const check = (text, where) => {
    // A cell rightly says "NaN or infinite" of what the reader's own code returned.
    const bad =
      /.{0,50}(NaN(?! or infinite)|Infinity|\bnull\b(?!])|\[object|[-−=(] ?undefined|Fitscope failed).{0,80}/.exec(
        text,
      );
    if (bad) faults.add(`${where}: ${bad[0]}`);
  };

  function inspect(widget) {
    const name = widget.localName;
    if (within(widget, "blink").length) faults.add(`${name}: a name became markup`);
    if (studio) check(studio.textContent, name);
    for (const part of within(widget, ".stage, .fold:not(:has(pre))"))
      check(part.textContent, name);
    for (const labelled of within(widget, "[aria-label]")) check(labelled.ariaLabel, name);
  }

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
  const TYPED = ["", "0", "1", "2.5", "-3", "1e300", "1e-300", "1,5", "2024-02-30", "y ~ .^2"];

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
    const names = [..."abcd".slice(0, pick([1, 1, 2, 4])), "y"];
    const named = (name) => (random() < 0.3 ? pick(awkwardNames) : name);
    const words = () => Array.from({ length: rows }, () => pick(awkwardNames.slice(0, 4)));
    const columns = names.map((name) => [named(name), column()]);
    return Object.fromEntries(random() < 0.3 ? [[named("kind"), words()], ...columns] : columns);
  }

  function asCsv(data) {
    const columns = Object.entries(data).map(([name, values]) => [name, ...values]);
    const quoted = (cell) => `"${String(cell ?? "").replaceAll('"', '""')}"`;
    return columns[0].map((_, row) => columns.map((cells) => quoted(cells[row]))).join("\n");
  }

  const gestures = {
    async pointer(any) {
      const canvas = any("canvas");
      if (!canvas) return;
      const pointerType = pick(["mouse", "touch"]);
      const place = () => ({ ...somewhereOn(canvas), pointerType });
      let at = place();
      fire(canvas, "pointerdown", PointerEvent, at);
      for (let moves = pick([0, 0, 1, 3]); moves--; ) {
        at = place();
        fire(canvas, "pointermove", PointerEvent, at);
        if (pointerType === "touch" && random() < 0.2) {
          const secondFinger = { ...place(), pointerId: 1, isPrimary: false };
          fire(canvas, pick(["pointerdown", "pointerup"]), PointerEvent, secondFinger);
        }
        await null;
      }
      fire(canvas, pick(["pointerup", "pointerup", "pointercancel"]), PointerEvent, at);
    },
    key(any) {
      const key = pick(KEYS);
      const details = { key, ctrlKey: "zy".includes(key), shiftKey: random() < 0.3 };
      fire(any("canvas[tabindex], [role=listbox], [role=grid]"), "keydown", KeyboardEvent, details);
    },
    slide(any) {
      const slider = any("[type=range]:enabled");
      if (slider) slider.value = Math.round(random() * slider.max);
      fire(slider, "input");
    },
    press(any) {
      const control = any("button, summary, [type=checkbox], [type=radio]");
      // Cancel would replace the interpreter whose memory is being watched.
      if (control?.textContent.trim() !== "Cancel") control?.click();
    },
    async type(any) {
      const box = any(":is(input, textarea):read-write");
      if (!box) return;
      box.focus();
      box.value = pick(pick([TYPED, TYPED, awkwardNames]));
      fire(box, "input");
      await task();
      const key = pick(["Enter", "Enter", "Escape"]);
      // No real key reaches a box that has left the page.
      if (box.isConnected) fire(box, "keydown", KeyboardEvent, { key });
      await task();
      if (box.isConnected) fire(box, "change");
    },
    choose(any) {
      const menu = any("select");
      if (menu) menu.selectedIndex = Math.floor(random() * menu.length);
      if (menu?.value) fire(menu, "change");
    },
    load(_, widget) {
      if (studio) studio.importer.openText(asCsv(randomData()));
      else widget.data = randomData();
    },
    move(any, widget) {
      if (studio) any("section")?.scrollIntoView();
      else widget.parentNode.insertBefore(widget, widget.nextSibling);
    },
  };
  const weighted =
    "pointer pointer pointer pointer key key key slide slide slide press press press choose type";
  const usual = (studio ? `${weighted} press press press choose type move` : weighted).split(" ");
  const nextGesture = () => pick(random() < 0.04 ? ["load", "load", "move"] : usual);

  function isBusy(widget) {
    if (studio) {
      const { importer, entry, exporter, analysis } = studio;
      return analysis.activity || [importer, entry, exporter].some(({ requests }) => requests.task);
    }
    // A cell whose data has changed stays stale until its reader runs it again.
    if (widget.localName === "fitscope-code") return within(widget, "[aria-busy=true]").length > 0;
    const hasData = "table" in widget;
    return widget.status !== "failed" && (widget.stale || (hasData && !widget.result));
  }

  async function settled(widget) {
    for (const button of within(widget, "button")) {
      if (button.textContent.trim() === "Pause") button.click();
    }
    const deadline = performance.now() + 60_000;
    do await frame();
    while (isBusy(widget) && performance.now() < deadline);
    if (isBusy(widget)) faults.add(`${widget.localName}: neither a result nor an error came`);
    inspect(widget);
  }

  /** The studio's fit, beside that of a copy of its work opened anew. */
  async function besideReopened() {
    const { analysis, editor, workspace } = studio;
    const outcome = async () => {
      await settled(studio);
      const { rows, fit } = analysis;
      return JSON.stringify(rows.problem ?? fit.problem ?? (analysis.design && fit.reply));
    };
    const used = await outcome();
    const copy = structuredClone(editor.work);
    await studio.importer.openEmpty();
    await settled(studio);
    if (copy) workspace.open(copy);
    return [used, copy && (await outcome())];
  }

  return {
    async run(count) {
      for (let step = 0; step < count && widgets().length; step++) {
        const widget = pick(widgets());
        const any = (selector) => pick(within(widget, selector));
        await gestures[nextGesture()](any, widget);
        // Half of the gestures do not wait for the last one's answer.
        await (random() < 0.5 ? frame() : task());
        inspect(widget);
      }
      for (const widget of widgets()) await settled(widget);
      const seen = [...faults];
      faults.clear();
      return seen;
    },

    /** Each widget's result, beside that of a new one with a copy of its state. */
    async besideFresh() {
      if (studio) return [await besideReopened()];
      const pairs = [];
      for (const widget of widgets()) {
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
