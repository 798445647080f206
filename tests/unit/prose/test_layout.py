import pytest
from hypothesis import given
from hypothesis import strategies as st

from stet.core.prose.layout import LONGEST_PARAGRAPH, Layout
from stet.core.text.spans import Edit, Span

MARKDOWN = """\
---
title: teh front
---
Read `teh code` and [teh guide](https://example.com/teh_(page) "teh title") or [this][teh ref].

```python
teh = 1

print(teh)
```

    teh indented

- An item

    teh continued item

See https://example.com/teh-path, <a href="teh">here</a>.

[teh ref]: https://example.com/teh
"""


def paragraphs(text, text_format="text"):
    return [paragraph.text for paragraph in Layout(text, text_format).paragraphs]


def is_forbidden(text, quote, replacement):
    return bool(Layout(text, "markdown").objection(Edit(Span(0, len(quote)).shifted(text.index(quote)), replacement)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_paragraph_ends_at_a_blank_line_or_a_line_that_ends_a_sentence(line_end):
    text = "A title\n\nOne line.\nA wrapped\nsentence.\n\n123\n".replace("\n", line_end)
    assert paragraphs(text) == ["A title", "One line.", f"A wrapped{line_end}sentence."]


def test_an_edit_in_an_overlong_paragraph_changes_only_the_parts_near_it():
    text = " ".join(f"This is sentence number {nth} of many." for nth in range(2000))
    assert len(set(paragraphs(f"Well, {text}")) - set(paragraphs(text))) == 1


@given(st.lists(st.sampled_from(["a", "b" * 1500, " ", ". ", "\n", "天" * 900, "\r\n", "`", "```\n"])).map("".join))
def test_paragraphs_are_short_and_hold_every_letter_once(text):
    found = Layout(text, "text").paragraphs
    assert all(each.span.of(text) == each.text and each.span.length <= LONGEST_PARAGRAPH for each in found)
    assert list(filter(str.isalpha, "".join(each.text for each in found))) == list(filter(str.isalpha, text))


@pytest.mark.parametrize("text", [MARKDOWN, MARKDOWN.replace("\n", "\r\n"), f"\ufeff{MARKDOWN}"])
def test_in_markdown_only_prose_may_change(text):
    layout = Layout(text, "markdown")
    places = [at for at in range(len(text)) if text.startswith("teh", at)]
    allowed = [text[at : at + 9] for at in places if not layout.objection(Edit(Span(at, at + 3), "the"))]
    assert allowed == ["teh guide", "teh conti"]
    assert not any("print" in each or "front" in each for each in paragraphs(text, "markdown"))


@pytest.mark.parametrize(
    ("replacement", "forbidden"),
    [
        ("Run `make all`, as [the docs](a.md) say", False),
        ("Run make all, as [the docs](a.md) say", True),
        ("Run `make all`, as the docs say", True),
        ("Run `make all`, as [the docs](b.md) say", True),
    ],
)
def test_a_rewrite_must_keep_the_code_and_links_in_it(replacement, forbidden):
    text = "You should go and run `make all` since that is what [our guide](a.md) tells you"
    assert is_forbidden(text, text, replacement) is forbidden


@pytest.mark.parametrize("text_format", ["text", "markdown"])
@pytest.mark.parametrize(
    "literal",
    [
        *["/teh/share", "~/teh", "./teh", "../teh/", "teh/main.py", "a/teh/b", "teh/", ".teh/config.json", r"C:\teh\a"],
        *["a&teh;b", ":teh:", "-teh", "--with-teh", "--out=teh", "teh@example.com", "s3://teh", "https://a.org/teh"],
    ],
)
def test_paths_flags_entities_emoji_codes_and_addresses_are_protected_in_any_format(literal, text_format):
    text = f"It is in {literal}, at teh end."
    first, last = (Edit(Span(at, at + 3), "the") for at in (text.index("teh"), text.rindex("teh")))
    assert [Layout(text, text_format).objection(each) for each in (first, last)] == ["protected", None]


@pytest.mark.parametrize("text", ["Use teh/that.", "A well-teh one.", "So--teh end.", "Note:teh: so", "A &teh one;"])
def test_ordinary_punctuation_protects_nothing(text):
    assert not Layout(text, "text").objection(Edit(Span(0, 3).shifted(text.index("teh")), "the"))


@pytest.mark.parametrize(
    "text",
    [
        "Run <code>show teh list</code> at teh end.",
        'Press <kbd class="key"><kbd>teh</kbd> 2</kbd> at teh end.',
        "Stop <!-- skip teh line --> at teh end.",
        "Read [teh guide] at teh end.",
        "Read [Teh\nguide][] at teh end.",
        "Read [teh guide] or [teh book].",
        "Read [teh guide] or [teh guide](b.md).",
        "---\n\ntitle: On teh road\n---\nStop at teh end.",
        "---\rtitle: On teh road\r---\rStop at teh end.",
    ],
)
def test_html_code_comments_link_labels_and_front_matter_are_protected_and_the_prose_after_them_is_not(text):
    layout = Layout(f"{text}\n\n[teh guide]: a.md\n", "markdown")
    first, last = (Edit(Span(at, at + 3), "the") for at in (text.lower().index("teh"), text.rindex("teh")))
    assert [layout.objection(each) for each in (first, last)] == ["protected", None]


def test_prose_between_two_rules_is_not_front_matter():
    assert not is_forbidden("---\n\nNote: stop at teh end.\n\n---\n", "teh", "the")


def test_plain_text_has_no_markup():
    assert not Layout("`teh`", "text").objection(Edit(Span(1, 4), "the"))
