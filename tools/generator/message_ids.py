"""Lists the files of layer/output/message_ids, and writes the page that accounts for every D3D11_MESSAGE_ID."""

import re
import subprocess
import textwrap
import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from .c_text import Files, source_file
from .drivers_page import table
from .headers import Headers
from .overlay import OverlayError
from .rule_ids import read_rules

PREFIX = "D3D11_MESSAGE_ID_"
REASONS = Path(__file__).with_name("message_ids.toml")
KINDS = {"out_of_scope": "Out of scope", "impossible": "Impossible to see"}

INTRODUCTION = """\
# Message ids

<!-- Made from layer/output/message_ids and tools/generator/message_ids.toml by ./dev generate. -->

Use this page to learn whether [the layer](layer.md) raises a message that you know from Microsoft's debug layer. It
accounts for every `D3D11_MESSAGE_ID` in MinGW-w64's `d3d11sdklayers.h`. That header ends with Direct3D 11.1, so the
ids that later Windows SDKs add are not counted, and findings about the newer methods carry the older ids.

An id counts as checked only if one of the project's tests sees the layer give it to a finding in [the info
queue](info-queue.md). Microsoft does not document the ids, so they are matched to rules by their names, and
Microsoft's layer may raise an id for more mistakes than the listed rules cover.
"""


@dataclass
class Group:
    """Ids that the layer will not raise, for one reason."""

    kind: str
    title: str
    reason: str
    patterns: list[str]
    ids: list[str] = field(default_factory=list)


def file_list() -> str:
    paths = [str(path) for path in sorted(Path("layer/output/message_ids").glob("*.def"))]
    return source_file("The rows of every subject.", ["layer/output/message_id_rows.h", *paths], [])


def rules_by_id(source: str, known_ids: list[str]) -> dict[str, set[str]]:
    """The rows use macros, so the C preprocessor reads them."""
    command = ["cc", "-E", "-P", "-I.", "-DMESSAGE_ID_ROW(RULE, method, parameter, only_9_x, ID)=@ RULE ID", "-"]
    text = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout
    rules = read_rules()
    found: dict[str, set[str]] = {}
    for symbol, name in re.findall(r"@\s+(\w+)\s+(\w+)", text):
        if symbol not in rules or name not in known_ids:
            unknown = f"id {PREFIX}{name}" if symbol in rules else f"rule {symbol}"
            raise OverlayError(f"layer/output/message_ids: there is no {unknown}")
        found.setdefault(name, set()).add(rules[symbol])
    return found


def read_groups(ids: list[str], checked: dict[str, set[str]]) -> list[Group]:
    tables = tomllib.loads(REASONS.read_text(encoding="utf-8"))
    groups = [Group(kind, each["title"], each["reason"], each["ids"]) for kind in KINDS for each in tables[kind]]
    taken = set(checked)
    for group in groups:
        matches = {pattern: {name for name in ids if fnmatchcase(name, pattern)} for pattern in group.patterns}
        for pattern, names in matches.items():
            if not names:
                raise OverlayError(f'{REASONS}: "{pattern}" matches no id')
        group.ids = sorted(set().union(*matches.values()) - taken)
        taken.update(group.ids)
    return groups


def paragraph(text: str) -> str:
    return textwrap.fill(text, 125, break_long_words=False, break_on_hyphens=False) + "\n"


def id_list(ids: list[str]) -> str:
    return paragraph(", ".join(f"`{name}`" for name in ids))


def not_yet_table(ids: list[str]) -> str:
    """One row for each first word, which is usually a method."""
    rows: dict[str, list[str]] = {}
    for name in sorted(ids, key=lambda each: each.removeprefix("DEVICE_")):
        rows.setdefault(name.removeprefix("DEVICE_").partition("_")[0], []).append(f"`{name}`")
    return table(["Subject", "Ids"], [[subject, "<br>".join(names)] for subject, names in rows.items()])


def page(headers: Headers, source: str) -> str:
    ids = [name.removeprefix(PREFIX) for name in headers.enums["D3D11_MESSAGE_ID"]]
    checked = rules_by_id(source, ids)
    groups = read_groups(ids, checked)
    excluded = {name for group in groups for name in group.ids}
    not_yet = [name for name in ids if name not in checked and name not in excluded]

    counts = {"Checked": len(checked), "Not yet checked": len(not_yet)}
    counts |= {title: sum(len(each.ids) for each in groups if each.kind == kind) for kind, title in KINDS.items()}
    count_rows = [[f"[{title}](#{title.lower().replace(' ', '-')})", str(count)] for title, count in counts.items()]
    in_scope = len(checked) + len(not_yet)
    checked_rows = [
        [f"`{name}`", str(headers.values[PREFIX + name]), "<br>".join(f"`{rule}`" for rule in sorted(checked[name]))]
        for name in sorted(checked)
    ]
    parts = [
        INTRODUCTION,
        table(["Ids", "Count"], [*count_rows, ["All", str(len(ids))]]),
        f"The layer checks {len(checked)} of the {in_scope} ids that are in scope and can be seen, "
        f"which is {100 * len(checked) // in_scope}%.\n",
        "## Checked\n",
        table(["Id", "Number", "[Rules](rules.md)"], checked_rows),
        "## Not yet checked\n",
        not_yet_table(not_yet),
    ]
    for kind, title in KINDS.items():
        parts.append(f"## {title}\n")
        for group in groups:
            if group.kind == kind and group.ids:
                parts += [f"### {group.title} ({len(group.ids)})\n", paragraph(group.reason), id_list(group.ids)]
    return "\n".join(parts)


def message_id_files(headers: Headers) -> Files:
    source = file_list()
    return {"layer/output/generated/message_id_files.h": source, "docs/message-ids.md": page(headers, source)}
