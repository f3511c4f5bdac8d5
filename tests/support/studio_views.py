"""The studio's views chained as its page chains them, with no browser."""

from typing import get_type_hints

import numpy as np

from fitscope.model.formula import written_name
from fitscope.views.studio import (
    calibrate,
    checks,
    compare,
    design,
    fitted,
    model,
    predict,
    predict_lacking,
    predict_rows,
    read,
    script,
    tables,
)
from fitscope.views.studio.resolved import resolve
from support.replies import mismatches


def as_bytes(content):
    return np.frombuffer(content.encode() if isinstance(content, str) else content, np.uint8)


def read_file(content, *changes, **options):
    return read.view(as_bytes(content), "data.csv", options, list(changes))


def new_rows(content, options=None):
    return {"data": as_bytes(content), "name": "new.csv", "options": options or {}}


def as_text(**columns):
    return "\n".join(
        ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
    )


def reply_of(module, **state):
    """A view's reply, which must be what its annotation promises the page."""
    reply = module.view(**state)
    assert mismatches(reply, get_type_hints(module.view, include_extras=True)["return"]) == []
    return reply


def method_of(name="ols", **settings):
    usual = {"penalty": "min", "mix": 0.5, "quantile": 0.5, "errors": "classical"}
    return {"name": name} | usual | settings


class Analysis:
    """A file under a formula, or its suggested one. `settings` are those of the method."""

    def __init__(
        self,
        content,
        formula=None,
        weights=None,
        baselines=(),
        excluded=(),
        method="ols",
        **settings,
    ):
        self.table = read_file(content)["contents"]
        self.suggestion, self.columns = self.table["suggestion"], self.table["columns"]
        self.description = {
            "columns": self.columns,
            "lines": self.table["lines"],
            "formula": formula or self.suggested_formula,
            "weights": weights,
            "baselines": list(baselines),
            "excluded": np.array(excluded, np.int32),
        }
        self.chosen = {"model": self.description, "method": method_of(method, **settings)}
        self.design = reply_of(design, model=self.description)
        if summary := self.design.get("design"):
            self.predictors, self.names = summary["predictors"], summary["names"]

    @property
    def suggested_formula(self):
        names = [written_name(column["name"]) for column in self.columns]
        response, reasons = self.suggestion["response"], self.suggestion["reasons"]
        terms = [name for j, name in enumerate(names) if j != response and not reasons[j]]
        return f"{names[response]} ~ {' + '.join(terms) or 1}"

    @property
    def checks(self):
        return {
            each["check"].assumption: each for each in reply_of(checks, **self.chosen)["checks"]
        }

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

    def predict(self, *typed, weight=None):
        return reply_of(predict, **self.chosen, typed=typed, weight=weight)

    def predict_rows(self, content, options=None):
        return reply_of(predict_rows, **self.chosen, rows=new_rows(content, options))

    @property
    def lacking(self):
        return reply_of(predict_lacking, **self.chosen)["rows"]

    def calibrate(self, *readings, replicates=1, weight=None):
        state = {"readings": readings, "replicates": replicates, "weight": weight}
        return reply_of(calibrate, **self.chosen, **state)

    def csv(self, table, rows=None):
        label, given = self.suggestion["label"], rows and new_rows(rows)
        content = tables.view(**self.chosen, table=table, label=label, rows=given)
        return content.tobytes().decode("utf-8-sig")

    @property
    def script(self):
        return script.view(**self.chosen).tobytes().decode()
