"""A random table with awkward names and numbers, taken through the studio's views."""

import ast
import csv
import io
import random

from fitscope.model.formula import written_name
from support.names import AWKWARD
from support.studio_views import Analysis, read_file

NAMES = [*AWKWARD, "a\nb", '"""', "@a", "-a", "a;=b", "\u202ea", "a" * 300, "log(y)", "y²", "1"]
METHODS = ["ols", "ols", "ols", "ridge", "lasso", "elastic_net", "huber", "quantile"]
SHAPES = ["{0}", "{0}", "{0} + {1}", "{0} * {1}", ".", "0 + .", "log({0})", "poly({0}, 3)", "1"]


def awkward_table(rng):
    """A file whose last column holds numbers."""
    count, names = rng.choice([2, 3, 5, 12, 12, 40]), rng.sample(NAMES, rng.randint(2, 4))

    def numbers():
        unit = rng.choice([1] * 12 + [0, 1e-300, 1e-150, 1e150, 1e300])
        shift, draw = rng.choice([0, 0, 0, 1e15]), rng.choice([rng.uniform] * 2 + [rng.randint])
        return ["" if rng.random() < 0.03 else shift + unit * draw(0, 2) for _ in range(count)]

    def words():
        return rng.choices(rng.sample(NAMES, 3), k=count)

    columns = [rng.choice([numbers, numbers, words])() for _ in names[1:]] + [numbers()]
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([names, *zip(*columns, strict=True)])
    return file.getvalue()


def check_analysis(seed):
    """Each view replies or refuses in words, and what is exported holds the names only as text."""
    rng = random.Random(seed)
    file = awkward_table(rng)
    if not (contents := read_file(file).get("contents")):
        return "refused"
    *others, response = [written_name(column["name"]) for column in contents["columns"]]
    formula = f"{response} ~ {rng.choice(SHAPES).format(others[0], others[-1])}"
    try:
        analysis = Analysis(file, rng.choice([formula, None]), method=rng.choice(METHODS))
        if "design" not in analysis.design:
            return "refused"
        assert analysis.model
    except ValueError as error:
        _check_refusal(error)
        return "refused"
    for look in [
        lambda: analysis.checks,
        lambda: analysis.fitted,
        lambda: analysis.lacking,
        lambda: _check_script(analysis.script),
        lambda: _check_spreadsheet(analysis.csv("coefficients")),
        lambda: _check_spreadsheet(analysis.csv("fitted")),
    ]:
        try:
            look()
        except ValueError as error:
            _check_refusal(error)
    return "accepted"


def _check_refusal(error):
    """NumPy's and Python's own messages are no sentences."""
    if not str(error).endswith((".", "?")):
        raise error


def _check_script(script):
    names = {node.id for node in ast.walk(ast.parse(script)) if isinstance(node, ast.Name)}
    assert names.isdisjoint({"a", "b", "blink", "constructor", "inf", "nan"}), names


def _check_spreadsheet(text):
    """Text is quoted and numbers are not, so this reading tells them apart."""
    rows = list(csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC))
    assert len(set(map(len, rows))) == 1
    texts = [cell for row in rows for cell in row if isinstance(cell, str)]
    assert not [cell for cell in texts if cell.lstrip().startswith(tuple("=+-@")) or ";=" in cell]
