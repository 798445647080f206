"""The saved state of a prompt or a document that has no backend: a header, then one JSON record a line.

    {"stet": "profile", "format": 1}
    {"dismissal": {"id": "a1-2", ...}}

Git merges two branches' states by keeping the lines of both. So two states written one after the other are a state
too, and whoever reads the records must expect the same one twice, older and newer, in any order.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from stet.core.errors import StetError
from stet.core.schema import ApiModel
from stet.core.validation import faults_in

_CONFLICT_MARKER = re.compile(r"(<{7}|\|{7}|={7}|>{7})( |$)")


@dataclass(frozen=True)
class StateFormat:
    kind: str
    version: int
    records: Mapping[str, type[ApiModel]]
    """By the name that each is saved under."""

    def write(self, records: Iterable[ApiModel]) -> str:
        names = {model: name for name, model in self.records.items()}
        lines = [f'{{"{names[type(each)]}":{each.model_dump_json(exclude_defaults=True)}}}' for each in records]
        return "\n".join([json.dumps({"stet": self.kind, "format": self.version}), *lines, ""])

    def read(self, state: str) -> list[ApiModel]:
        """In the order of their lines. The markers of a conflict are passed over, since both sides are wanted."""
        records, has_header = [], False
        for number, line in enumerate(map(str.strip, state.removeprefix("\ufeff").split("\n")), 1):
            if not line or _CONFLICT_MARKER.match(line):
                continue
            fields = _object(line, number)
            if "stet" in fields:
                self._require_known(fields, number)
                has_header = True
            elif not has_header:
                raise damaged(f"line {number} is not the header of a saved {self.kind}")
            else:
                records.append(self._record(fields, number))
        return records

    def _require_known(self, header: dict[str, Any], number: int) -> None:
        version = header.get("format")
        if header["stet"] != self.kind or not isinstance(version, int):
            raise damaged(f"line {number} is not the header of a saved {self.kind}")
        if version > self.version:
            message = (
                f"The saved state has format {version}, and this release reads up to {self.version}. Upgrade Stet."
            )
            raise StetError("invalidInput", message, field="state")

    def _record(self, fields: dict[str, Any], number: int) -> ApiModel:
        name = next(iter(fields), "")
        if len(fields) != 1 or name not in self.records:
            raise damaged(f"line {number} is no record of a saved {self.kind}")
        try:
            return self.records[name].model_validate(fields[name])
        except ValidationError as error:
            fault = faults_in(error, fields[name])[0]
            raise damaged(f"line {number}, {'.'.join(filter(None, [name, fault.field]))}: {fault.words}") from None


def damaged(problem: str) -> StetError:
    return StetError("invalidInput", f"The saved state is damaged: {problem}.", field="state")


def _object(line: str, number: int) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise damaged(f"line {number} is not a JSON object")
    return fields
