import re
from random import Random

import pytest

from stet.core.formats.parsed_text import parsed
from stet.core.text.spans import Edit, Span
from tests.support.formats import SAMPLES, awkward_words, standard_values


def prompt_in(text):
    return next(passage for passage in text.prose if "prompt" in passage.label)


@pytest.mark.parametrize("line_ends", ["lf", "crlf"])
@pytest.mark.parametrize("style", SAMPLES)
def test_the_standard_parser_reads_exactly_the_intended_value_and_no_other_byte_changes(style, line_ends):
    sample = SAMPLES[style].with_crlf() if line_ends == "crlf" else SAMPLES[style]
    text, random = parsed(sample.name, sample.text), Random(style + line_ends)
    passage = prompt_in(text)
    words = [Span(*found.span()) for found in re.finditer(r"\$?\{shop\}|\w+|\S", passage.value)]
    results, intended = [sample.text], [passage.value]
    for _ in range(40):
        first = random.randrange(len(words))
        span = words[first].joined(words[min(len(words) - 1, first + random.randrange(4))])
        edit = Edit(random.choice([span, Span(span.end, span.end)]), awkward_words(random))
        written = text.written(passage, edit)
        assert written, edit
        result = written.apply(sample.text)
        assert result.startswith(sample.before)
        assert result.endswith(sample.after)
        assert result.count("Keep.") == sample.text.count("Keep.")
        assert line_ends == "lf" or "\n" not in result.replace("\r\n", "")
        results.append(result)
        intended.append(edit.apply(passage.value))
    assert standard_values(sample, results) == intended
