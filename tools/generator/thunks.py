"""Writes the layer's thunks, which check a call, report, forward it to the driver and record what it did."""

from dataclasses import dataclass, replace

from . import ownership
from .c_text import Files, header_file, initializer, source_file
from .families import Family
from .handlers import Handler, arguments, handlers_of, read_handlers
from .headers import Headers, Member, Method
from .overlay import Overlay

MAX_OBJECTS = 4  # DC_MAX_OBJECTS


@dataclass
class Thunk:
    headers: Headers
    overlay: Overlay
    family: Family
    method: Method
    handlers: list[Handler]

    def __post_init__(self) -> None:
        parameters = self.method.parameters
        self.has_result = self.method.result != "void"
        self.objects = [each.name for each in parameters if self.is_named_object(each)][:MAX_OBJECTS]
        self.owner_checks = self.family.owner_checks[self.method.name]
        self.shortcut = self.overlay.find("shortcuts", self.method)
        self.clearings = [text for each in parameters if (text := self.clearing(each))]
        declarations = [self.declaration(each) for each in parameters]
        self.parameters = ", ".join([f"{self.family.revisions[-1]} *self", *declarations])

    def declaration(self, parameter: Member) -> str:
        type_text = self.overlay.find("types", parameter) or parameter.type_text.removesuffix("const")
        return replace(parameter, type_text=type_text).declaration()

    def is_named_object(self, parameter: Member) -> bool:
        is_object = parameter.pointers == 1 and parameter.base.startswith("ID3D")
        return is_object and not self.overlay.find("unnamed", parameter)

    def clearing(self, parameter: Member) -> str | None:
        name = parameter.name
        if self.overlay.find("cleared", parameter):
            return f"if ({name}) memset({name}, 0, sizeof(*{name}));"
        is_created = self.method.result == "HRESULT" and parameter.pointers == 2 and not parameter.is_const
        return f"if ({name}) *{name} = NULL;" if is_created else None

    def argument_list(self, first: str) -> str:
        return ", ".join([first, *(each.name for each in self.method.parameters)])

    def phase(self, name: str) -> list[str]:
        """A function may point `location` at a variable of its own, so each one starts with the thunk's."""
        lines = []
        for handler in self.handlers:
            if handler.phase != name:
                continue
            if self.objects or handler is not self.handlers[0]:
                lines.append(f"call.findings.location = {'&objects' if self.objects else 'NULL'};")
            assignment = "result = " if handler.result != "void" else ""
            lines.append(f"{assignment}{handler.name}({', '.join(arguments(self.headers, handler, self.method))});")
        return lines

    def body(self, device: str, context: str, caller: str, forward: str) -> list[str]:
        identifier = self.family.identifier(self.method)
        lines = ["struct dc_call call;", f"dc_call_init(&call, DC_METHOD_{identifier}, {device}, {context});"]
        lines.append(f"call.caller = {caller};")
        if self.objects and self.handlers:
            lines.append(f"const struct dc_location objects = {{.objects = {{{', '.join(self.objects)}}}}};")

        checks, records, refusals = (self.phase(name) for name in ("check", "record", "refuse"))
        if self.owner_checks:
            checks.append(f"if ({ownership.IS_NEEDED}) {{{' '.join(self.owner_checks)}}}")
        if checks:
            refusal = {"void": "return;", "HRESULT": "return dc_call_refusal(&call);"}.get(self.method.result)
            refusals += [*self.clearings, refusal or "return 0;"]
            block = refusals[0] if len(refusals) == 1 else "{" + "\n".join(refusals) + "}"
            lines += [*checks, f"if (!dc_call_allows(&call)) {block}"]
        if not records:
            return [*lines, self.returning(forward)]
        lines.append(f"{self.method.result} result = {forward};" if self.has_result else f"{forward};")
        return [*lines, *records, "dc_call_report(&call);", *(["return result;"] if self.has_result else [])]

    def returning(self, expression: str) -> str:
        return f"return {expression};" if self.has_result else f"{expression};"

    def forward_if(self, condition: str, forward: str) -> str:
        return f"if ({condition}) " + (self.returning(forward) if self.has_result else f"{{{forward}; return;}}")

    def hook(self) -> str:
        name, result = self.method.name, self.method.result
        macro = f"DC_FUNCTION_HOOK({result}, " if self.has_result else "DC_PROCEDURE_HOOK("
        forward = f"original({self.argument_list('self')})"
        lines = [f"struct dc_device *device = {self.family.device};", self.forward_if("!device", forward)]
        lines += self.body("device", "NULL", "caller", forward)
        head = f"{macro}{self.family.revisions[-1]}, {name}, hook_{name}, ({self.parameters}), "
        return f"{head}({self.argument_list('self')}))\n{{\n" + "\n".join(lines) + "\n}"

    def wrapper(self) -> str:
        """The driver's vtable is read afresh each time, because Windows rewrites it."""
        name = self.method.name
        forward = f"context->driver->lpVtbl->{name}({self.argument_list('context->driver')})"
        lines = ["struct dc_context *context = dc_context_from_wrapper(self);"]
        if self.owner_checks and not self.handlers:
            lines.append(self.forward_if(f"!{ownership.IS_NEEDED}", forward))
        if self.owner_checks or self.handlers:
            caller = "caller" if self.shortcut else "CALLER_ADDRESS"
            lines += self.body("&context->device->base", "context", caller, forward)
        else:
            lines.append(self.returning(forward))
        head = f"static {self.method.result} STDMETHODCALLTYPE wrap_{name}({self.parameters})"
        body = "{\n" + "\n".join(lines) + "\n}"
        if not self.shortcut:
            return f"{head}\n{body}"

        # The checked path is a function of its own, so that the shortcut does not pay for its frame.
        if len(self.handlers) > 1:
            raise self.handlers[1].error(f"the shortcut of {name} in layer.toml would leave this function out")
        checked = f"checked_{name}({self.argument_list('self')}, CALLER_ADDRESS)"
        choice = f"if (!dc_has_several_devices() && {self.shortcut}) {self.returning(forward)}"
        choice += f"\n{'' if self.has_result else 'else '}{self.returning(checked)}"
        checked_head = f"static {self.method.result} checked_{name}({self.parameters}, const void *caller)"
        return f"{checked_head}\n{body}\n\n{head}\n{{\n{lines[0]}\n{choice}\n}}"


def hooked_family(family: Family, thunks: list[Thunk]) -> list[str]:
    hooked = [thunk for thunk in thunks if thunk.handlers or thunk.owner_checks]
    revisions = initializer(f"DC_REVISION({name})" for name in family.revisions)
    hooks = initializer(f"&hook_{thunk.method.name}" for thunk in hooked)
    return [
        *(thunk.hook() for thunk in hooked),
        f"static const struct dc_revision revisions[] = {revisions};",
        f"static struct dc_hook *const hooks[] = {hooks};",
        f"const struct dc_hook_set {family.symbol}_hooks = {{revisions, COUNT_OF(revisions), hooks, COUNT_OF(hooks)}};",
    ]


def wrapped_family(family: Family, thunks: list[Thunk]) -> list[str]:
    slots = initializer(f".{thunk.method.name} = wrap_{thunk.method.name}" for thunk in thunks)
    vtable = f"const {family.revisions[-1]}Vtbl {family.symbol}_vtable = {slots};"
    return [*(thunk.wrapper() for thunk in thunks), vtable]


def spies(thunks: list[Thunk]) -> list[str]:
    """For the test of forwarding: each argument is its own number. A method with a check would use the pointers."""
    parts, rows = [], []
    for thunk in thunks:
        if thunk.handlers:
            continue
        method, interface = thunk.method, thunk.family.revisions[-1]
        numbers = {
            each.name: f"({each.type_text.removesuffix('const')}{'*' if each.array_length else ''})(uintptr_t){number}"
            for number, each in enumerate(method.parameters, 1)
        }
        is_right = " && ".join(f"{name} == {number}" for name, number in numbers.items()) or "true"
        answer = f"return ({method.result})1;" if thunk.has_result else ""
        call = f"self->lpVtbl->{method.name}({', '.join(['self', *numbers.values()])})"
        outcome = f"return {call} == 1;" if thunk.has_result else f"{call}; return true;"
        parts += [
            f"static {method.result} spy_{method.name}({thunk.parameters}) {{spy_on(self, {is_right}); {answer}}}",
            f"static bool call_{method.name}({interface} *self) {{{outcome}}}",
        ]
        rows.append(f"{{DC_SLOT_OF({interface}, {method.name}), (dc_method)spy_{method.name}, call_{method.name}}}")
    return [*parts, f"static const struct spy spies[] = {initializer(rows)};"]


def folder_files(headers: Headers, overlay: Overlay, folder: str, families: list[Family]) -> Files:
    handlers = read_handlers(folder)
    calls, tables = f"{folder}/generated/calls.h", f"{folder}/generated/thunks.h"
    files: Files = {}
    declarations = []
    for family in families:
        thunks = [
            Thunk(headers, overlay, family, method, handlers_of(family, method, handlers, overlay))
            for method in family.methods
        ]
        if family.device:
            parts = hooked_family(family, thunks)
            declarations.append(f"extern const struct dc_hook_set {family.symbol}_hooks;")
        else:
            parts = wrapped_family(family, thunks)
            declarations.append(f"extern const {family.revisions[-1]}Vtbl {family.symbol}_vtable;")
            path = f"{folder.replace('layer', 'layer/tests', 1)}/generated/{family.name}_spies.h"
            about = f"A call and a spy for each method of {family.revisions[-1]} that is only forwarded."
            files[path] = header_file(path, about, [], spies(thunks))
        about = f"The thunks of {family.revisions[-1]}."
        includes = [calls, tables, *([ownership.HEADER] if any(family.owner_checks.values()) else [])]
        shortcuts = [f"{folder}/shortcuts.h"] if any(thunk.shortcut for thunk in thunks) else []
        files[f"{folder}/generated/{family.name}_thunks.c"] = source_file(about, includes + shortcuts, parts)
    for handler in handlers:
        handler.check_used()

    includes = sorted({"layer/hook/call.h", *(family.header for family in families)})
    prototypes = "\n".join(handler.prototype for handler in handlers)
    files[calls] = header_file(calls, f"The functions of {folder}/calls.", includes, [prototypes])
    files[tables] = header_file(tables, "The tables of thunks.", ["layer/hook/hook.h"], ["\n".join(declarations)])
    return files


def thunk_files(headers: Headers, overlay: Overlay, families: list[Family]) -> Files:
    files: Files = {}
    for folder in dict.fromkeys(family.folder for family in families):
        files |= folder_files(headers, overlay, folder, [each for each in families if each.folder == folder])
    return files
