"""The studio's views chained as its page chains them, with no browser."""

import numpy as np

from fitscope.views.sample import Sample
from fitscope.views.studio import design, model, predict, read, script, tables


def as_bytes(content):
    return np.frombuffer(content.encode() if isinstance(content, str) else content, np.uint8)


def read_file(content, *changes, **options):
    return read.view(as_bytes(content), "data.csv", options, list(changes))


def as_text(**columns):
    return "\n".join(
        ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
    )


class Analysis:
    """A file under its suggested model. `settings` changes columns by name."""

    def __init__(self, content, settings=None, log=False, excluded=(), method="ols", penalty="min"):
        self.table = read_file(content)["contents"]
        self.suggestion = self.table["suggestion"]
        self.columns, self.log = self.table["columns"], log
        self.response = self.columns[self.suggestion["response"]]
        self.fit = {"method": method, "penalty": penalty}
        plain = {"form": "plain", "degree": 1, "baseline": None}
        every = [
            column
            | plain
            | {"column": j, "use": not reason}
            | (settings or {}).get(column["name"], {})
            for j, (column, reason) in enumerate(
                zip(self.columns, self.suggestion["reasons"], strict=True)
            )
            if column is not self.response
        ]
        y = Sample.of_columns([], [], self.response["name"], self.response["values"])
        predictors = [column for column in every if column["use"]]
        self.design = design.view(y, log, predictors, np.array(excluded, np.int32), [])
        if matrix := self.design.get("matrix"):
            self.terms, features = matrix["terms"], matrix["features"]
            self.names = [feature["name"] for feature in features]
            values = [feature["values"] for feature in features]
            self.sample = Sample.of_columns(self.names, values, matrix["response"], matrix["y"])

    @property
    def model(self):
        return model.view(self.sample, **self.fit)

    def predict(self, *typed):
        return predict.view(self.sample, **self.fit, log=self.log, terms=self.terms, typed=typed)

    def csv(self, table):
        label = self.suggestion["label"]
        rows = {"lines": self.table["lines"], "status": self.design["status"]}
        rows["label"] = None if label is None else self.columns[label]
        return tables.view(self.sample, table, **self.fit, rows=rows).tobytes().decode("utf-8-sig")

    @property
    def script(self):
        columns = [self.columns[term["column"]]["values"] for term in self.terms]
        about = {"log": self.log, "response": self.response, "terms": self.terms}
        return script.view(self.sample, **self.fit, **about, columns=columns).tobytes().decode()
