"""R's formula language. A formula may arrive in a link, so it is parsed and never run as Python."""

from .expression import Expression, Operation, written_name
from .parser import parse, parse_arithmetic
from .structure import Formula, Variable
from .tokens import FormulaError

__all__ = [
    "Expression",
    "Formula",
    "FormulaError",
    "Operation",
    "Variable",
    "parse",
    "parse_arithmetic",
    "written_name",
]
