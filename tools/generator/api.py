"""One Direct3D API, as its headers and its overlay describe it together."""

import os.path
from dataclasses import dataclass

from .headers import Headers, Member, Method
from .overlay import Overlay


@dataclass
class ConstantSet:
    """The names that a number can have: an enum, a set of flags or a few macros."""

    name: str
    prefix: str
    values: dict[str, int]  # By name, without the prefix.

    @property
    def symbol(self) -> str:
        return f"dc_{self.name.lower()}_constants"


class Api:
    def __init__(self, headers: Headers, overlay: Overlay) -> None:
        self.headers = headers
        self.overlay = overlay
        self.name = overlay.api
        # By the name of the interface's first revision.
        self.revisions: dict[str, list[str]] = {each[0]: each for each in overlay.tables.get("interfaces", [])}
        self.methods = {name: self.read_methods(revisions) for name, revisions in self.revisions.items()}
        # Those that have been asked for, which are the ones to generate.
        self.constant_sets: dict[str, ConstantSet] = {}
        for name in overlay.tables.get("more_constants", []):
            self.constant_set(name)

    def read_methods(self, revisions: list[str]) -> list[Method]:
        methods = self.headers.methods(revisions)
        for method in methods:
            names = self.overlay.tables["parameter_names"].get(method.name)
            if names:
                for parameter, name in zip(method.parameters, names, strict=True):
                    parameter.name = name
        return methods

    def constant_set(self, name: str) -> ConstantSet:
        tables = self.overlay.tables
        macros = tables.get("macros", {})
        members = macros[name] if name in macros else self.headers.enums[self.headers.resolve(name)]
        common = os.path.commonprefix(members)
        prefix = tables.get("prefixes", {}).get(name, common[: common.rindex("_") + 1] if "_" in common else "")
        values = {
            member.removeprefix(prefix): self.headers.values[member] & 0xFFFFFFFF
            for member in members
            if member.startswith(prefix) and not member.endswith("_FORCE_UINT")
        }
        return self.constant_sets.setdefault(name, ConstantSet(name, prefix, values))

    def constants_of(self, member: Member) -> ConstantSet | None:
        name = self.overlay.find("flags", member) or self.overlay.find("constants", member)
        if not name and self.headers.resolve(member.base) in self.headers.enums:
            name = member.base
        return self.constant_set(name) if name else None
