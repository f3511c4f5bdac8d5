"""Code that a reader might write for the first exercise."""

import textwrap

PLAIN_PYTHON = """\
rows = [[1.0, *row] for row in X]
size = range(len(rows[0]))
system = [
    [sum(row[i] * row[j] for row in rows) for j in size]
    + [sum(row[i] * target for row, target in zip(rows, y))]
    for i in size
]
for i in size:
    system[i] = [value / system[i][i] for value in system[i]]
    for k in size:
        if k != i:
            system[k] = [a - system[k][i] * b for a, b in zip(system[k], system[i])]
return [row[-1] for row in system]
"""


def solution(body, top="import numpy as np"):
    """With one line at the top, the body starts on line 3."""
    indented = textwrap.indent(textwrap.dedent(body), "    ")
    return f"{top}\ndef linear_regression_normal_equation(X, y):\n{indented}\n"
