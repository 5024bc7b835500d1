"""Turns C types into the runner's `struct field` tables, which say how JSON fills them."""

from .api import Api
from .c_text import Files, header_file, initializer, source_file
from .headers import Member

FOLDER = "runner/execute/generated"

# Any other number is unsigned.
SCALAR_KINDS = {
    "BOOL": "FIELD_BOOL",
    "DXGI_FORMAT": "FIELD_FORMAT",
    "LPCSTR": "FIELD_TEXT",
    "INT": "FIELD_SIGNED",
    "int": "FIELD_SIGNED",
    "LONG": "FIELD_SIGNED",
    "float": "FIELD_REAL",
    "FLOAT": "FIELD_REAL",
}


def c_value(value: bool | int | float | str) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def element(c_type: str, properties: list[str]) -> str:
    return f".element = &(const struct field){{{', '.join([f'ELEMENT({c_type})', *properties])}}}"


class FieldTables:
    """Collects the tables of the structs that steps use."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.overlay = api.overlay
        self.tables: dict[str, str] = {}
        self.header = f"{FOLDER}/{api.name}_fields.h"
        self.object_kinds: dict[str, str] = {
            interface: f"{name}_kind"
            for name, kind in self.overlay.tables.get("objects", {}).items()
            for interface in kind["interfaces"]
        }
        for name in self.overlay.tables.get("more_structs", []):
            self.struct_table(name)

    def is_struct(self, type_name: str) -> bool:
        return self.api.headers.resolve(type_name) in self.api.headers.structs

    def struct_table(self, type_name: str) -> str:
        """The table's symbol. DXGI's structs have one table for each API, since their constants differ."""
        symbol = f"{self.api.name}_{type_name.lower().removeprefix(self.api.name + '_')}_fields"
        if symbol not in self.tables:
            members = self.api.headers.structs[self.api.headers.resolve(type_name)]
            rows = [self.struct_row(type_name, each) for each in members if not self.overlay.find("omitted", each)]
            self.tables[symbol] = initializer([*rows, "{0}"])
        return symbol

    def value_properties(self, member: Member) -> list[str]:
        """Of one value of the member's base type."""
        if member.base in self.object_kinds:
            wider = self.overlay.find("kinds", member)
            object_kind = f"{wider}_kind" if wider else self.object_kinds[member.base]
            return [".kind = FIELD_OBJECT", f".object_kind = &{object_kind}", ".nullable = true"]
        if member.base in SCALAR_KINDS:
            nullable = [".nullable = true"] if member.base == "LPCSTR" else []
            return [f".kind = {SCALAR_KINDS[member.base]}", *nullable]
        if self.is_struct(member.base):
            table = self.struct_table(member.base)
            return [".kind = FIELD_STRUCT", f'.struct_name = "{member.base}"', f".fields = {table}"]
        constants = self.api.constants_of(member)
        if constants:
            kind = [".kind = FIELD_FLAGS"] if self.overlay.find("flags", member) else []
            return [*kind, f".constants = &{constants.symbol}"]
        if member.base.startswith(("UINT", "SIZE_T", "BYTE")):
            return []
        raise self.overlay.error(f"a case cannot write the {member.base} of {member.owner}.{member.name}")

    def overlay_properties(self, member: Member) -> list[str]:
        properties = []
        if alias := self.overlay.find("aliases", member):
            properties.append(f'.alias = "{alias}"')
        if self.overlay.find("required", member):
            properties.append(".required = true")
        if self.overlay.find("inlined", member):
            properties.append(".inlined = true")
        if (default := self.overlay.find("defaults", member)) is not None:
            properties.append(f".default_value = {c_value(default)}")
        return properties

    def struct_row(self, type_name: str, member: Member) -> str:
        if member.pointers:
            raise self.overlay.error(f"a case cannot write the pointer {member.owner}.{member.name}")
        properties = self.value_properties(member)
        if member.array_length:
            properties = [".kind = FIELD_LIST", element(member.base, properties)]
        # A struct that is left out gets its members' defaults, unless they would overwrite a union.
        if self.is_struct(member.base) and not member.in_union:
            properties.append(".default_value = true")
        if source := self.overlay.find("defaults_from", member):
            properties.append(f".default_from = MEMBER({type_name}, {source})")
        properties += self.overlay_properties(member)
        return f"{{NAMED({type_name}, {member.name}), {', '.join(properties)}}}"

    def files(self) -> Files:
        declarations, definitions = [], []
        for name, kind in self.overlay.tables.get("objects", {}).items():
            parent = f", .parent = &{kind.get('parent', 'com_object')}_kind"
            declarations.append(f"extern const struct object_kind {name}_kind;")
            definitions.append(f'const struct object_kind {name}_kind = {{.noun = "{kind["noun"]}"{parent}}};')
        for symbol, table in sorted(self.tables.items()):
            declarations.append(f"extern const struct field {symbol}[];")
            definitions.append(f"const struct field {symbol}[] = {table};")

        about = "The objects and structs that a case can write."
        includes = ["layer/api/generated/constant_sets.h", "layer/platform/direct3d.h", "runner/load/field.h"]
        return {
            self.header: header_file(self.header, about, includes, ["\n".join(declarations)]),
            self.header.replace(".h", ".c"): source_file(about, [self.header], definitions),
        }
