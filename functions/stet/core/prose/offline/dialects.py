"""The spellings in which American and British English differ."""

import re
from typing import Literal

Dialect = Literal["AMERICAN", "BRITISH", "AUSTRALIAN", "CANADIAN", "INDIAN"]
"""As Harper names them."""

_REGIONS: dict[Dialect, list[str]] = {
    "AMERICAN": ["us", "ph", "pr"],
    "BRITISH": ["gb", "uk", "ie", "za", "sg", "hk", "mt", "ng", "ke", "150"],
    "AUSTRALIAN": ["au", "nz"],
    "CANADIAN": ["ca"],
    "INDIAN": ["in"],
}
_AMERICAN_ENDINGS = {
    "or": r"(?<=...)our",
    "z": r"(?<=..[iy])s(?=e[ds]?$|ers?$|ing$|ation)",
    "l": r"(?<=..[aeio])ll(?=ed$|ing$|[eo]rs?$|ous)",
    "og": r"(?<=..)ogue(?=s?$)",
    "er": r"(?<=.[tb])re(?=s?$)",
}
_BRITISH_ENDING = re.compile("|".join(f"(?P<{american}>{british})" for american, british in _AMERICAN_ENDINGS.items()))
_YZE = re.compile(r"(?<=ly)z(?=e[dsr]?$|ers$|ing$)")


def dialect_of(language: str) -> Dialect | None:
    """None if the tag names no region, so that any dialect's spelling is right."""
    subtags = set(language.lower().split("-")[1:])
    return next((dialect for dialect, regions in _REGIONS.items() if subtags.intersection(regions)), None)


def americanized(word: str) -> str:
    """By its ending alone, so the result may be no word: "devour" gives "devor"."""
    return _BRITISH_ENDING.sub(lambda found: str(found.lastgroup), word)


def with_yse(word: str, dialect: Dialect | None) -> str:
    """Harper lets British English have "-ize", as Oxford does, and wrongly "-yze" with it."""
    return word if dialect in (None, "AMERICAN", "CANADIAN") else _YZE.sub("s", word)
