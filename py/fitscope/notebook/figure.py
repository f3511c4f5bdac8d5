"""One widget's figure: its state and result, which Python and the readers in browsers change."""

import hashlib
import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Literal

from numpy.typing import NDArray

from . import attributes, front_end_files, headless
from .server import Message, Packed, Send, Server, bytes_of, names_in, parcel
from .tables import columns_of, table_of

# What is sent before any browser asks, beyond the data that Python gave.
_MOST_BYTES_AHEAD = 4_000_000

# A kernel may handle a widget's messages on another thread than cells, and there is one QuickJS.
_turn = threading.RLock()


@dataclass
class Outcome:
    """A state, with what an element made of it. Arrays stand in it by name."""

    state: Message = field(default_factory=dict)
    result: str = "null"
    problem: str | None = None
    replies: dict[str, Message] = field(default_factory=dict)


class Figure:
    def __init__(self, name: str, data: Any, given: dict[str, Any]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._server = Server()
        self._outcome = Outcome()
        self._revision = self._edition = 0
        self._arrays_ahead: dict[str, memoryview] = {}
        with _turn:
            self.name = attributes.figure_name(name)
        self.change(data, given)

    @property
    def result(self) -> dict[str, Any] | None:
        result: dict[str, Any] | None = json.loads(self._outcome.result)
        return result

    @property
    def table(self) -> Message:
        """Its outline, which is equal for equal tables."""
        table: Message = self._outcome.state["table"]
        return table

    @property
    def data(self) -> dict[str, NDArray[Any]]:
        return columns_of(self._server.bridge.with_arrays(self.table, set()))

    @property
    def attributes(self) -> dict[str, Any]:
        """By the names of their traits. One that is left to its default is None."""
        settings = self._outcome.state | {"example": self.table.get("example")}
        return {
            trait: settings.get(name) for trait, name in attributes.traits_of(self.name).items()
        }

    @property
    def published(self) -> Message:
        """What a browser needs to draw it, without a question to a kernel that may be busy."""
        return {
            "_arrays": self._arrays_ahead,
            "_figure": {
                "tag": f"fitscope-{self.name}",
                "build": _build(),
                "revision": self._revision,
                "edition": self._edition,
                "state": json.dumps(self._outcome.state),
                "result": self._outcome.result,
                "replies": list(self._outcome.replies.values()),
            },
        }

    def change(self, data: Any, given: dict[str, Any]) -> None:
        """Make all of these changes or, if the figure would then fail, none."""
        given = dict(given)
        read = None if data is None else given.pop("read", None)
        changes = attributes.settings_from(self.name, given)
        if data is not None and changes.get("example"):
            raise ValueError("Give data or an example, not both.")
        table = None if data is None else table_of(data, read)
        with _turn:
            if table:
                changes["table"] = self._server.marked(table)
            outcome = self._outcome_of(self._outcome.state, changes)
            if outcome.problem and (table or outcome.problem != self._standing_problem()):
                raise ValueError(" ".join([outcome.problem, *(table["changes"] if table else [])]))
            is_new_data = outcome.state["table"] != self._outcome.state.get("table")
            self._edition += is_new_data
            self._become(outcome, sends_arrays=is_new_data)
            self.on_change()

    def snippet(self, folder: str, form: Literal["element", "iframe"], row_names: bool) -> str:
        if form not in ("element", "iframe"):
            raise ValueError(f'form must be "element" or "iframe", not {form!r}.')
        options = {"folder": folder.strip().removesuffix("/") + "/", "form": form}
        with (
            _turn,
            self._headless(self._outcome.state, {"snippetNamesRows": row_names}) as (run, _),
        ):
            snippet: str = run("snippet", options)
        return snippet

    def receive(self, question: Message, buffers: list[Any], send: Send) -> None:
        """Answer a browser."""
        with _turn:
            before = self._outcome
            try:
                packed = self._server.answer(question, buffers, send, self._take_report)
            except BaseException as error:  # Even if interrupted, or it would wait for ever.
                send({"id": question["id"], "error": f"The kernel raised {error!r}."}, [])
                raise
            content, replies = parcel(packed)
            send({"id": question["id"], **content}, replies)
            self._server.release_all_but(names_in(self._outcome.state))
            # This runs the user's observers. It comes last, so a fault in one spares the figure.
            if self._outcome is not before:
                self.on_change()

    def _standing_problem(self) -> str | None:
        """The reader may have left it failing, and then that is no fault of the next change."""
        is_failing = self._outcome.state and self.result is None
        return self._outcome_of(self._outcome.state, {}).problem if is_failing else None

    def _take_report(self, report: Message) -> int:
        """What a reader did to data that Python has since replaced is dropped."""
        if report["edition"] != self._edition:
            return self._revision
        state = report["state"]
        if report["revision"] == self._revision:
            replies = {} if report["changed"] else self._outcome.replies
            self._become(Outcome(state, report["result"], replies=replies))
        elif report["changed"]:
            merged = self._outcome.state | {name: state.get(name) for name in report["changed"]}
            self._become(self._outcome_of(merged, {}))
        return self._revision

    def _become(self, outcome: Outcome, sends_arrays: bool = False) -> None:
        self._revision += outcome.state != self._outcome.state
        self._outcome = outcome
        names = names_in(outcome.state)
        arrays = {name: bytes_of(self._server.bridge.arrays[name]) for name in names}
        if sends_arrays or sum(map(len, arrays.values())) <= _MOST_BYTES_AHEAD:
            self._arrays_ahead = arrays
        self._server.release_all_but(names)

    def _outcome_of(self, state: Message, changes: Message) -> Outcome:
        with self._headless(state, changes) as (run, outcome):
            run("report")
        return outcome

    @contextmanager
    def _headless(
        self, state: Message, changes: Message
    ) -> Iterator[tuple[Callable[..., Any], Outcome]]:
        """An element that has come to rest, as a way to command it, and what it has made."""
        outcome, clients = Outcome(), set()

        def take_report(report: Message) -> int:
            outcome.state, outcome.result = report["state"], report["result"]
            outcome.problem = report.get("problem")
            return 0

        def answer(question: Message, buffers: list[bytes]) -> Packed:
            packed = self._server.answer(question, buffers, lambda *_: None, take_report)
            if question["kind"] == "call":
                clients.add(question["client"])
                _keep_to_send_ahead(question, packed, outcome.replies)
            return packed

        run = partial(headless.run, answer)
        try:
            run("open", f"fitscope-{self.name}", json.dumps([state, changes]))
            yield run, outcome
        finally:
            for client in clients:
                self._server.leave(client)


def _keep_to_send_ahead(call: Message, packed: Packed, replies: dict[str, Message]) -> None:
    content, buffers = parcel(packed)
    is_small = len(content["json"]) + sum(map(len, buffers)) <= _MOST_BYTES_AHEAD
    if call["view"] != "report" and is_small and content["json"].startswith('{"value"'):
        replies[call["view"]] = {
            "view": call["view"],
            "state": call["state"],
            "buffers": buffers,
            **content,
        }


@cache
def _build() -> str:
    return hashlib.sha256(front_end_files.script("widget.js").encode()).hexdigest()[:10]
