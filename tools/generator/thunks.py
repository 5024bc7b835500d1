"""Writes the layer's thunks, which check a call, report, forward it to the driver and record what it did."""

from dataclasses import dataclass, replace

from . import ownership
from .c_text import Files, header_file, initializer, source_file
from .families import Family
from .handlers import INLINE_PHASES, Handler, arguments, handlers_of, read_handlers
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

    def invocation(self, handler: Handler) -> str:
        return f"{handler.name}({', '.join(arguments(self.headers, handler, self.method))})"

    def phase(self, name: str) -> list[Handler]:
        return [handler for handler in self.handlers if handler.phase == name]

    def statements(self, handlers: list[Handler]) -> list[str]:
        """A function may point `location` at a variable of its own, so each one starts with the thunk's."""
        lines = []
        for handler in handlers:
            if self.objects or handler is not self.handlers[0]:
                lines.append(f"call.findings.location = {'&objects' if self.objects else 'NULL'};")
            lines.append(f"{'result = ' if handler.result != 'void' else ''}{self.invocation(handler)};")
        return lines

    def checks(self) -> list[str]:
        """The owners come before the functions with a suffix, so that those know whether the call is dropped."""
        handlers = self.phase("check")
        owners = [f"if ({ownership.IS_NEEDED}) {{{' '.join(self.owner_checks)}}}"] if self.owner_checks else []
        first, rest = ([each for each in handlers if bool(each.topic) == has_topic] for has_topic in (False, True))
        return [*self.statements(first), *owners, *self.statements(rest)]

    def body(self, device: str, context: str, caller: str, forward: str) -> list[str]:
        """The checked path. It leaves the method's result in `result`, and does not return."""
        identifier = self.family.identifier(self.method)
        lines = ["struct dc_call call;", f"dc_call_init(&call, DC_METHOD_{identifier}, {device}, {context});"]
        lines.append(f"call.caller = {caller};")
        if self.objects and any(handler.phase not in INLINE_PHASES for handler in self.handlers):
            lines.append(f"const struct dc_location objects = {{.objects = {{{', '.join(self.objects)}}}}};")
        if self.has_result:
            lines.append(f"{self.method.result} result;")

        records = self.statements(self.phase("record"))
        allowed = [f"{'result = ' if self.has_result else ''}{forward};", *records]
        allowed += ["dc_call_report(&call);"] if records else []
        checks = self.checks()
        if not checks:
            return [*lines, *allowed]
        refused = [*self.statements(self.phase("refuse")), *self.clearings]
        if self.has_result:
            refused.append(f"result = {'dc_call_refusal(&call)' if self.method.result == 'HRESULT' else '0'};")
        otherwise = f" else {{{' '.join(refused)}}}" if refused else ""
        return [*lines, *checks, f"if (dc_call_allows(&call)) {{{' '.join(allowed)}}}{otherwise}"]

    def returning(self, expression: str) -> str:
        return f"return {expression};" if self.has_result else f"{expression};"

    def forward_if(self, condition: str, forward: str) -> str:
        return f"if ({condition}) " + (self.returning(forward) if self.has_result else f"{{{forward}; return;}}")

    def hook(self) -> str:
        name, result = self.method.name, self.method.result
        macro = f"DC_FUNCTION_HOOK({result}, " if self.has_result else "DC_PROCEDURE_HOOK("
        forward = f"original({self.argument_list('self')})"
        lines = [f"struct dc_device *device = {self.family.device};", self.forward_if("!device", forward)]
        lines += [*self.body("device", "NULL", "caller", forward), *(["return result;"] if self.has_result else [])]
        head = f"{macro}{self.family.revisions[-1]}, {name}, hook_{name}, ({self.parameters}), "
        return f"{head}({self.argument_list('self')}))\n{{\n" + "\n".join(lines) + "\n}"

    def wrapper(self) -> str:
        """The driver's vtable is read afresh each time, because Windows rewrites it."""
        name, result = self.method.name, self.method.result
        forward = f"context->driver->lpVtbl->{name}({self.argument_list('context->driver')})"
        plain = f"{result} result = {forward};" if self.has_result else f"{forward};"
        start = "struct dc_context *context = dc_context_from_wrapper(self);"
        end = ["return result;"] if self.has_result else []
        shortcuts = self.phase("shortcut")

        caller = "caller" if shortcuts else "CALLER_ADDRESS"
        lines = [plain]
        if self.owner_checks or self.handlers:
            lines = self.body("&context->device->base", "context", caller, forward)
        finish = [f"{self.invocation(each)};" for each in self.phase("finish")]
        conditions = [self.invocation(each) for each in shortcuts]
        if not self.overlay.find("free_threaded", self.method):
            method = f"DC_METHOD_{self.family.identifier(self.method)}"
            lines.insert(0, f"const bool is_locked = dc_context_enter(context, {method}, {caller});")
            lines.append(f"dc_context_leave(context, {method}, {caller}, is_locked);")
            conditions.insert(0, "dc_context_is_mine(context)")
            finish.append(f"dc_context_leave(context, {method}, CALLER_ADDRESS, false);")

        head = f"static {result} STDMETHODCALLTYPE wrap_{name}({self.parameters})"
        if not shortcuts:
            return function(head, [start, *lines, *end])
        for handler in self.handlers:
            shortcuts[0].check_covers(handler)
        # The checked path is a function of its own, so that the shortcut does not pay for its frame.
        checked_head = f"static NEVER_INLINE {result} checked_{name}({self.parameters}, const void *caller)"
        shortcut = f"if ({' && '.join(conditions)}) {{{' '.join([plain, *finish, *(end or ['return;'])])}}}"
        checked = self.returning(f"checked_{name}({self.argument_list('self')}, CALLER_ADDRESS)")
        return function(checked_head, [start, *lines, *end]) + "\n\n" + function(head, [start, shortcut, checked])


def function(head: str, lines: list[str]) -> str:
    return head + "\n{\n" + "\n".join(lines) + "\n}"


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
        includes += [] if family.device else [f"{folder}/threads.h"]
        includes += sorted({each.path for thunk in thunks for each in thunk.handlers if each.phase in INLINE_PHASES})
        files[f"{folder}/generated/{family.name}_thunks.c"] = source_file(about, includes, parts)
    for handler in handlers:
        handler.check_used()

    includes = sorted({"layer/hook/call.h", *(family.header for family in families)})
    prototypes = "\n".join(handler.prototype for handler in handlers if handler.phase not in INLINE_PHASES)
    files[calls] = header_file(calls, f"The functions of {folder}/calls.", includes, [prototypes])
    files[tables] = header_file(tables, "The tables of thunks.", ["layer/hook/hook.h"], ["\n".join(declarations)])
    return files


def thunk_files(headers: Headers, overlay: Overlay, families: list[Family]) -> Files:
    files: Files = {}
    for folder in dict.fromkeys(family.folder for family in families):
        files |= folder_files(headers, overlay, folder, [each for each in families if each.folder == folder])
    return files
