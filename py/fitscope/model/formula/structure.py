"""What a formula says, once it is multiplied out: a response, terms, and an intercept or none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..notes import Note
from .expression import Expression, columns_in, is_arithmetic, written, written_name
from .tokens import enclosed


@dataclass(frozen=True)
class Variable:
    """What stands between a formula's signs: x, log(x), I(a/b), poly(x, 2) or factor(x)."""

    expression: Expression
    degree: int = 1
    is_factor: bool = False
    """Whether factor( ) was written. A column of text is a factor without it."""
    baseline: str | None = None
    """The label of the category that the others are compared with."""

    @property
    def columns(self) -> tuple[str, ...]:
        return columns_in(self.expression)

    def text(self, name: Callable[[str], str] = written_name) -> str:
        inside = written(self.expression, name)
        if self.baseline is not None:
            baseline = enclosed(self.baseline, '"')
            return f"factor({inside}, baseline = {baseline})"
        if self.is_factor:
            return f"factor({inside})"
        if self.degree > 1:
            return f"poly({inside}, {self.degree})"
        return f"I({inside})" if is_arithmetic(self.expression) else inside


@dataclass(frozen=True)
class Formula:
    response: Variable
    terms: tuple[tuple[Variable, ...], ...]
    """Each is the product of its variables. Main effects come first, then pairs, and so on."""
    has_intercept: bool = True
    notes: tuple[Note, ...] = field(default=(), compare=False)
    """On anything in its text that is unlikely to mean what was meant."""

    @property
    def variables(self) -> tuple[Variable, ...]:
        """Those on the right, each once."""
        return tuple(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def predictors(self) -> tuple[str, ...]:
        """The columns that the right side uses."""
        return _columns_of(self.variables)

    @property
    def columns(self) -> tuple[str, ...]:
        return _columns_of([self.response, *self.variables])

    def text(self) -> str:
        """Text that parses back to the same model."""
        terms = [":".join(variable.text() for variable in term) for term in self.terms]
        if not self.has_intercept:
            terms.insert(0, "0")
        return f"{self.response.text()} ~ {' + '.join(terms) or '1'}"


def _columns_of(variables: Iterable[Variable]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column for variable in variables for column in variable.columns))
