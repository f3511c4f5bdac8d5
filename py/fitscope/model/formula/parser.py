"""Reading a formula, and multiplying its right side out into terms, in the order that R gives.

formula     = variable ~ sum
sum         = crossing, then any more: + adds its terms, and - takes them away
crossing    = interaction, then any more after *, where a*b is a + b + a:b
interaction = power, then any more after :, which pairs each term with each
power       = operand | operand^k, which is the operand crossed with itself k times
operand     = variable | (sum) | . for the other columns | 1 for the intercept | 0 for none
"""

from collections.abc import Iterable, Sequence

from ..notes import Note
from .cursor import Cursor
from .structure import Formula, Variable
from .tokens import FormulaError, Token
from .variables import read_arithmetic, read_variable

MOST_TERMS = 10_000
MOST_IN_A_TERM = 12
# Terms that are made only to be merged or taken away again cost time too.
_MOST_TERMS_ON_THE_WAY = 300_000

_NO_POWER = Note(
    "crossed-with-itself",
    "In a formula, ^ crosses terms, so x^2 is only x. For a square, write I(x^2) or poly(x, 2).",
)

_Terms = dict[frozenset[int], None]
"""An ordered set of terms, each a set of the numbers of variables."""


def parse(formula: str, names: Iterable[str], dot: Sequence[str] | None = None) -> Formula:
    """A formula on columns with these `names`. Its `.` stands for those in `dot`, or for all."""
    cursor = Cursor(formula, names)
    if not cursor.has("~") or cursor.next.kind == "~":
        reason = "A formula has a response, then ~, then the predictors, as in y ~ x."
        raise FormulaError(reason, formula, 0, len(formula))
    response = _response(cursor)
    others = [
        name for name in (cursor.names if dot is None else dot) if name not in response.columns
    ]
    return _RightSide(cursor, others).formula(response)


def parse_arithmetic(text: str, names: Iterable[str]) -> Variable:
    """Arithmetic that stands alone, such as the weights 1/x^2."""
    cursor = Cursor(text, names)
    expression = read_arithmetic(cursor)
    cursor.expect("end", wanted="A sign such as * or /")
    return Variable(expression)


def _response(cursor: Cursor) -> Variable:
    """As in R, the signs on the left are arithmetic even without I( )."""
    if cursor.is_at_call and cursor.next.value in {"factor", "as.factor", "poly"}:
        raise cursor.error("The response must be one column of numbers.")
    expression = read_arithmetic(cursor)
    cursor.expect("~", wanted="The sign ~")
    return Variable(expression)


class _RightSide:
    def __init__(self, cursor: Cursor, others: list[str]) -> None:
        self.cursor, self.others = cursor, others
        self.numbers: dict[Variable, int] = {}
        """Variables are numbered as they first appear, which is their order within a term."""
        self.places: dict[Variable, Token] = {}
        self.has_intercept = True
        self.is_removing = False
        self.terms_made = 0
        self.notes: tuple[Note, ...] = ()

    def formula(self, response: Variable) -> Formula:
        first = self.cursor.next
        numbered = self.sum()
        self.cursor.expect("end", wanted="A sign such as + or *")
        variables = list(self.numbers)
        terms = [tuple(variables[k] for k in sorted(term)) for term in sorted(numbered, key=len)]
        if any(response in term for term in terms):
            raise self.cursor.error("The response cannot explain itself.", self.places[response])
        if not terms and not self.has_intercept:
            raise self.cursor.error_since(
                first, "With no term and no intercept, nothing is fitted."
            )
        return Formula(response, tuple(terms), self.has_intercept, self.notes)

    def sum(self) -> _Terms:
        terms = self.signed()
        while sign := self.cursor.take("+", "-"):
            if sign.kind == "+":
                terms |= self.signed()
                self._require_room(len(terms), sign)
            else:
                for term in self.removed():
                    terms.pop(term, None)
        return terms

    def signed(self) -> _Terms:
        """A sign with nothing on its left, as in y ~ -1 + x, can take only the intercept away."""
        sign = self.cursor.take("+", "-")
        if sign and sign.kind == "-":
            self.removed()
            return {}
        return self.crossing()

    def removed(self) -> _Terms:
        self.is_removing = not self.is_removing
        terms = self.crossing()
        self.is_removing = not self.is_removing
        return terms

    def crossing(self) -> _Terms:
        terms = self.interaction()
        while sign := self.cursor.take("*"):
            right = self.interaction()
            terms = terms | right | self._pairs(terms, right, sign)
            self._require_room(len(terms), sign)
        if self.cursor.next.kind == "/":
            raise self.cursor.error("To divide, write I(a / b). To nest b in a, write a + a:b.")
        return terms

    def interaction(self) -> _Terms:
        terms = self.power()
        while sign := self.cursor.take(":"):
            terms = self._pairs(terms, self.power(), sign)
        return terms

    def power(self) -> _Terms:
        first = self.cursor.next
        terms = base = self.operand()
        if sign := self.cursor.take("^"):
            for _ in range(self.cursor.whole_number("The power", MOST_IN_A_TERM) - 1):
                terms = self._pairs(base, terms, sign)
            if len(base) == 1 and first.kind not in {"(", "."}:
                self.notes = (_NO_POWER,)
        return terms

    def operand(self) -> _Terms:
        cursor, first = self.cursor, self.cursor.next
        if first.kind == "(":
            with cursor.brackets():
                return self.sum()
        if cursor.take("number"):
            if float(first.value) not in {0, 1}:
                reason = (
                    "A number here must be 0 or 1. Arithmetic goes inside I( ), as in I(2 * x)."
                )
                raise cursor.error(reason, first)
            self.has_intercept = bool(float(first.value)) != self.is_removing
            return {}
        if not cursor.take("."):
            return {self._term(read_variable(cursor), first): None}
        if not self.others:
            raise cursor.error("There is no other column for the dot to stand for.", first)
        self._require_room(len(self.others), first)
        self._count(len(self.others), first)
        return {self._term(Variable(name), first): None for name in self.others}

    def _term(self, variable: Variable, place: Token) -> frozenset[int]:
        self.places[variable] = place
        return frozenset([self.numbers.setdefault(variable, len(self.numbers))])

    def _pairs(self, left: _Terms, right: _Terms, sign: Token) -> _Terms:
        if not (left and right):
            raise self.cursor.error(f"{sign.value} needs a term to work on, not a number.", sign)
        self._count(len(left) * len(right), sign)
        pairs = dict.fromkeys(a | b for a in left for b in right)
        self._require_room(len(pairs), sign)
        if max(map(len, pairs)) > MOST_IN_A_TERM:
            raise self.cursor.error(f"A term is limited to {MOST_IN_A_TERM} variables.", sign)
        return pairs

    def _count(self, terms: int, place: Token) -> None:
        self.terms_made += terms
        if self.terms_made > _MOST_TERMS_ON_THE_WAY:
            raise self.cursor.error("This makes too many terms to multiply out.", place)

    def _require_room(self, terms: int, place: Token) -> None:
        if terms > MOST_TERMS:
            raise self.cursor.error(
                f"This makes more terms than the limit of {MOST_TERMS:,}.", place
            )
