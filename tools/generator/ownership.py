"""Writes the part of a thunk that checks whether the call's objects belong to its device."""

from .api import Api
from .headers import Method
from .overlay import Overlay

HEADER = "layer/d3d11/ownership.h"
IS_NEEDED = "dc_has_several_devices()"


def owner_checks(d3d11: Api, overlay: Overlay, method: Method) -> list[str]:
    """A statement for each object or array of objects that the method takes. The tag selects a message id."""
    lines = []
    for number, parameter in enumerate(method.parameters, 1):
        name = parameter.name
        slots = d3d11.headers.vtables.get(parameter.base, [])
        is_child = parameter.base.startswith(("ID3D11", "ID3DDevice")) and "GetDevice" in (each.name for each in slots)
        if not is_child:
            continue
        if parameter.pointers == 1:
            count = overlay.find("present_if", parameter) or "1"
            lines.append(f'dc_check_owners(&call, "{name}#{number}", &(void *){{{name}}}, {count});')
        elif "*const" in parameter.type_text.replace(" ", "") and (count := d3d11.overlay.find("lengths", parameter)):
            lines.append(f'dc_check_owners(&call, "{name}[]#{number}", {name}, {count});')
    return lines
