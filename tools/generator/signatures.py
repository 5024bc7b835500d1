"""Writes the C signature of each method that has a call step, for `d3dconform export`."""

import re

from .api import Api
from .c_text import Files, initializer, source_file
from .headers import Member, Method


def parameter_row(api: Api, parameter: Member) -> str:
    fixed = str(api.overlay.find("fixed", parameter) or "")
    output = re.fullmatch(r"call->has_output \? (.*) : NULL", fixed)
    if "call->" in (expression := output[1] if output else fixed):
        raise api.overlay.error(f"an exported program cannot pass {fixed}")
    members = [f'"{parameter.base}"', f'"{parameter.name}"', f'"{expression}"' if expression else "NULL"]
    return f"{{{', '.join(members)}, {'true' if output else 'false'}}}"


def method_row(api: Api, method: Method) -> str:
    parameters = ", ".join(parameter_row(api, parameter) for parameter in method.parameters)
    return f'{{"{method.name}", "{method.result}", {{{parameters or "{0}"}}}}}'


def signature_files(api: Api) -> Files:
    methods = [method for each in api.methods.values() for method in each]
    rows = [method_row(api, method) for method in methods if not api.overlay.find("without_step", method)]
    table = f"const struct signature {api.name}_signatures[] = {initializer([*rows, '{0}'])};"
    text = source_file("The C signature of each call step.", ["runner/export/signature.h"], [table])
    return {f"runner/export/generated/{api.name}_signatures.c": text}
