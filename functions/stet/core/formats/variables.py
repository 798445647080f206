"""Template variables: `{{name}}`, `{{ name | title }}`, `{name}`, `{budget:.2f}` and `${name}`.

The clients have the same rules in their own code. `tests/fixtures/variables.json` holds all three to one table.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from stet.core.text.spans import Span

MAX_NAME_CHARACTERS = 64
_NAME = rf"[^\s{{}}|:!~]{{1,{MAX_NAME_CHARACTERS}}}?"
_VARIABLE = re.compile(
    rf"\{{\{{[-~]? *(?P<double>{_NAME}) *(?P<filters>\|[^{{}}\n]{{0,200}}?)?[-~]?\}}\}}"
    rf"|\$?(?<!\{{)\{{(?P<single>{_NAME})(?P<format>(?:![rsa])?(?::(?:[^\s{{}}]{{0,20}}|%[^{{}}\n]{{1,40}}))?)\}}"
)
_JOINERS = re.compile(r"[.\-\u200c\u200d]")
_FILTER = re.compile(r"""\| *(?:(upper|lower|title|capitalize|trim)|default\((?:"([^"]*)"|'([^']*)')\)) *""")
_WORD = re.compile(r"[^-\s({\[<]+")
_NUMBER_FORMAT = re.compile(r":,?(?:\.[0-9][f%]|d)?")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
_THOUSANDS = re.compile(r"\B(?=(?:[0-9]{3})+$)")


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:].lower()


_FILTERS: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "trim": str.strip,
    "capitalize": _capitalized,
    "title": lambda text: _WORD.sub(lambda word: _capitalized(word[0]), text),
}


class Variable(NamedTuple):
    span: Span
    name: str
    braces: str
    """How it opens: `{{`, `{` or `${`."""
    form: str
    """Its filters, or its format specification."""

    @property
    def can_be_filled(self) -> bool:
        if self.braces == "{{":
            return not _FILTER.sub("", self.form)
        return self.form in ("", "!s", ":s") or bool(_NUMBER_FORMAT.fullmatch(self.form))

    def shown(self, value: str | None) -> str | None:
        if not self.can_be_filled:
            return None
        for name, *defaults in _FILTER.findall(self.form):
            if value is not None and name:
                value = _FILTERS[name](value)
            elif value is None and not name:
                value = "".join(defaults)
        number = _NUMBER.fullmatch(value or "")
        if value is None or not number or not _NUMBER_FORMAT.fullmatch(self.form):
            return value
        if "." in self.form:
            return format(float(value), self.form[1:])
        whole, point, fraction = value.partition(".")
        return (_THOUSANDS.sub(",", whole) if "," in self.form else whole) + point + fraction


def _is_name(text: str) -> bool:
    """An identifier, unlike `\\w`, takes the vowel signs that scripts such as Devanagari and Thai cannot do without."""
    return len(text) <= MAX_NAME_CHARACTERS and text[:1].isalpha() and _JOINERS.sub("_", text).isidentifier()


def _checked(name: str) -> str:
    if not _is_name(name):
        raise ValueError(
            f"must be a name without its braces: a letter of any script, then letters, digits, _ . or -, "
            f"up to {MAX_NAME_CHARACTERS} in all"
        )
    return name


VariableName = Annotated[str, AfterValidator(_checked)]


def find_variables(template: str) -> list[Variable]:
    found = []
    for each in _VARIABLE.finditer(template):
        name = each["double"] or each["single"]
        if _is_name(name) and each["double"] != "else":
            braces = "{{" if each["double"] else each[0][: each[0].index("{") + 1]
            found.append(Variable(Span(*each.span()), _composed(name), braces, each["filters"] or each["format"] or ""))
    return found


def fillable_variables(template: str) -> list[Variable]:
    """A template has one syntax. Where it has variables in double braces, single ones are text."""
    found = find_variables(template)
    return [each for each in found if each.braces == "{{"] or found


def variables_in(templates: Iterable[str]) -> list[str]:
    """Each name once, in alphabetical order."""
    return sorted({each.name for template in templates for each in fillable_variables(template)})


def fill(template: str, values: Mapping[str, str]) -> str:
    """One pass, so a value that looks like a variable stays text. A variable with no value is left as it is."""
    known = {_composed(name): value for name, value in values.items()}
    parts, position, found = [], 0, fillable_variables(template)
    is_format_string = any(each.braces == "{" or each.form for each in found)  # Then `${price}` is in dollars.
    for variable in found:
        if (shown := variable.shown(known.get(variable.name))) is not None:
            keeps_dollar = variable.braces == "${" and is_format_string
            parts += [template[position : variable.span.start + keeps_dollar], shown]
            position = variable.span.end
    return "".join([*parts, template[position:]])


def _composed(name: str) -> str:
    """An accent may be typed as part of its letter or after it, and the name is the same."""
    return unicodedata.normalize("NFC", name)
