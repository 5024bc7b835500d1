"""Writes the enum of rules. It stands apart from their text, so that rewording a rule rebuilds one object."""

import re
from pathlib import Path

from .c_text import Files, header_file

HEADER = "layer/rules/generated/rule_ids.h"


def rule_id_files() -> Files:
    listing = Path("layer/rules/catalogue/all.def").read_text(encoding="utf-8")
    symbols = [
        f"DC_RULE_{symbol},"
        for family in re.findall(r'^#include "(.*)"', listing, re.MULTILINE)
        for symbol in re.findall(r"^RULE\((\w+),", Path(family).read_text(encoding="utf-8"), re.MULTILINE)
    ]
    enum = "enum dc_rule_id {" + "".join(symbols) + "DC_RULE_COUNT};"
    return {HEADER: header_file(HEADER, "The rules of layer/rules/catalogue.", [], [enum])}
