"""Writes a call step for each method: the table of its parameters, and a function that makes the call."""

from dataclasses import dataclass, field

from .api import Api
from .c_text import Files, initializer, source_file
from .fields import FOLDER, FieldTables, element
from .headers import Member, Method

CONTEXT = "ID3D11DeviceContext"


@dataclass
class CallStep:
    method: Method
    tables: FieldTables
    keys: list[Member] = field(default_factory=list)  # In the order of `struct call`'s arguments.
    created: Member | None = None

    def __post_init__(self) -> None:
        self.overlay = self.tables.overlay
        for parameter in self.method.parameters:
            if self.overlay.find("fixed", parameter):
                continue
            if parameter.pointers == 2 and not parameter.is_const and "Get" not in self.method.name:
                self.created = parameter
            else:
                self.keys.append(parameter)
        # Any result but an HRESULT is one more output.
        if self.method.result not in ("void", "HRESULT"):
            result = self.method.result
            self.keys.append(Member(self.method.name, "result", result, 1, False, None, f"{result} *"))

    def is_object(self, key: Member) -> bool:
        return key.base in self.tables.object_kinds

    def is_pointer(self, key: Member) -> bool:
        return key.pointers > self.is_object(key) or key.array_length is not None

    def index(self, name: str) -> int:
        return [key.name for key in self.keys].index(name)

    def value_properties(self, key: Member) -> list[str]:
        index = self.index(key.name)
        if self.is_object(key):
            required = [] if self.overlay.find("optional", key) else [".required = true"]
            return [f"ARGUMENT({index}, void *)", *self.tables.value_properties(key), *required]
        properties = [f"ARGUMENT({index}, {key.base})", *self.tables.value_properties(key)]
        # A count is by default the length of the first array that it counts.
        counted = [array for array in self.keys if self.overlay.find("lengths", array) == key.name]
        if counted and self.overlay.find("defaults", key) is None:
            properties.append(f"COUNTS_ARGUMENT({self.index(counted[0].name)})")
        return properties

    def pointer_properties(self, key: Member) -> list[str]:
        properties = [f"ARGUMENT({self.index(key.name)}, void *)"]
        length = self.overlay.find("lengths", key) or key.array_length
        if key.base == "D3D11_SUBRESOURCE_DATA":
            return [*properties, "INITIAL_DATA_FIELD"]
        if key.base == "void":
            properties.append(".kind = FIELD_BYTES")
            if key.name.startswith("pShaderBytecode"):
                properties.append(".is_bytecode = true")
        else:
            properties.append(".kind = FIELD_ARRAY" if length else ".kind = FIELD_POINTER")
            properties.append(element("void *" if self.is_object(key) else key.base, self.tables.value_properties(key)))

        if isinstance(length, str):
            properties.append(f"COUNTED_BY_ARGUMENT({self.index(length)})")
        elif length:
            properties.append(f".max = {length}")
        if key.array_length:
            properties.append(f".min = {length}")
            if key.is_const and not self.overlay.find("optional", key):
                properties.append(".default_value = true")
        return [*properties, ".nullable = true", *([] if key.is_const else [".is_output = true"])]

    def row(self, key: Member) -> str:
        properties = self.pointer_properties(key) if self.is_pointer(key) else self.value_properties(key)
        return "{" + ", ".join([f'.name = "{key.name}"', *properties, *self.tables.overlay_properties(key)]) + "}"

    def argument(self, parameter: Member) -> str:
        if fixed := self.overlay.find("fixed", parameter):
            return str(fixed)
        if parameter is self.created:
            return f"({parameter.type_text})created_pointer(call)"
        argument = f"call->arguments[{self.index(parameter.name)}]"
        if self.is_pointer(parameter) or self.is_object(parameter):
            return f"{argument}.passed"
        return f"{argument}.real" if parameter.base == "FLOAT" else f"({parameter.base}){argument}.number"

    def invoker(self) -> str:
        method = self.method
        arguments = [self.argument(parameter) for parameter in method.parameters]
        statement = f"self->lpVtbl->{method.name}({', '.join(['self', *arguments])});"
        if method.result == "HRESULT":
            statement = f"call->result = {statement}"
        elif method.result != "void":
            statement = f"*({method.result} *)call->arguments[{self.index('result')}].passed = {statement}"
        body = f"{method.interface} *self = call->self; {statement}"
        return f"static void invoke_{method.name}(struct call *call) {{ {body} }}"

    def definition(self) -> str:
        method = self.method
        on_context = method.interface.startswith(CONTEXT)
        rows = [self.row(key) for key in self.keys]
        rows += ["{CONTEXT_FIELD}", "{BYPASS_FIELD}"] if on_context else ["{DEVICE_FIELD}"]
        if self.created or any("has_output" in self.argument(each) for each in method.parameters):
            rows.append("{OUTPUT_FIELD}")

        step = [f'GENERATED_CALL("{method.name}")', f".fields = {method.name}_fields"]
        if self.created:
            step.append(f".makes = &{self.tables.object_kinds[self.created.base]}")
        if method.result == "HRESULT":
            step.append(".returns_hresult = true")
        call = [
            f".step = {{{', '.join(step)}}}",
            f"INTERFACE_OF_CALL({method.interface})",
            *([".on_context = true"] if on_context else []),
            *([f".parameter_count = {len(self.keys)}"] if self.keys else []),
            f".invoke = invoke_{method.name}",
        ]
        if hooks := self.overlay.find("hooks", method):
            call.append(f".hooks = &{hooks}_hooks")
        return (
            f"static const struct field {method.name}_fields[] = {initializer([*rows, '{0}'])};\n\n"
            f"{self.invoker()}\n\n"
            f"static const struct call_type {method.name}_call = {initializer(call)};"
        )


def call_files(api: Api, tables: FieldTables) -> Files:
    methods = [
        method for each in api.methods.values() for method in each if not api.overlay.find("without_step", method)
    ]
    steps = [CallStep(method, tables).definition() for method in methods]
    listing = initializer([*(f"&{method.name}_call.step" for method in methods), "NULL"])
    steps.append(f"const struct step_type *const {api.name}_call_steps[] = {listing};")
    includes = ["runner/execute/calls/hooks.h", tables.header, "runner/execute/steps.h"]
    return {f"{FOLDER}/{api.name}_calls.c": source_file("A call step for each method.", includes, steps)}
