"""The elements' own script, run in the kernel (web/notebook/headless/headless.ts).

An attribute's check, a result and a snippet are then written once, and are there as soon as a
widget is made, in a notebook that no browser has open.
"""

import base64
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import quickjs

from . import front_end_files
from .server import Message, Packed, parcel

Answerer = Callable[[Message, list[bytes]], Packed]

# QuickJS must stay on one thread, and a kernel may handle cells and messages on several.
_thread = ThreadPoolExecutor(1, "fitscope")


@cache
def _context() -> Any:
    context = quickjs.Context()
    context.eval(front_end_files.script("headless.js"))
    return context


def _step(function: str, argument: Any) -> Message:
    """Call the script, and let it go as far as it can without Python."""
    context = _context()
    context.eval(f"fitscope.{function}")(json.dumps(argument))
    while context.execute_pending_job():
        pass
    news: Message = json.loads(context.eval("fitscope.news()"))
    return news


def run(answer: Answerer, command: str, *arguments: Any) -> Any:
    """The views run on the caller's thread, where the notebook can interrupt them."""
    news = _thread.submit(_step, "command", [command, *arguments]).result()
    questions = news["questions"]
    while questions:
        question, buffers = questions.pop(0)
        content, replies = parcel(answer(question, list(map(base64.b64decode, buffers))))
        encoded = [base64.b64encode(reply).decode() for reply in replies]
        news = _thread.submit(
            _step, "answer", [{"id": question["id"], **content}, encoded]
        ).result()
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
