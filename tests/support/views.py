"""Samples for the views, and a way to read an equation back."""

import re

import numpy as np

from fitscope.views.sample import Sample

POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def sample_of(y, **columns):
    arrays = [np.array(values, dtype=float) for values in columns.values()]
    return Sample.of_columns(list(columns), arrays, "y", np.array(y, dtype=float))


def typed_back_in(equation, x, t=None):
    """The value of an equation in x or t, as a reader would get it from a calculator."""
    code = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0].translate(POWERS)}", equation)
    code = re.sub(r"(\d)([xt(])", r"\1*\2", code).replace("−", "-").replace("×", "*")
    return eval(code, {"x": x, "t": t})
