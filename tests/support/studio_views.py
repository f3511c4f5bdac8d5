"""The studio's views chained as its page chains them, with no browser."""

from typing import get_type_hints

import numpy as np

from fitscope.views.studio import compare, design, fitted, model, predict, read, script, tables
from fitscope.views.studio.resolved import resolve
from support.replies import mismatches


def as_bytes(content):
    return np.frombuffer(content.encode() if isinstance(content, str) else content, np.uint8)


def read_file(content, *changes, **options):
    return read.view(as_bytes(content), "data.csv", options, list(changes))


def as_text(**columns):
    return "\n".join(
        ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
    )


def reply_of(module, **state):
    """A view's reply, which must be what its annotation promises the page."""
    reply = module.view(**state)
    assert mismatches(reply, get_type_hints(module.view, include_extras=True)["return"]) == []
    return reply


class Analysis:
    """A file under its suggested model. `settings` changes columns by name."""

    def __init__(self, content, settings=None, log=False, excluded=(), method="ols", penalty="min"):
        self.table = read_file(content)["contents"]
        self.suggestion = self.table["suggestion"]
        self.columns, response = self.table["columns"], self.suggestion["response"]
        predictors = []
        for j, column in enumerate(self.columns):
            setting = {"column": j, "form": "plain", "degree": 1, "baseline": None}
            setting |= (settings or {}).get(column["name"], {})
            if setting.pop("use", not self.suggestion["reasons"][j]) and j != response:
                predictors.append(setting)
        self.description = {
            "columns": self.columns,
            "lines": self.table["lines"],
            "response": response,
            "log": log,
            "predictors": predictors,
            "excluded": np.array(excluded, np.int32),
        }
        self.chosen = {"model": self.description, "method": method, "penalty": penalty}
        self.design = reply_of(design, model=self.description)
        if summary := self.design.get("design"):
            self.terms, self.names = summary["terms"], summary["names"]

    @property
    def sample(self):
        return resolve(self.description).sample

    @property
    def model(self):
        return reply_of(model, **self.chosen)

    @property
    def fitted(self):
        return reply_of(fitted, **self.chosen)

    @property
    def comparison(self):
        return reply_of(compare, model=self.description)

    def predict(self, *typed):
        return reply_of(predict, **self.chosen, typed=typed)

    def csv(self, table):
        content = tables.view(**self.chosen, table=table, label=self.suggestion["label"])
        return content.tobytes().decode("utf-8-sig")

    @property
    def script(self):
        return script.view(**self.chosen).tobytes().decode()
