"""The manual's fenced examples, so that tests can run them."""

import re

from tests.support.command import ROOT


def examples(page, language, *, start=None, end=None):
    """Those of one language on a page, from the heading `start` up to the heading `end`."""
    text = (ROOT / page).read_text("utf-8")
    part = text[text.index(f"# {start}\n") if start else 0 : text.index(f"# {end}\n") if end else None]
    return re.findall(rf"^```{language}\n(.*?)^```", part, re.DOTALL | re.MULTILINE)


def shell(page, **headings):
    return "".join(examples(page, "sh", **headings))
