"""The interfaces that the layer intercepts, and the table of their methods."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .api import Api
from .c_text import Files, header_file, initializer, source_file
from .headers import Method
from .overlay import Overlay
from .ownership import owner_checks

HEADER = "layer/api/generated/method_ids.h"

# How the name of a method begins, and the word for the same stage in "CreatePixelShader" or "pPixelShader".
STAGES = {"VS": "Vertex", "HS": "Hull", "DS": "Domain", "GS": "Geometry", "PS": "Pixel", "CS": "Compute"}


def split_stage(name: str) -> tuple[str | None, str]:
    """("Pixel", "SetSamplers") for "PSSetSamplers", and ("Pixel", "CreateShader") for "CreatePixelShader"."""
    for prefix, stage in STAGES.items():
        if name.startswith(prefix):
            return stage, name.removeprefix(prefix)
        if f"{stage}Shader" in name:
            return stage, name.replace(f"{stage}Shader", "Shader")
    return None, name


def without_revision(name: str) -> str:
    return re.sub(r"\d$", "", name)


@dataclass
class Family:
    name: str
    folder: str
    header: str
    revisions: list[str]
    methods: list[Method]
    prefixes: dict[str, str]  # By method: what goes before its name in C identifiers.
    device: str | None  # None if the family is wrapped and not hooked.
    owner_checks: dict[str, list[str]] = field(default_factory=dict)  # C statements, by method.

    @property
    def symbol(self) -> str:
        return f"dc_{PurePosixPath(self.folder).name}_{self.name}"

    def identifier(self, method: Method) -> str:
        return self.prefixes[method.name] + method.name

    def revisions_of(self, method: Method) -> list[Method]:
        """The method and its earlier revisions, latest first."""
        up_to_it = self.methods[: self.methods.index(method) + 1]
        return [each for each in reversed(up_to_it) if without_revision(each.name) == without_revision(method.name)]


def read_families(d3d11: Api, overlay: Overlay) -> list[Family]:
    families = []
    taken: set[str] = set()
    for table in overlay.tables["families"]:
        revisions = table.get("revisions") or d3d11.revisions[table["interface"]]
        methods = d3d11.read_methods(revisions)
        prefix = table.get("prefix", "")
        prefixes = {each.name: f"{table['name']}_" if prefix + each.name in taken else prefix for each in methods}
        taken |= {prefixes[each.name] + each.name for each in methods}
        header = f"{table['folder']}/{table['header']}"
        family = Family(table["name"], table["folder"], header, revisions, methods, prefixes, table.get("device"))
        family.owner_checks = {each.name: owner_checks(d3d11, overlay, each) for each in methods}
        families.append(family)
    return families


def method_files(families: list[Family], overlay: Overlay) -> Files:
    def row(method: Method, first_revision: str) -> str:
        category = f"D3D11_MESSAGE_CATEGORY_{overlay.find('categories', method)}"
        full_name = f"{method.interface}::{method.name}" if method.interface else method.name
        return f'{{"{method.name}", "{method.interface}", "{full_name}", DC_METHOD_{first_revision}, {category}}}'

    rows = {
        family.identifier(method): row(method, family.identifier(family.revisions_of(method)[-1]))
        for family in families
        for method in family.methods
    }
    for interface, _, name in (each.rpartition("::") for each in overlay.tables["functions"]):
        rows[name] = row(Method(name, interface, "", []), name)

    enum = "enum dc_method_id {DC_METHOD_ANY," + "".join(f"DC_METHOD_{name}," for name in rows) + "DC_METHOD_COUNT};"
    table = initializer(f"[DC_METHOD_{name}] = {text}" for name, text in rows.items())
    about = "The methods that the layer can intercept."
    return {
        HEADER: header_file(HEADER, about, [], [enum]),
        "layer/api/generated/methods.c": source_file(
            about, ["layer/api/methods.h"], [f"const struct dc_method_info dc_methods[DC_METHOD_COUNT] = {table};"]
        ),
    }
