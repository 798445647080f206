"""Stand-ins for card numbers and keys, and for addresses and phone numbers where a project asks.

One value always gets one stand-in, so a number that the user gave is still the number in the tool's call. A stand-in
has six hex digits of a hash, which hundreds of millions of cards share, so the value cannot be worked out from it.
"""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from stet.core.conversations.masks import Mask
from stet.core.ids import derived_id

# In logged JSON or in a URL, the letter or digit before a value may be the end of `\n` or `%20`.
_AFTER_AN_ESCAPE = r"(?<=\\[nrt])|(?<=%[0-9A-F]{2})"
_GAP = r"[ \u00a0\u2009\u202f.\u2010-\u2014-]"
_CARD = re.compile(
    r"(?=[2-6][0-9]{3})"
    rf"(?:(?<![0-9A-Za-z])(?<![0-9A-Za-z]_)(?<![0-9][.-])|{_AFTER_AN_ESCAPE})(?=([0-9]{{4}}(?:[0-9]{{10,15}}"
    rf"|{_GAP}{{1,3}}(?:(?:[0-9]{{4}}{_GAP}{{1,3}}){{2}}[0-9]{{3,4}}|[0-9]{{6}}{_GAP}[0-9]{{4,5}})))(?!_?[0-9A-Za-z]))"
)
# An issuer's prefix and length. With Luhn's check, this leaves most order numbers and timestamps alone.
_ISSUED = re.compile(r"[456]\d{15}|(2[2-7]|35)\d{14}|4\d{18}|(62|35)\d{17}|3[47]\d{13}|3[0689]\d{12}")
_KEY = re.compile(
    rf"(?:(?<![A-Za-z0-9_-])|{_AFTER_AN_ESCAPE})(?:"
    r"sk-(?=[\w-]{0,200}[0-9])(?=[\w-]{0,200}[A-Za-z0-9]{12})[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{24,}"
    r"|AIza[\w-]{35}|ya29\.[\w-]{30,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|gh[pousr]_\w{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}"
    r"|xox[abeprs]-[\w-]{16,}|(?:hf|gsk|npm)_[A-Za-z0-9]{30,}|xai-[A-Za-z0-9]{30,}|SG\.[\w-]{20,24}\.[\w-]{40,}"
    r"|stet_[\w-]{1,128}_[0-9a-f]{48}|eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}"
    r"|(?:pplx-|r8_|shpat_)[A-Za-z0-9]{30,}|(?:lsv2_|pcsk_|tvly-|xapp-)(?=[\w-]{0,200}[0-9])[\w-]{30,}"
    r"|(?<=[Bb]earer )(?=[\w.~+/-]{0,200}[0-9])[\w.~+/-]{24,}=*"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?)",
    re.ASCII,
)
# A key with no prefix of its own is known by the name that it is given.
_KEY_NAME = r"(?i:api[ _-]?key|secret(?:[ _-]?access)?[ _-]?key|(?:api|client)[ _-]?secret|(?:access|auth)[ _-]?token)"
_KEY_VALUE = r"(?=[\w+/-]{0,200}[0-9])(?=[\w+/-]{0,200}[A-Za-z0-9]{12})[\w+/-]{20,}(?:\.[\w+/-]{6,})*=*"
_NAMED_KEY = re.compile(rf"""({_KEY_NAME}(?: is |[\\"']{{0,2}} ?[:=] ?)[\\"'`]{{0,2}})({_KEY_VALUE})""", re.ASCII)
_KEY_FIELD = re.compile(f"{_KEY_NAME}$")
_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}")
_MASKED_EMAIL = re.compile(r"email-[0-9a-f]{6}@example\.com")
_PHONE = re.compile(
    r"(?<![\w#+.-])(?:\+[0-9](?:[ ().-]{0,2}[0-9]){7,14}"
    r"|(?:1[ .-])?(?:\([0-9]{3}\) ?|[0-9]{3}[ .-])[0-9]{3}[ .-][0-9]{4}"
    r"|\(?0[0-9]{1,4}\)?[ -][0-9]{3,4}[ -]?[0-9]{3,4}|0[0-9](?:[ .][0-9]{2}){4})(?![\w-])",
    re.ASCII,
)
_PHONE_FIELD = re.compile(r"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:(?:tele|cell)?phone|mobile|tel$)")


def masked(text: str, also: Collection[Mask] = ()) -> str:
    """Text that is JSON stays JSON, even where a card number was a number in it."""
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(text)
            hidden = masked_json(value, also)
            return text if hidden == value else json.dumps(hidden, ensure_ascii=False)
    text = _KEY.sub(lambda key: _stand_in("key", key[0]), _without_cards(text))
    text = _NAMED_KEY.sub(lambda named: named[1] + _stand_in("key", named[2]), text)
    if "email" in also:
        text = _EMAIL.sub(_email_stand_in, text)
    return _PHONE.sub(lambda phone: _phone_stand_in(phone[0]), text) if "phone" in also else text


def masked_json(value: Any, also: Collection[Mask] = (), name: str = "") -> Any:
    """`name` is the field that holds the value."""
    if isinstance(value, dict):
        return {masked(str(field), also): masked_json(each, also, str(field)) for field, each in value.items()}
    if isinstance(value, list):
        return [masked_json(each, also, name) for each in value]
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    if isinstance(whole, bool) or not isinstance(whole, str | int):
        return value
    text = str(whole)
    if _KEY_FIELD.search(name) and re.fullmatch(_KEY_VALUE, text, re.ASCII):
        return _stand_in("key", text)
    if "phone" in also and _PHONE_FIELD.search(name) and re.fullmatch(r"[0-9 ().+-]{7,20}", text):
        return _phone_stand_in(text)
    hidden = masked(text, also)
    return value if hidden == text else hidden


def has_stand_in(text: str) -> bool:
    return bool(_MASKED_EMAIL.search(text) or re.search(r"\[(?:card|key|phone)-[0-9a-f]{6}\]", text))


def _without_cards(text: str) -> str:
    """Matches may overlap, since four digits before a card number, such as a year, look like the start of one."""
    pieces, done = [], 0
    for match in _CARD.finditer(text):
        digits = _digits(match[1])
        if match.start() >= done and _ISSUED.fullmatch(digits) and _passes_luhn(digits):
            pieces += [text[done : match.start()], _stand_in("card", digits)]
            done = match.end(1)
    return "".join([*pieces, text[done:]])


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[-1::-2])) + sum(doubled)) % 10 == 0


def _email_stand_in(email: re.Match[str]) -> str:
    """It is still an address, so that an agent that is asked again goes on as it did."""
    return email[0] if _MASKED_EMAIL.fullmatch(email[0]) else f"email-{derived_id(email[0].lower())[:6]}@example.com"


def _phone_stand_in(number: str) -> str:
    """By its last digits, which are the same with and without a country's code."""
    return _stand_in("phone", _digits(number)[-9:])


def _stand_in(kind: str, value: str) -> str:
    return f"[{kind}-{derived_id(value)[:6]}]"


def _digits(text: str) -> str:
    return re.sub(r"[^0-9]", "", text)
