"""See `stet.core.formats.variables`."""

from stet.core.formats.variables import fill

__all__ = ["fill"]
