"""Writes the names of enums and flags, which the layer's messages and the cases share."""

from .api import Api, ConstantSet
from .c_text import Files, header_file, initializer, source_file

HEADER = "layer/api/generated/constant_sets.h"
ABOUT = "The names of Direct3D's enums and flags."


def definition(constants: ConstantSet) -> str:
    # Numbers, so that the layer also compiles against headers that lack a name.
    items = initializer([*(f'{{"{name}", {value:#x}}}' for name, value in constants.values.items()), "{0}"])
    return (
        f"const struct dc_constants {constants.symbol} = "
        f'{{.prefix = "{constants.prefix}", .items = (const struct dc_constant[]){items},}};'
    )


def constant_files(apis: list[Api]) -> Files:
    sets = sorted((each for api in apis for each in api.constant_sets.values()), key=lambda each: each.name)
    declarations = "\n".join(f"extern const struct dc_constants {each.symbol};" for each in sets)
    return {
        HEADER: header_file(HEADER, ABOUT, ["layer/api/constants.h"], [declarations]),
        HEADER.replace(".h", ".c"): source_file(ABOUT, [HEADER], map(definition, sets)),
    }
