"""Finds the hand-written functions that thunks call, such as dc_check_*, and works out their arguments."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from .families import Family, split_stage, without_revision
from .headers import Headers, Member, Method
from .overlay import Overlay

DEFINITION = re.compile(
    r"^(?:static \w+ |KEPT_TOGETHER )?(?P<result>\w+)\s+(?P<name>dc_(?P<phase>check|record|refuse|shortcut|finish)_"
    r"(?P<subject>(?:[a-z0-9]+_)*[A-Z][A-Za-z0-9]*)(?P<topic>_\w+)?)\((?P<parameters>[^)]*)\)\s*\{",
    re.MULTILINE,
)
INLINE_PHASES = ("shortcut", "finish")
PARAMETER = re.compile(r"(?P<type>(?:(?:const|struct|enum) )*(?P<base>\w+)[ *](?:const |[ *])*)(?P<name>\w+)(\[\w*\])?")


class HandlerError(Exception):
    pass


@dataclass
class Parameter:
    name: str
    base: str
    type_text: str


@dataclass
class Handler:
    path: str
    line: int
    name: str
    phase: str
    subject: str  # A method, the same without its stage, or a group.
    topic: str  # What follows the subject, so that several files can look at one method.
    result: str
    prototype: str
    parameters: list[Parameter]
    methods: list[Method] = field(default_factory=list)  # Those that it serves.
    supplied: set[str] = field(default_factory=set)  # The parameters that at least one of them has.

    def error(self, message: str) -> HandlerError:
        return HandlerError(f"{self.path}:{self.line}: {self.name}: {message}")

    def check_covers(self, other: "Handler") -> None:
        """For a shortcut, whose file must name each function with a suffix that it stands in for."""
        is_left_out = other.topic and other.phase in ("check", "record")
        if is_left_out and other.name not in Path(self.path).read_text(encoding="utf-8"):
            raise other.error(f"{self.name} would leave this function out; handle and name it in {self.path}")

    def check_used(self) -> None:
        if not self.methods:
            raise self.error(f'"{self.subject}" is not an intercepted method, or other functions serve all its forms')
        for parameter in self.parameters:
            if parameter.name not in self.supplied:
                names = ", ".join(each.name for each in self.methods[0].parameters) or "none"
                raise self.error(f'{self.methods[0].name} has no parameter "{parameter.name}"; it has {names}')


def read_handlers(folder: str) -> list[Handler]:
    handlers = []
    for path in [*sorted(Path(folder, "calls").glob("*.c")), *sorted(Path(folder, "shortcuts").glob("*.h"))]:
        text = path.read_text(encoding="utf-8")
        for match in DEFINITION.finditer(text):
            line = text.count("\n", 0, match.start()) + 1
            declarations = [" ".join(each.split()) for each in match["parameters"].split(",")]
            prototype = f"{match['result']} {match['name']}({', '.join(declarations)});"
            name, phase, subject, result = match.group("name", "phase", "subject", "result")
            handler = Handler(str(path), line, name, phase, subject, match["topic"] or "", result, prototype, [])
            for declaration in declarations:
                parts = PARAMETER.fullmatch(declaration)
                if not parts:
                    raise handler.error(f'cannot read the parameter "{declaration}"')
                handler.parameters.append(Parameter(parts["name"], parts["base"], parts["type"].strip()))
            handlers.append(handler)
    return handlers


def handlers_of(family: Family, method: Method, handlers: list[Handler], overlay: Overlay) -> list[Handler]:
    """For each phase and topic, the function whose subject is closest to the method. Topics come in order of name."""
    names = [name for each in family.revisions_of(method) for name in (each.name, split_stage(each.name)[1])]
    group = overlay.find("groups", method)
    chosen: dict[tuple[str, str], Handler] = {}
    for name in [*names, group] if group else names:
        for handler in handlers:
            if handler.subject == family.prefixes[method.name] + name:
                chosen.setdefault((handler.phase, handler.topic), handler)
    for handler in chosen.values():
        handler.methods.append(method)
    return [chosen[key] for key in sorted(chosen)]


def begins_with(headers: Headers, whole: str, part: str) -> bool:
    """Whether a pointer to the interface or struct `whole` can be used as a pointer to `part`."""
    whole, part = headers.resolve(whole), headers.resolve(part)
    if whole in headers.vtables and part in headers.vtables:
        slots = [[slot.name for slot in headers.vtables[name]] for name in (whole, part)]
        return slots[0][: len(slots[1])] == slots[1]
    if whole not in headers.structs or part not in headers.structs:
        return whole == part
    # Only a member of a union may have grown, as it moves no other member.
    return len(headers.structs[whole]) >= len(headers.structs[part]) and all(
        (ours.name, ours.pointers, ours.array_length) == (theirs.name, theirs.pointers, theirs.array_length)
        and (ours.base == theirs.base or (ours.in_union and begins_with(headers, ours.base, theirs.base)))
        for ours, theirs in zip(headers.structs[whole], headers.structs[part])
    )


def converted(headers: Headers, handler: Handler, wanted: Parameter, given: Member) -> str:
    is_compound = given.base in headers.vtables or given.base in headers.structs
    if not is_compound or wanted.base == "void" or headers.resolve(wanted.base) == headers.resolve(given.base):
        return given.name
    if wanted.type_text.count("*") != given.pointers or not begins_with(headers, given.base, wanted.base):
        raise handler.error(
            f"{given.owner} has {given.declaration()}, which cannot be read as {wanted.type_text}; "
            f"correct the type, or give {given.owner} a function of its own"
        )
    return f"({wanted.type_text}){given.name}"


def arguments(headers: Headers, handler: Handler, method: Method) -> list[str]:
    """Parameters are matched by name, whatever the stage and revision. One that this method lacks gets 0."""

    def key(name: str) -> str:
        return without_revision(split_stage(name)[1])

    extras = {"call": "&call", "This": "self"}
    if handler.phase in INLINE_PHASES:
        extras = {"context": "context", "caller": "CALLER_ADDRESS"}
    stage = split_stage(method.name)[0]
    if stage:
        extras["stage"] = f"DC_STAGE_{stage.upper()}"
    if handler.phase in ("record", "finish") and method.result != "void":
        extras["result"] = "result"
    if handler.phase == "shortcut":
        if handler.result != "bool" or handler.topic:
            raise handler.error("a method has at most one dc_shortcut_* function, which returns bool")
    elif handler.result not in ("void", method.result if handler.phase == "record" else "void"):
        raise handler.error("only a dc_record_* function may return a value, which must have the method's type")

    given = {key(each.name): each for each in method.parameters}
    texts = []
    for wanted in handler.parameters:
        if wanted.name in extras:
            texts.append(extras[wanted.name])
        elif key(wanted.name) in given:
            texts.append(converted(headers, handler, wanted, given[key(wanted.name)]))
        else:
            texts.append("0")
            continue
        handler.supplied.add(wanted.name)
    return texts
