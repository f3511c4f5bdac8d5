"""A browser's questions to a notebook's figure, with no browser."""

import json


def ask(figure, question, *buffers):
    answers = []
    figure.receive({"id": "1", **question}, buffers, lambda answer, _: answers.append(answer))
    return json.loads(answers[-1]["json"])


def call(view, state, **changes):
    arrays = {"named": [], "hold": [], "patch": [], "release": []} | changes
    question = {"kind": "call", "client": "tab", "progress": False, **arrays}
    return question | {"view": view, "state": json.dumps(state)}
