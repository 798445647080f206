import pytest

from stet.core.formats.parsed_text import parsed
from stet.core.profile.preset import MAX_PROFILE_BYTES
from stet.core.profile.texts import MAX_TEXTS
from stet.core.recent import Recent


@pytest.mark.parametrize(
    ("asked", "made"),
    [
        ("a b a c a b", "a b c b"),
        ("aaa bbb aaa", "aaa bbb aaa"),
        ("toolarge toolarge a b a", "toolarge a b"),
    ],
)
def test_what_was_used_longest_ago_goes_when_the_count_or_the_size_is_passed(asked, made):
    recent, calls = Recent(size=5, count=2), []
    for word in asked.split():
        recent.get(word, len(word), lambda word=word: calls.append(word))
    assert calls == made.split()


def test_each_text_of_the_largest_profile_is_parsed_once():
    texts = {f"{number}.md": "a" * (MAX_PROFILE_BYTES // MAX_TEXTS) for number in range(MAX_TEXTS)}
    first = [parsed(name, text) for name, text in texts.items()]
    assert all(parsed(name, text) is was for (name, text), was in zip(texts.items(), first, strict=True))
