"""Reads the enums, structs and interfaces that the Direct3D headers declare."""

import operator
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pycparser import CParser, c_ast, c_generator

# pycparser reads ISO C, and the C library's headers use these extensions.
WITHOUT_EXTENSIONS = ["-D__attribute__(x)=", "-D__asm__(x)=", "-D__extension__=", "-D__restrict=", "-D__inline="]

# MinGW's names for what the Windows SDK also declares. Generated code must compile against both.
SDK_TYPE_NAMES = {"WINBOOL": "BOOL"}

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "&": operator.and_,
    "+": operator.add,
    "-": operator.sub,
    "<<": operator.lshift,
}


@dataclass
class Member:
    """A member of a struct, or a parameter of a method."""

    owner: str  # The struct's or method's name.
    name: str
    base: str  # The type without pointers, brackets and qualifiers.
    pointers: int
    is_const: bool  # Of what the outermost pointer or the array refers to.
    array_length: int | None
    type_text: str  # The C text before the name.
    in_union: bool = False

    def declaration(self) -> str:
        brackets = f"[{self.array_length}]" if self.array_length else ""
        return f"{self.type_text} {self.name}{brackets}".replace("* ", "*")


@dataclass
class Method:
    name: str
    interface: str  # The first revision that has the method.
    result: str
    parameters: list[Member]  # Without `This`.


@dataclass
class Headers:
    values: dict[str, int] = field(default_factory=dict)  # Enumerators, and the macros that were asked for.
    enums: dict[str, list[str]] = field(default_factory=dict)
    structs: dict[str, list[Member]] = field(default_factory=dict)
    typedefs: dict[str, str] = field(default_factory=dict)
    vtables: dict[str, list[c_ast.Decl]] = field(default_factory=dict)

    def resolve(self, name: str) -> str:
        """The enum, struct or built-in type that a typedef stands for."""
        while name in self.typedefs and name not in self.enums and name not in self.structs:
            name = self.typedefs[name]
        return name

    def methods(self, revisions: list[str]) -> list[Method]:
        """The methods of the last of an interface's revisions, in the order of its vtable."""
        methods: list[Method] = []
        for interface in revisions:
            for slot in self.vtables[interface][len(methods) :]:
                function = slot.type.type
                parameters = [self.member(slot.name, each) for each in function.args.params[1:]]
                methods.append(Method(slot.name, interface, base_name(function.type), parameters))
        return methods

    def member(self, owner: str, declaration: c_ast.Decl, in_union: bool = False) -> Member:
        node = declaration.type
        array_length = None
        while isinstance(node, c_ast.ArrayDecl):
            array_length = (array_length or 1) * self.evaluate(node.dim)
            node = node.type
        is_const = "const" in (node.type if isinstance(node, c_ast.PtrDecl) else node).quals
        pointers: list[str] = []
        while isinstance(node, c_ast.PtrDecl):
            pointers.insert(0, "*const " if "const" in node.quals else "*")
            node = node.type
        base = base_name(node)
        text = " ".join([*node.quals, base, "".join(pointers)]).strip()
        return Member(owner, declaration.name, base, len(pointers), is_const, array_length, text, in_union)

    def struct_members(self, owner: str, node: c_ast.Struct | c_ast.Union) -> Iterator[Member]:
        """The members of an anonymous union count as the struct's own, as they do in C."""
        for declaration in node.decls:
            if declaration.name is None:
                yield from self.struct_members(owner, declaration.type)
            else:
                yield self.member(owner, declaration, isinstance(node, c_ast.Union))

    def evaluate(self, node: c_ast.Node) -> int:
        if isinstance(node, c_ast.Constant):
            return int(node.value.rstrip("uUlL"), 0)
        if isinstance(node, c_ast.ID):
            return self.values[node.name]
        if isinstance(node, c_ast.Cast):
            return self.evaluate(node.expr)
        if isinstance(node, c_ast.UnaryOp) and node.op == "-":
            return -self.evaluate(node.expr)
        if isinstance(node, c_ast.BinaryOp):
            return OPERATORS[node.op](self.evaluate(node.left), self.evaluate(node.right))
        raise ValueError(f"cannot evaluate {c_generator.CGenerator().visit(node)}")

    def add_enum(self, name: str, node: c_ast.Enum) -> None:
        value = -1
        for enumerator in node.values.enumerators:
            value = self.evaluate(enumerator.value) if enumerator.value else value + 1
            self.values[enumerator.name] = value
        self.enums[name] = [enumerator.name for enumerator in node.values.enumerators]

    def add_typedef(self, name: str, node: c_ast.Node) -> None:
        if isinstance(node, c_ast.IdentifierType):
            self.typedefs[name] = base_name(node)
        elif not name.startswith(("D3D", "DXGI", "ID3D", "IDXGI", "RECT")):
            return
        elif isinstance(node, c_ast.Enum) and node.values:
            self.add_enum(name, node)
        elif isinstance(node, c_ast.Struct) and node.decls and name.endswith("Vtbl"):
            self.vtables[name.removesuffix("Vtbl")] = node.decls
        elif isinstance(node, c_ast.Struct) and node.decls:
            self.structs[name] = list(self.struct_members(name, node))


def base_name(node: c_ast.Node) -> str:
    while not isinstance(node, (c_ast.IdentifierType, c_ast.Struct, c_ast.Union, c_ast.Enum)):
        node = node.type
    name = " ".join(node.names) if isinstance(node, c_ast.IdentifierType) else str(node.name)
    return SDK_TYPE_NAMES.get(name, name)


def read_headers(compiler_flags: list[str], macros: list[str]) -> Headers:
    """Parses layer/platform/direct3d.h. The parser never sees a macro, so each becomes a variable's value."""
    source = '#include "layer/platform/direct3d.h"\n' + "".join(f"long value_{name} = {name};\n" for name in macros)
    command = ["cc", "-E", "-P", "-std=c11", *WITHOUT_EXTENSIONS, *compiler_flags, "-"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout

    headers = Headers()
    for node in CParser().parse(text).ext:
        if isinstance(node, c_ast.Typedef) and isinstance(node.type, c_ast.TypeDecl):
            headers.add_typedef(node.name, node.type.type)
        elif isinstance(node, c_ast.Decl) and str(node.name).startswith("value_"):
            headers.values[node.name.removeprefix("value_")] = headers.evaluate(node.init)
    return headers
