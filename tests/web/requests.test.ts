import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Dropped, Refusal, rewriting } from "../../web/runtime/backend.ts";
import { RequestController } from "../../web/runtime/requests.ts";

/** Holds every job until the test settles it. */
class FakeBackend {
  phase = "ready";
  loaded = 1;
  failure;
  jobs = [];
  told = [];
  listeners = new Set();

  watch(listener) {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
  start = () => this.told.push("start");
  abandon = () => this.told.push("abandon");
  release = () => this.told.push("release");
  cancel = () => this.told.push("cancel");
  call = (_, job) => new Promise((resolve, reject) => this.jobs.push({ ...job, resolve, reject }));

  async settle(at, outcome) {
    this.jobs[at][outcome instanceof Error ? "reject" : "resolve"](outcome);
    await turn();
  }
}

function setUp() {
  const backend = new FakeBackend();
  const host = { backend, updates: 0, addController() {}, requestUpdate: () => host.updates++ };
  const requests = new RequestController(host, () => host.backend);
  requests.hostConnected();
  const ask = (x, preview?) => {
    requests.want({ view: "fit", state: { x }, reportsProgress: true }, preview);
    requests.ask();
  };
  return { backend, host, requests, ask };
}

test("a state is asked about once, and an array counts as new only if it is another array", async () => {
  const { backend, requests, ask } = setUp();
  const column = Float64Array.of(1, 2);
  ask(column);
  ask(column);
  assert.deepEqual([backend.jobs.length, requests.pending], [1, true]);
  await backend.settle(0, "line");
  assert.deepEqual([requests.shown.reply, requests.shown.x], ["line", column]);
  assert.deepEqual([requests.current, requests.pending, requests.live], [true, false, true]);
  ask(column.slice());
  assert.deepEqual([backend.jobs.length, requests.current], [2, false]);
});

test("in a drag, each reply is shown with its own state, and only the last is current", async () => {
  const { backend, requests, ask } = setUp();
  for (const x of [1, 2, 3]) ask(x);
  await backend.settle(1, new Dropped());
  await backend.settle(0, "first");
  assert.deepEqual([requests.shown.x, requests.current, requests.pending], [1, false, true]);
  await backend.settle(2, "last");
  assert.deepEqual([requests.shown.x, requests.current, requests.pending], [3, true, false]);
});

test("a preview outranks a late reply to another state, and is not sought once replies are live", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  ask(2, () => "stored");
  await backend.settle(0, "late");
  assert.deepEqual([requests.shown.reply, requests.current], ["stored", true]);
  ask(3, () => assert.fail("a preview was sought"));
});

test("a refusal is shown only for the state that is wanted, and goes with it", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  ask(2);
  await backend.settle(0, new Refusal("Too few rows."));
  assert.equal(requests.refusal, undefined);
  await backend.settle(1, new Refusal("Too many columns."));
  assert.deepEqual([requests.refusal, requests.pending], [{ message: "Too many columns." }, false]);
  ask(3);
  assert.deepEqual([requests.refusal, requests.pending], [undefined, true]);
});

test("a cancelled state is not asked about again until the user retries", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  requests.cancel();
  await backend.settle(0, new Dropped());
  ask(1);
  assert.deepEqual([backend.told, backend.jobs.length, requests.pending], [["cancel"], 1, false]);
  requests.refusal.retry();
  ask(1);
  await backend.settle(1, "line");
  assert.equal(requests.current, true);
});

test("the end of an abandoned job does not disturb a new one for the same state", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  requests.abandon();
  ask(1);
  await backend.settle(0, new Dropped());
  ask(1);
  assert.deepEqual([backend.jobs.length, requests.pending], [2, true]);
});

test("a backend that has failed is left alone until the user retries", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  Object.assign(backend, { phase: "failed", failure: new Error("The worker was stopped.") });
  await backend.settle(0, backend.failure);
  ask(1);
  assert.deepEqual([backend.jobs.length, requests.pending], [1, false]);
  assert.equal(requests.failure.message, "Python is not running. The worker was stopped.");
  requests.failure.retry();
  assert.deepEqual(backend.told, ["start"]);
  Object.assign(backend, { phase: "loading", failure: undefined });
  ask(1);
  assert.equal(backend.jobs.length, 2);
});

test("a long wait is overdue and shows its progress, until the reply comes", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { backend, requests, ask } = setUp();
  ask(1);
  backend.jobs[0].onProgress(0.4);
  assert.equal(requests.overdue, false);
  context.mock.timers.tick(1000);
  assert.deepEqual([requests.overdue, requests.progress], [true, 0.4]);
  await backend.settle(0, "line");
  assert.deepEqual([requests.overdue, requests.progress], [false, undefined]);
});

test("another backend is asked afresh, and the first is let go and no longer heard", async () => {
  const { backend, host, requests, ask } = setUp();
  ask(1);
  await backend.settle(0, "from the first");
  ask(2);
  ask(1);
  const second = new FakeBackend();
  host.backend = rewriting(second, (job) => ({ ...job, state: { ...job.state, model: "y ~ x" } }));
  ask(1);
  assert.deepEqual([backend.told, backend.listeners.size], [["release"], 0]);
  assert.deepEqual(second.jobs[0].state, { x: 1, model: "y ~ x" });
  await backend.settle(2, "late");
  assert.deepEqual([requests.shown.reply, requests.current], ["from the first", false]);
  await second.settle(0, "from the second");
  assert.deepEqual([requests.shown.reply, requests.current], ["from the second", true]);
});

test("a host that has left the page is not held by the backend, and is answered on its return", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  requests.hostDisconnected();
  requests.want({ view: "fit", state: { x: 1 } });
  assert.deepEqual([backend.told, backend.listeners.size], [["release"], 0]);
  requests.hostConnected();
  ask(1);
  await backend.settle(1, "line");
  assert.deepEqual([requests.current, backend.listeners.size], [true, 1]);
});

const read = ({ call }) => call({ view: "studio.read", state: {}, reportsProgress: true });

test("a task gives its value or its error, and frees what was held for it", async () => {
  const { backend, requests } = setUp();
  const reading = requests.run("Reading", read);
  backend.jobs[0].onProgress(0.5);
  assert.deepEqual([requests.task.label, requests.task.progress], ["Reading", 0.5]);
  await backend.settle(0, "table");
  assert.deepEqual([await reading, requests.task, backend.told], ["table", undefined, ["release"]]);
  const refused = assert.rejects(requests.run("Reading", read), Refusal);
  await backend.settle(1, new Refusal());
  await refused;
});

test("a task that is overtaken or cancelled gives nothing, and makes no further call", async () => {
  const { backend, requests } = setUp();
  const first = requests.run("First", async (tools) => [await read(tools), await read(tools)]);
  const second = requests.run("Second", read);
  assert.deepEqual(backend.told, ["abandon"]);
  await backend.settle(0, "table");
  assert.deepEqual([await first, backend.jobs.length], [undefined, 2]);
  requests.task.cancel();
  await backend.settle(1, new Dropped());
  assert.deepEqual([await second, requests.task], [undefined, undefined]);
  assert.ok(backend.told.includes("cancel"));
});

test("a partial reply is never current, outlasts Cancel, and gives way to the reply", async () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  backend.jobs[0].onProgress(0.1, "a start");
  backend.jobs[0].onProgress(0.5);
  assert.deepEqual([requests.partial.reply, requests.partial.x], ["a start", 1]);
  assert.deepEqual([requests.shown, requests.current, requests.pending], [undefined, false, true]);
  requests.cancel();
  assert.deepEqual([requests.partial.reply, requests.current], ["a start", false]);
  requests.refusal.retry();
  ask(1);
  await backend.settle(1, "all of it");
  assert.deepEqual([requests.partial, requests.shown.reply], [undefined, "all of it"]);
});

test("a partial reply goes with its state, and one for a state that has gone is ignored", () => {
  const { backend, requests, ask } = setUp();
  ask(1);
  backend.jobs[0].onProgress(0.1, "of the first");
  ask(2);
  assert.equal(requests.partial, undefined);
  backend.jobs[0].onProgress(0.2, "more of the first");
  assert.equal(requests.partial, undefined);
  backend.jobs[1].onProgress(0.1, "of the second");
  requests.abandon();
  assert.equal(requests.partial, undefined);
});
