"""Who someone is in a project."""

from typing import Literal

Role = Literal["owner", "editor", "tester", "guest"]
"""A guest is no member: any signed-in user, whom a project's `chatAccess` or `appAccess` lets in."""
