"""Checks as many paragraphs as one request has time for. The rest wait for the next."""

from collections.abc import Sequence
from importlib.util import find_spec

from stet.core.errors import StetError
from stet.core.prose.findings import Caveat, Question, Report
from stet.core.prose.layout import Layout
from stet.core.prose.offline.language import LanguageJudge, detector
from stet.core.prose.options import Options

# Work is counted in characters of clean prose, so that the same text always stops at the same place.
BUDGET = 30_000
_COST_OF_A_PARAGRAPH = 40
_COST_OF_AN_UNKNOWN_WORD = 200
_PACKAGES = {"harper": "harper-py", "py3langid": "py3langid", "symspellpy": "symspellpy"}
_SAMPLED_PARAGRAPHS = 10


def check_offline(
    questions: Sequence[Question], layout: Layout, options: Options, *, in_little_memory: bool = False
) -> Report:
    """Loading the detector takes twice the memory that it keeps, so `in_little_memory` loads it before all else."""
    paragraphs = [question.paragraph for question in questions]
    if options.language and options.language.lower().partition("-")[0] not in ("en", "eng", "und", "mul"):
        caveats = {paragraph.digest: Caveat(is_other_language=True) for paragraph in paragraphs}
        return Report({digest: [] for digest in caveats}, caveats)
    if missing := [package for module, package in _PACKAGES.items() if not find_spec(module)]:
        message = f"No model is configured, and {missing[0]} is not installed. Set OPENAI_API_KEY, or send candidates."
        raise StetError("modelNotConfigured", message)
    if in_little_memory:
        detector()
    from stet.core.prose.offline.english import EnglishChecker  # Kept off the cold start: it takes a second to load.

    longest = sorted(layout.paragraphs, key=lambda paragraph: -paragraph.span.length)[:_SAMPLED_PARAGRAPHS]
    samples = [layout.prose_in(paragraph.span)[:150] for paragraph in longest]
    judge = LanguageJudge(samples, is_declared_english=options.language.lower().startswith("en"))
    report = Report()
    checker = EnglishChecker(options.language, layout.format, options.dictionary)
    work = 0
    for paragraph in paragraphs:
        if work + _COST_OF_AN_UNKNOWN_WORD * checker.unknown_words >= BUDGET:
            break
        is_english = judge.is_english(layout.prose_in(paragraph.span))
        report.findings[paragraph.digest] = checker.check(paragraph.text) if is_english else []
        report.caveats[paragraph.digest] = Caveat(is_other_language=not is_english)
        work += _COST_OF_A_PARAGRAPH + len(paragraph.text) * is_english
    return report
