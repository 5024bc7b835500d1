"""Writes the enum of rules. It stands apart from their text, so that rewording a rule rebuilds one object."""

import re
from pathlib import Path

from .c_text import Files, header_file

HEADER = "layer/rules/generated/rule_ids.h"


def read_rules() -> dict[str, str]:
    """Each rule's id, by its symbol."""
    listing = Path("layer/rules/catalogue/all.def").read_text(encoding="utf-8")
    texts = [Path(name).read_text(encoding="utf-8") for name in re.findall(r'^#include "(.*)"', listing, re.MULTILINE)]
    return dict(re.findall(r'^RULE\((\w+),\s*"([^"]*)"', "\n".join(texts), re.MULTILINE))


def rule_id_files() -> Files:
    enum = "enum dc_rule_id {" + "".join(f"DC_RULE_{symbol}," for symbol in read_rules()) + "DC_RULE_COUNT};"
    return {HEADER: header_file(HEADER, "The rules of layer/rules/catalogue.", [], [enum])}
