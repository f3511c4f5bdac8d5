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

from ..views.bridge import encode
from . import attributes, front_end_files, headless
from .server import Message, Packed, Send, Server, bytes_of, names_in, parcel
from .tables import columns_of, table_of

# What is sent before any browser asks, beyond the data that Python gave.
_MOST_BYTES_AHEAD = 4_000_000

# A kernel may handle a widget's messages on another thread than cells, and there is one QuickJS.
_turn = threading.RLock()

# By view: the question and its answer, and the answer's buffers.
Replies = dict[str, tuple[Message, list[memoryview]]]


@dataclass
class Outcome:
    """A state, with what an element made of it. Arrays stand in it by name."""

    state: Message = field(default_factory=dict)
    # What a notebook may save of the table (web/notebook/excerpt.ts), or None if that is all of it.
    excerpt: Message | None = None
    result: str = "null"
    problem: str | None = None
    replies: Replies = field(default_factory=dict)

    @property
    def published_data(self) -> Message:
        return self.excerpt or {"table": self.state["table"]}

    @property
    def array_names(self) -> list[str]:
        return names_in([self.state, self.excerpt])


class Figure:
    def __init__(self, name: str, data: Any, given: dict[str, Any]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._server = Server()
        self._outcome = Outcome()
        self._revision = self._edition = self._version = 0
        self._arrays_ahead = {"names": [], **_joined([])}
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
        """What a browser needs to draw it, without a question to a kernel that may be busy.

        A notebook or its export may save this, so it holds only the data on show.
        """
        replies = self._outcome.replies.values()
        settings = {name: value for name, value in self._outcome.state.items() if name != "table"}
        return {
            "_arrays": self._arrays_ahead,
            "_figure": {
                "tag": f"fitscope-{self.name}",
                "build": _build(),
                "revision": self._revision,
                "edition": self._edition,
                "version": self._version,
                "settings": json.dumps(settings),
                "data": json.dumps(self._outcome.published_data),
                "isExcerpt": self._outcome.excerpt is not None,
                "result": self._outcome.result,
                "replies": [content for content, _ in replies],
                "replyBuffers": _joined([buffer for _, buffers in replies for buffer in buffers]),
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
            self._edition += outcome.state["table"] != self._outcome.state.get("table")
            self._become(outcome, is_from_python=True)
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
                if question["kind"] == "table":
                    packed = self._whole_table(set(question["known"]))
                else:
                    packed = self._server.answer(question, buffers, send, self._take_report)
            except BaseException as error:  # Even if interrupted, or it would wait for ever.
                send({"id": question["id"], "error": f"The kernel raised {error!r}."}, [])
                raise
            content, replies = parcel(packed)
            send({"id": question["id"], **content}, replies)
            self._server.release_all_but(self._outcome.array_names)
            # This runs the user's observers. It comes last, so a fault in one spares the figure.
            if self._outcome is not before:
                self.on_change()

    def _whole_table(self, known: set[str]) -> Packed:
        """For a live figure's menus and edits. No notebook saves an answer to a question."""
        arrays = {
            name: self._server.bridge.arrays[name] for name in {*names_in(self.table)} - known
        }
        return encode(
            {"version": self._version, "outline": json.dumps(self.table), "arrays": arrays}
        )

    def _standing_problem(self) -> str | None:
        """The reader may have left it failing, and then that is no fault of the next change."""
        is_failing = self._outcome.state and self.result is None
        return self._outcome_of(self._outcome.state, {}).problem if is_failing else None

    def _take_report(self, report: Message) -> Message:
        """What a reader did to data that Python has since replaced is dropped."""
        if report["edition"] == self._edition:
            self._follow_reader(report)
        is_its_table = report["state"]["table"] == self.table
        return {"revision": self._revision, "version": self._version if is_its_table else None}

    def _follow_reader(self, report: Message) -> None:
        state = report["state"]
        if report["revision"] == self._revision:
            excerpt = report.get("excerpt", self._outcome.excerpt)
            replies = {} if report["changed"] else self._outcome.replies
            self._become(Outcome(state, excerpt, report["result"], replies=replies))
        elif report["changed"]:
            merged = self._outcome.state | {name: state.get(name) for name in report["changed"]}
            self._become(self._outcome_of(merged, {}))

    def _become(self, outcome: Outcome, is_from_python: bool = False) -> None:
        self._revision += outcome.state != self._outcome.state
        self._version += outcome.state["table"] != self._outcome.state.get("table")
        self._outcome = outcome
        names = list(dict.fromkeys(names_in(outcome.published_data)))
        if names != self._arrays_ahead["names"]:
            arrays = [bytes_of(self._server.bridge.arrays[name]) for name in names]
            if not is_from_python and sum(map(len, arrays)) > _MOST_BYTES_AHEAD:
                names, arrays = [], []
            self._arrays_ahead = {"names": names, **_joined(arrays)}
        self._server.release_all_but(outcome.array_names)

    def _outcome_of(self, state: Message, changes: Message) -> Outcome:
        with self._headless(state, changes) as (run, outcome):
            run("report", state is self._outcome.state)
        return outcome

    @contextmanager
    def _headless(
        self, state: Message, changes: Message
    ) -> Iterator[tuple[Callable[..., Any], Outcome]]:
        """An element that has come to rest, as a way to command it, and what it has made."""
        outcome, clients = Outcome(), set()

        def take_report(report: Message) -> Message:
            outcome.state, outcome.result = report["state"], report["result"]
            outcome.excerpt = report.get("excerpt", self._outcome.excerpt)
            outcome.problem = report.get("problem")
            return {}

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


def _keep_to_send_ahead(call: Message, packed: Packed, replies: Replies) -> None:
    content, buffers = parcel(packed)
    is_small = len(content["json"]) + sum(map(len, buffers)) <= _MOST_BYTES_AHEAD
    if call["view"] != "report" and is_small and content["json"].startswith('{"value"'):
        replies[call["view"]] = {"view": call["view"], "state": call["state"], **content}, buffers


def _joined(buffers: list[memoryview]) -> Message:
    """As one buffer, since nbconvert saves each until another is sent under the same key."""
    return {"bytes": b"".join(buffers), "lengths": list(map(len, buffers))}


@cache
def _build() -> str:
    return hashlib.sha256(front_end_files.script("widget.js").encode()).hexdigest()[:10]
