"""Writes the files in the `generated` folders, docs/message-ids.md and the tables of docs/drivers.md.

Run it as `./dev generate`, which supplies the compiler flags.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from .api import Api
from .c_text import Files
from .calls import call_files
from .constants import constant_files
from .device_slots import device_slot_files
from .drivers_page import BaselineError, drivers_page_files
from .families import method_files, read_families
from .fields import FieldTables
from .handlers import HandlerError
from .headers import read_headers
from .message_ids import message_id_files
from .overlay import Overlay, OverlayError
from .rule_ids import rule_id_files
from .signatures import signature_files
from .thunks import thunk_files


def generate(compiler_flags: list[str]) -> Files:
    overlays = [Overlay(Path(__file__).with_name(name)) for name in ("d3d11.toml", "d3d12.toml")]
    macros = [name for overlay in overlays for names in overlay.tables["macros"].values() for name in names]
    headers = read_headers(compiler_flags, macros)
    d3d11, d3d12 = (Api(headers, overlay) for overlay in overlays)

    # The order matters: a table is generated only if something before it uses it.
    d3d11_tables = FieldTables(d3d11)
    files = call_files(d3d11, d3d11_tables)
    files |= d3d11_tables.files()
    files |= FieldTables(d3d12).files()
    files |= constant_files([d3d11, d3d12])
    files |= device_slot_files(d3d11) | device_slot_files(d3d12)
    files |= signature_files(d3d11)
    files |= rule_id_files()
    files |= message_id_files(headers)
    files |= drivers_page_files()

    layer = Overlay(Path(__file__).with_name("layer.toml"))
    families = read_families(d3d11, layer)
    files |= method_files(families, layer)
    files |= thunk_files(headers, layer, families)
    for overlay in [*overlays, layer]:
        overlay.check_all_used()
    return files


def formatted(path: Path, text: str) -> str:
    command = ["clang-format", f"--assume-filename={path}"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    parser.add_argument("flags", type=Path, help="a file of the compiler flags that find the headers, one a line")
    options = parser.parse_args()
    try:
        files = generate(options.flags.read_text(encoding="utf-8").splitlines())
    except (BaselineError, HandlerError, OverlayError) as error:
        print(error, file=sys.stderr)
        return 2

    status = 0
    for name, raw_text in files.items():
        path = Path(name)
        text = formatted(path, raw_text) if path.suffix != ".md" else raw_text
        # An unchanged file keeps its date, and causes no rebuild.
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if options.check:
            print(f"{path} is not what the generator gives; run ./dev generate", file=sys.stderr)
            status = 1
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
    return status


sys.exit(main())
