"""Writes a default for every slot of the built-in device's vtables: a method that all objects share, or a stub."""

from fnmatch import fnmatchcase

from .api import Api
from .c_text import Files, header_file
from .headers import Member, Method

# A stub uses few of its parameters, and cannot change their types.
LINT_CHECKS = "misc-unused-parameters, readability-non-const-parameter"
PROLOGUE = f"""/* NOLINTBEGIN({LINT_CHECKS}) */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
"""
EPILOGUE = f"#pragma GCC diagnostic pop\n/* NOLINTEND({LINT_CHECKS}) */"


def methods_of(api: Api, interface: str) -> list[Method]:
    """Where the overlay lists the revisions, each method knows the revision that added it."""
    for first, revisions in api.revisions.items():
        if revisions[-1] == interface:
            return api.methods[first]
    return api.headers.methods([interface])


def returned_objects(api: Api, parameter: Member) -> str | None:
    """How many objects a method returns through the parameter, as a C expression."""
    if parameter.pointers != 2 or parameter.is_const or api.overlay.find("fixed", parameter):
        return None
    return str(api.overlay.find("lengths", parameter) or 1)


def stub_body(api: Api, method: Method) -> str:
    statements = [f'builtin_missing(self, "{method.interface}::{method.name}");']
    for parameter in method.parameters:
        if count := returned_objects(api, parameter):
            statements.append(f"builtin_return_nulls({parameter.name}, {count});")
    if method.result == "HRESULT":
        statements.append("return E_NOTIMPL;")
    elif method.result != "void":
        statements.append(f"return ({method.result}){{0}};")
    return " ".join(statements)


def shared_method(api: Api, interface: str, method: Method) -> str | None:
    """A key is the name of a method, or a pattern for "Interface.Method". The last that matches counts."""
    table: dict[str, str] = api.overlay.tables["built_in_device"]["shared_methods"]
    keys = [key for key in table if key == method.name or fnmatchcase(f"{interface}.{method.name}", key)]
    return table[keys[-1]] if keys else None


def default_method(api: Api, interface: str, method: Method) -> str:
    if shared := shared_method(api, interface, method):
        call = f"{shared}({', '.join(['self', *(each.name for each in method.parameters)])});"
        body = call if method.result == "void" else f"return {call}"
    else:
        body = stub_body(api, method)
    parameters = ", ".join([f"{interface} *self", *(each.declaration() for each in method.parameters)])
    return f"static inline {method.result} default_{interface}_{method.name}({parameters}) {{ {body} }}"


def device_slot_files(api: Api) -> Files:
    device = api.overlay.tables["built_in_device"]
    parts = [PROLOGUE]
    for interface in device["interfaces"]:
        methods = methods_of(api, interface)
        parts += [default_method(api, interface, method) for method in methods]
        slots = ", ".join(f".{method.name} = default_{interface}_{method.name}" for method in methods)
        parts.append(f"#define DEFAULT_SLOTS_{interface} {slots}")
    parts.append(EPILOGUE)
    path = f"runner/device/generated/{api.name}_slots.h"
    return {path: header_file(path, "The default for each slot of a vtable.", [device["header"]], parts)}
