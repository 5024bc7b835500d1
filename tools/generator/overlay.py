"""Reads an overlay: the hand-written facts about an API that its headers cannot state."""

import tomllib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .headers import Member, Method

# The tables and lists of an overlay whose keys are patterns. Each pattern must match something.
PATTERN_TABLES = (
    "aliases", "constants", "defaults", "defaults_from", "fixed", "flags", "hooks", "inlined", "kinds", "lengths",
    "omitted", "optional", "required", "without_step",
    "categories", "cleared", "free_threaded", "groups", "present_if", "types", "unnamed",
)  # fmt: skip


class OverlayError(Exception):
    pass


class Overlay:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.api = path.stem
        self.tables: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))
        self.unused = {(table, pattern) for table in PATTERN_TABLES for pattern in self.tables.get(table, [])}

    def find(self, table: str, subject: Member | Method) -> Any:
        """The value of the last pattern that matches, True if the table is a list, or None."""
        name = f"{subject.owner}.{subject.name}" if isinstance(subject, Member) else subject.name
        entries = self.tables.get(table, [])
        patterns = [pattern for pattern in entries if fnmatchcase(name, pattern)]
        self.unused -= {(table, pattern) for pattern in patterns}
        if not patterns:
            return None
        return entries[patterns[-1]] if isinstance(entries, dict) else True

    def error(self, message: str) -> OverlayError:
        return OverlayError(f"{self.path}: {message}")

    def check_all_used(self) -> None:
        if self.unused:
            table, pattern = min(self.unused)
            raise self.error(f'"{pattern}" in {table} matches nothing')
