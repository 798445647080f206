"""Filling a prompt's variables as Stet's own chat does. This package stands alone, so it has its own copy."""

import re
import unicodedata
from collections.abc import Mapping

_NAME = r"[^\s{}|:!~]{1,64}?"
_DOUBLE = re.compile(r"\{\{[-~]? *(" + _NAME + r") *(\|[^{}\n]{0,200}?)?[-~]?\}\}")
_SINGLE = re.compile(r"\$?(?<!\{)\{(" + _NAME + r")((?:![rsa])?(?::(?:[^\s{}]{0,20}|%[^{}\n]{1,40}))?)\}")
_FILTER = re.compile(r"""\| *(?:(upper|lower|title|capitalize|trim)|default\((?:"([^"]*)"|'([^']*)')\)) *""")


def fill(template: str, values: Mapping[str, str]) -> str:
    known = {unicodedata.normalize("NFC", name): value for name, value in values.items()}
    has_double = any(_is_name(found[1]) for found in _DOUBLE.finditer(template))
    singles = [found for found in _SINGLE.finditer(template) if _is_name(found[1])]
    keeps_dollar = any(found[0][0] == "{" or found[2] for found in singles)

    def filled(found: re.Match[str]) -> str:
        value = known.get(unicodedata.normalize("NFC", found[1]))
        shown = _filtered(value, found[2] or "") if has_double else _formatted(value, found[2])
        if shown is None or not _is_name(found[1]):
            return found[0]
        return "$" + shown if keeps_dollar and found[0][0] == "$" else shown

    return (_DOUBLE if has_double else _SINGLE).sub(filled, template)


def _is_name(text: str) -> bool:
    return text != "else" and text[0].isalpha() and re.sub(r"[.\-\u200c\u200d]", "_", text).isidentifier()


def _filtered(value: str | None, filters: str) -> str | None:
    if _FILTER.sub("", filters):
        return None
    for name, *defaults in _FILTER.findall(filters):
        if value is None:
            value = None if name else "".join(defaults)
        elif name in ("title", "capitalize"):
            words = r"[^-\s({\[<]+" if name == "title" else r"(?s).+"
            value = re.sub(words, lambda word: word[0][0].upper() + word[0][1:].lower(), value)
        elif name:
            value = {"upper": value.upper(), "lower": value.lower(), "trim": value.strip()}[name]
    return value


def _formatted(value: str | None, form: str) -> str | None:
    if value is None or form in ("", "!s", ":s"):
        return value
    if not re.fullmatch(r":,?(?:\.[0-9][f%]|d)?", form):
        return None
    number = re.fullmatch(r"(-?[0-9]{1,15})(\.[0-9]+)?", value)
    if number and "." in form:
        return format(float(value), form[1:])
    return re.sub(r"\B(?=(?:[0-9]{3})+$)", ",", number[1]) + (number[2] or "") if number and "," in form else value
