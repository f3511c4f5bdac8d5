"""A notebook's widget on a plain page, with the test in place of the kernel."""

import json

from fitscope.notebook import front_end_files
from support.widgets import Widget

MODEL = """async ([script, published]) => {
  const view = (bytes) => new DataView(Uint8Array.from(bytes).buffer);
  const parse = (text) => JSON.parse(text, (_, item) => (item?.$bytes ? view(item.$bytes) : item));
  const [events, queue] = [new EventTarget(), []];
  let traits = parse(published);
  const emit = (type, ...detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
  window.comm = {
    busy: false,
    publish(text) {
      traits = parse(text);
      emit("change:_figure");
    },
    async drain() {
      while (!comm.busy && queue.length) {
        const [text, answers] = await askKernel(...queue.shift());
        if (text) comm.publish(text);
        for (const answer of parse(answers)) emit("msg:custom", ...answer);
      }
    },
  };
  const model = {
    get: (name) => traits[name],
    set: () => (comm.reports = (comm.reports ?? 0) + 1),
    save_changes() {},
    on: (type, listener) => events.addEventListener(type, ({ detail }) => listener(...detail)),
    send(question, _, buffers) {
      queue.push([JSON.stringify(question), buffers.map((buffer) => [...new Uint8Array(buffer)])]);
      comm.drain();
    },
  };
  const source = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const { render } = (await import(source)).default;
  comm.show = () => {
    render({ model, el: document.body.appendChild(document.createElement("div")) });
  };
}"""


def _text(value):
    return json.dumps(value, default=lambda buffer: {"$bytes": list(buffer)})


class Comm:
    def __init__(self, page, figure):
        self.page, self.figure, self.views = page, figure, 0
        page.expose_function("askKernel", self._answer)
        page.evaluate(MODEL, [front_end_files.script("widget.js"), _text(figure.published)])

    def show(self):
        self.page.evaluate("comm.show()")
        self.views += 1
        return Widget(self.page, f"fitscope-{self.figure.name} >> nth={self.views - 1}")

    def change(self, data=None, **attributes):
        self.figure.change(data, attributes)
        self.page.evaluate("text => comm.publish(text)", _text(self.figure.published))

    def set_busy(self, busy):
        self.page.evaluate("busy => { comm.busy = busy; comm.drain() }", busy)

    def _answer(self, question, buffers):
        answers, before = [], self.figure.published
        self.figure.receive(
            json.loads(question), list(map(bytes, buffers)), lambda *sent: answers.append(sent)
        )
        after = self.figure.published
        return [_text(after) if after != before else None, _text(answers)]
