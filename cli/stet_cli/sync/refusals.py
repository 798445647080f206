"""`--prefer` settles every difference at once, so a person must see them all before they choose."""

from collections.abc import Iterator
from contextlib import contextmanager

from stet_cli.errors import CommandError


class Refusals:
    def __init__(self) -> None:
        self._errors: list[CommandError] = []

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except CommandError as error:
            self._errors.append(error)

    def raise_together(self) -> None:
        """As the first one, with the messages of all."""
        if self._errors:
            self._errors[0].args = ("\n\n".join(map(str, self._errors)),)
            raise self._errors[0]
