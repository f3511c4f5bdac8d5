"""The elements' own script, run in the kernel (web/notebook/headless/headless.ts).

An attribute's check, a result and a snippet are then written once, and are there as soon as a
widget is made, in a notebook that no browser has open.
"""

import base64
import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import quickjs

from . import front_end_files
from .server import Message, Packed, parcel

Answerer = Callable[[Message, list[bytes]], Packed]


class _Script:
    """QuickJS must stay on one thread, and a kernel may handle cells and messages on several."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "fitscope")
        self._context = self._thread.submit(quickjs.Context).result()
        self._thread.submit(self._context.eval, front_end_files.script("headless.js")).result()

    def step(self, function: str, argument: Any) -> Message:
        """Call the script, and let it go as far as it can without Python."""
        return self._thread.submit(self._step, function, argument).result()

    def _step(self, function: str, argument: Any) -> Message:
        # What a user gave is passed as a JSON string, and is never part of any code.
        self._context.eval(f"fitscope.{function}")(json.dumps(argument))
        while self._context.execute_pending_job():
            pass
        news: Message = json.loads(self._context.eval("fitscope.news()"))
        return news


@cache
def _script_of(process: int) -> _Script:
    """A forked process inherits no threads, so each has its own."""
    return _Script()


def run(answer: Answerer, command: str, *arguments: Any) -> Any:
    """The views run on the caller's thread, where the notebook can interrupt them."""
    script = _script_of(os.getpid())
    news = script.step("command", [command, *arguments])
    questions = news["questions"]
    while questions:
        question, buffers = questions.pop(0)
        content, replies = parcel(answer(question, list(map(base64.b64decode, buffers))))
        encoded = [base64.b64encode(reply).decode() for reply in replies]
        news = script.step("answer", [{"id": question["id"], **content}, encoded])
        questions += news["questions"]
    if "refusal" in news:
        raise ValueError(news["refusal"])
    if "fault" in news:
        raise RuntimeError(f"Fitscope failed on this figure: {news['fault']}")
    return news.get("value")


@cache
def elements() -> dict[str, list[str]]:
    """The names of each figure's attributes, as JavaScript spells them, by the figure's name."""
    by_tag = run(lambda question, buffers: [], "elements")
    return {tag.removeprefix("fitscope-"): names for tag, names in by_tag.items()}
