"""What a profile's texts must be for it to be saved."""

from stet.core.errors import invalid, too_large
from stet.core.profile.preset import SECTION_KEYS, Preset
from stet.core.profile.settings_texts import require_valid_settings
from stet.core.profile.texts import MAX_TEXTS, Texts, size_of


def require_savable(texts: Texts, preset: Preset, *, before: Texts | None = None, may_be_blank: bool = False) -> None:
    """Texts that are as they were `before` are not read again.

    An emptied file or a cleared box is nearly always a slip, and would leave an agent with no instructions.
    """
    changed = {name: text for name, text in texts.items() if text != (before or {}).get(name)}
    if len(texts) > MAX_TEXTS:
        raise too_large("texts", MAX_TEXTS, "items")
    if size_of(texts) > preset.most_bytes:
        raise too_large("profile", preset.most_bytes)
    if preset.has_five_sections:
        _require_the_five(texts)
    if not may_be_blank and not any(text.strip() for text in texts.values()):
        raise invalid("prompt", "would be blank, so nothing was saved")
    if not preset.has_five_sections:
        _require_readable(changed)


def _require_the_five(texts: Texts) -> None:
    for name in sorted(texts.keys() ^ {*SECTION_KEYS}):
        problem = "is no section of this profile" if name in texts else "cannot be removed from this profile"
        raise invalid(f"sections.{name}", f"{problem}, which has {', '.join(SECTION_KEYS)}")


def _require_readable(texts: Texts) -> None:
    from stet.core.formats.parsed_text import require_parses  # Five sections never need it.

    for name, text in texts.items():
        if name in SECTION_KEYS:
            raise invalid(f"sections.{name}", "is one of the five sections, and this profile is verbatim")
        if not text.strip():
            raise invalid(name, "would be blank, so nothing was saved")
        require_parses(name, text)
    require_valid_settings(texts)
