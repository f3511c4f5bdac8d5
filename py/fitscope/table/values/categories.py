"""A column of text as codes and levels, with one spelling for each category."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ..grid import CELL_END
from ..limits import MAX_COLUMNS
from .shapes import factorize

Codes = NDArray[np.int32]

# Case tells apart symbols (mW, MW) and genotypes (AaBb, aabb), but not words.
_WORD = re.compile(r"no$|(?!(?:(\w)\1\W?)+$).*?[^\W\d]{3}")
_LONGEST = 200  # characters
_FEW = 200  # categories


def read_text(column: str, missing: Collection[str]) -> tuple[Codes, list[str]]:
    """Each cell's place among the levels, or −1 where it is missing, and the sorted levels."""
    column = unicodedata.normalize("NFC", column).replace("\xa0", " ")
    codes, written = factorize(column.split(CELL_END))
    texts = [text.strip() for text in written]
    levels = sorted(set(texts).difference(missing))
    places = {level: place for place, level in enumerate(levels)}
    return np.array([places.get(text, -1) for text in texts], np.int32)[codes], levels


def merge_spellings(codes: Codes, levels: list[str]) -> tuple[Codes, list[str], dict[str, str]]:
    """Gives each category its commonest spelling, and says what each other spelling became."""
    are_labels = len(levels) > max(_FEW, min(len(codes) // 2, MAX_COLUMNS))
    keys = [] if are_labels else list(map(_key, levels))
    if len(set(keys)) == len(keys):
        return codes, levels, {}
    counts = np.bincount(codes[codes >= 0], minlength=len(levels))
    usual: dict[str, str] = {}
    for at in np.argsort(-counts, kind="stable").tolist():
        usual.setdefault(keys[at], levels[at])
    places = {level: place for place, level in enumerate(sorted(usual.values()))}
    recoded = np.array([*(places[usual[key]] for key in keys), -1], np.int32)
    respelled = {
        old: usual[key] for old, key in zip(levels, keys, strict=True) if old not in places
    }
    return recoded[codes], list(places), respelled


def lookalikes(levels: list[str]) -> list[str]:
    """Two categories that may be one: they differ only in case, spaces or accents."""
    seen: dict[str, str] = {}
    for level in levels if len(levels) <= _FEW else ():
        letters = unicodedata.normalize("NFKD", level[:_LONGEST].casefold().rstrip("."))
        key = "".join(char for char in letters if not unicodedata.combining(char) and char != " ")
        if seen.setdefault(key + level[_LONGEST:], level) != level:
            return [seen[key + level[_LONGEST:]], level]
    return []


def _key(level: str) -> str:
    """What is left without repeated spaces and, of a word, without case or a closing full stop."""
    if len(level) > _LONGEST:
        return level
    spaced = " ".join(level.split())
    folded = unicodedata.normalize("NFKC", spaced).casefold().removesuffix(".")
    return folded if _WORD.match(folded) else spaced
