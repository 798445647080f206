"""What a project can ask to have masked. It stands apart from `masking`, whose patterns are slow to load."""

from typing import Literal

Mask = Literal["email", "phone"]
