"""A place in a formula's tokens, which moves on as they are read, and words what goes wrong."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from .expression import written_name
from .tokens import FormulaError, Token, tokens

MOST_DEPTH = 30
_LONGEST_QUOTED = 60


class Cursor:
    def __init__(self, formula: str, names: Iterable[str]) -> None:
        self.formula, self.names = formula, dict.fromkeys(names)
        self._tokens = list(tokens(formula))
        self._at = self._depth = 0

    @property
    def next(self) -> Token:
        return self._tokens[self._at]

    @property
    def is_at_call(self) -> bool:
        return self.next.kind == "name" and self._tokens[self._at + 1].kind == "("

    def has(self, kind: str) -> bool:
        return any(token.kind == kind for token in self._tokens)

    def take(self, *kinds: str) -> Token | None:
        """The next token, if it is of one of these kinds."""
        token = self.next
        if token.kind not in kinds:
            return None
        self._at += token.kind != "end"
        return token

    def expect(self, *kinds: str, wanted: str) -> Token:
        token = self.take(*kinds)
        if token is None:
            found = "the formula ends" if self.next.kind == "end" else f"it has {self.quoted()}"
            raise self.error(f"{wanted} is needed here, but {found}.")
        return token

    def column(self) -> str:
        token = self.expect("name", "backticked", wanted="A column")
        if token.value not in self.names:
            raise self.error(f"There is no column {self.quoted(token)}.{self._like(token)}", token)
        return token.value

    def whole_number(self, what: str, most: int) -> int:
        token = self.take("number")
        if token is None or float(token.value) not in range(1, most + 1):
            raise self.error(f"{what} must be a whole number from 1 to {most}.", token)
        return int(float(token.value))

    @contextmanager
    def brackets(self) -> Iterator[None]:
        opening = self.expect("(", wanted="A bracket")
        if self._depth == MOST_DEPTH:
            raise self.error(f"Brackets go deeper than the limit of {MOST_DEPTH}.", opening)
        self._depth += 1
        yield
        self._depth -= 1
        if self.next.kind == "end":
            raise self.error("This bracket is never closed.", opening)
        self.expect(")", wanted="A sign or a closing bracket")

    def quoted(self, token: Token | None = None) -> str:
        value = (token or self.next).value
        return f"“{value[:_LONGEST_QUOTED]}{'…' if len(value) > _LONGEST_QUOTED else ''}”"

    def error(self, reason: str, token: Token | None = None) -> FormulaError:
        """An error at this token, or the next. If it splits a column's name, that is the cause."""
        token = token or self.next
        for name in sorted(self.names, key=len, reverse=True):
            start = self.formula.find(name, max(token.end - len(name), 0), token.start + len(name))
            is_split = start >= 0 and token.kind != "end" and written_name(name) != name
            if is_split and name.strip():
                reason = f"Put backticks round this name: {written_name(name)}."
                return FormulaError(reason, self.formula, start, start + len(name))
        return FormulaError(reason, self.formula, token.start, token.end)

    def error_since(self, first: Token, reason: str) -> FormulaError:
        """An error in all that has been read from `first` on."""
        return FormulaError(reason, self.formula, first.start, self._tokens[self._at - 1].end)

    def _like(self, token: Token) -> str:
        folded = {name[:_LONGEST_QUOTED].casefold(): name for name in self.names}
        close = get_close_matches(token.value[:_LONGEST_QUOTED].casefold(), folded, 1)
        return f" Did you mean {written_name(folded[close[0]])}?" if close else ""
