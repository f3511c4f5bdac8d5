"""Categories that are spelled in more than one way."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from .limits import MAX_COLUMNS

Codes = NDArray[np.int32]

# Case tells apart symbols (mW, MW) and genotypes (AaBb, aabb), but not words.
_WORD = re.compile(r"no$|(?!(?:(\w)\1\W?)+$).*?[^\W\d]{3}")
_LONGEST = 200  # characters
_FEW = 200  # categories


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
