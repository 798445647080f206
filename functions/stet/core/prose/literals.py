"""What is written for a machine to read, in a text of any format: addresses, paths, flags, entities and emoji codes."""

import re

from stet.core.text.spans import Span

_NAME = r"[\w~+@%-]++(?:\.[\w~+@%-]++)*+"
_PART = rf"(?:\.{{0,2}}{_NAME}|\.\.?(?=[/\\]))"
# Each starts only where a run of such characters does, so a long run is read once.
_START = r"(?<![\w~+@%./\\-])"
_LITERAL = re.compile(
    "|".join(
        [
            r"\b(?:[a-z][a-z0-9+]{1,15}://|www\.)[^\s<>]*[^\s<>.,;:!?)]",
            rf"{_START}[\w.+-]++@[\w-]++(?:\.[\w-]++)++",  # ann@example.com
            rf"{_START}(?<!<)(?:~|\.\.?)?(?:/{_PART})++/?",  # /usr/share and ./run
            rf"{_START}(?:[A-Za-z]:|\.\.?|\\|{_NAME})(?:\\(?!_){_PART})++",  # C:\Users and src\app
            # "and/or" is prose, so a relative path needs three parts, a file's extension, or a slash at its end.
            rf"{_START}(?={_PART}/(?:[\w-]*+[./]\w|[\w-]++/|(?!\w))){_PART}(?:/{_PART})*+/?",
            r"(?<![^\s(\[\"'“‘*|,])--?[A-Za-z][\w-]*+(?:=[^\s`]*[\w/])?",  # -v and --output=json
            r"&#?[A-Za-z0-9]{1,32};",
            r"(?<!\w):[a-z0-9_+-]{1,50}:(?!\w)",  # :tada:
        ]
    )
)


def literals(text: str, prose: Span) -> list[Span]:
    return [Span(*found.span()) for found in _LITERAL.finditer(text, *prose)]
