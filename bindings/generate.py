"""Writes Python's records and TypeScript's types from the C++ structs and src/io/schema/keys.hpp.

    generate.py                    writes each file beside its template, for editors and type checkers
    generate.py LANGUAGE FOLDER    writes those of `python` or `javascript` into the folder

In a template, `@Enum@` becomes the union of that enumeration's words. A line `@record Name(ORDER)` becomes a class that
users fill in, `@result Name` one that they are given, `@either Name` one for both, and `@keywords Name` a dict of
options. `as Other` renames it. ORDER lists the first keys, on which pickles depend: `*` ends the positional ones, and
`..key` stands for the struct's members up to that one. The other keys follow. An indented block below the line may add
documentation, then `key: type` lines that replace or add keys, then methods.
"""

import keyword
import re
import sys
from pathlib import Path
from textwrap import dedent, indent
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
SCHEMA = [ROOT / "src/io/schema" / name for name in ("keys.hpp", "keywords.hpp", "robot_keys.hpp")]
SOURCE = "".join(file.read_text("utf-8") for file in [*ROOT.glob("include/sidestep/*.hpp"), *SCHEMA])
KEYWORDS = dict(re.findall(r"(\w+)> =\s*word_list\(([^)]*)", SOURCE))
ROBOT_KEYS = re.findall(r'is_given\("(\w+)"\)', SOURCE)
COMMENT = r"((?:^ *///.*\n)*)"

#: For a C++ type, or a key that has a type of its own: what users may give in Python and in TypeScript.
TYPES = {
    **dict.fromkeys(["int", "int64_t", "size_t", "Tick"], ("int", "number")),
    **dict.fromkeys(re.findall(r'key == "(\w+)"', SOURCE), ("Distance", "Distance")),
    "bool": ("bool", "boolean"),
    "double": ("float", "number"),
    "string": ("str", "string"),
    "filesystem::path": ("StrPath", "string"),
    "map<string, string>": ("Mapping[str, str]", "Readonly<Record<string, string>>"),
    "map<string, int64_t>": ("Mapping[str, int]", "Readonly<Record<string, number>>"),
    "Size": ("Sequence[int]", "readonly number[]"),
    "Cell": ("Cell", "Cells"),
    "Speed": ("Speed", "Fraction"),
    "Cost": ("Cost", "Fraction"),
    "Directions": ("Direction | Collection[Direction]", "Direction | readonly Direction[]"),
    "vector<double>": ("Sequence[float]", "number | readonly number[]"),
    "vector<Cells>": ("Sequence[Cells]", "Cells"),
    "vector<Interval>": ("Intervals", "readonly Interval[]"),
    "vector<PathPoint>": ("Rows", "Rows"),
    "moves": ("Literal[4, 8]", "4 | 8"),
    "via": ("Sequence[Cells | Stop]", "Cells | readonly (Cells | Stop)[]"),
}
#: Where a result in Python has another.
RESULT_TYPES = {"Cell": "tuple[int, int]", "Wait": "tuple[int, int, int, int]", "optional<Tick>": "Tick | None"}
RESULT_TYPES |= {"vector<Step>": "Steps", "TickMap": "NDArray[np.int64]"}
#: In Python, for a member's initialiser or, if that is empty, its type. Those that are empty here have none.
DEFAULTS = {"true": "True", "false": "False", "Cost::zero()": "0", "Interval{}": "((0, None),)", "Seconds": "Seconds()"}
DEFAULTS |= {"string": '""', "Speed": "1", "Cost": "1", "Cells": "()", "vector": "()", "optional": "None", "Cell": ""}
DEFAULTS |= {"AgentState": "None", "Size": "(1, 1)", "map": "field(default_factory=dict)"}


class Key(NamedTuple):
    name: str
    type: str
    default: str
    doc: str


def find(pattern: str, text: str) -> re.Match[str]:
    return re.search(pattern, text, re.M) or sys.exit(f"generate.py: the headers have nothing like {pattern}")


def uncommented(comment: str) -> str:
    return re.sub(r"(?m)^ */// ?", "", comment).strip()


def read_record(name: str) -> tuple[str, list[Key]]:
    """Its documentation, and its keys in the order of the struct."""
    table = find(rf"{COMMENT}^RECORD\({name},([^;]*)", SOURCE)
    struct = find(rf"{COMMENT}^struct {name} {{\n((?s:.*?))^}};", SOURCE)
    keys = []
    for presence, key in re.findall(r"(\w+)\((\w+)\)", table[2].replace("ViaKey{}", "KEY(via)")):
        member = find(rf"{COMMENT}^  (\w[\w:<>, ]*) {key}_?(?: = (.*)|{{(.*)}});", struct[2])
        type = member[2].replace("std::", "")
        value = member[3] or member[4] or type.partition("<")[0]
        default = DEFAULTS.get(value, re.sub(r"^\w+::(\w+)$", r'"\1"', value))
        is_required = presence == "REQUIRED" or type == "vector<Step>"
        keys.append((member.start(), Key(key, type, "" if is_required else default, uncommented(member[1]))))
    return uncommented(table[1] or struct[1]), [key for _, key in sorted(keys)]


def spelled(type: str, form: str) -> str:
    """`form` is "record", "result" or "interface". A type that is in no table, such as a record, keeps its name."""
    outer, _, inner = type.removesuffix(">").partition("<")
    if form == "result" and type in RESULT_TYPES:
        return RESULT_TYPES[type]
    if type in TYPES:
        return TYPES[type][form == "interface"]
    if words := re.findall(r'"\w+"', KEYWORDS.get(type, "")):
        return " | ".join(words) if form == "interface" else f"Literal[{', '.join(words)}]"
    lists = {"record": "Sequence[{}]", "result": "tuple[{}, ...]", "interface": "readonly ({})[]"}
    wrappers = {"vector": lists[form], "optional": "{}" if form == "interface" else "{} | None"}
    return wrappers[outer].format(spelled(inner, form)) if inner else type


def jsdoc(*parts: str) -> str:
    return "/** " + "\n".join(filter(None, parts)).replace("\n", "\n * ") + " */\n" if any(parts) else ""


def declared(key: Key, form: str, own_line: str | None) -> str:
    has_own_type = key.name in TYPES and form != "result"
    type = spelled(re.sub(r"\b(?!optional)\w+(<.*>)?", key.name, key.type) if has_own_type else key.type, form)
    if form == "interface":
        tag = f"@default {key.default.lower()}" if re.fullmatch(r'[\d.]+|True|False|"\w+"', key.default) else ""
        return own_line or f"{jsdoc(key.doc, tag)}{key.name}{'?' if key.default else ''}: {type};"
    default = f"left_out({key.default})" if key.name in ROBOT_KEYS else key.default
    line = own_line or f"{key.name}{'_' * keyword.iskeyword(key.name)}: {type}{default and f' = {default}'}"
    return f'{line}\n"""{key.doc}"""' if key.doc else line


def record(marker: re.Match[str], is_python: bool) -> str:
    kind, struct, order, alias, block = marker.groups("")
    form = "interface" if not is_python else "result" if kind == "result" else "record"
    name, (doc, keys) = alias or struct, read_record(struct)
    if kind == ("keywords" if is_python else "result"):
        keys = [key._replace(default="") for key in keys]
    block, *methods = re.split(r"(?m)^(?=def )", dedent(block), maxsplit=1)
    own_key = re.compile(r"^((?:/\*\*.*\*/\n)?(\w+)\??: .*)\n", re.M)
    own = {key: line for line, key in own_key.findall(block)}
    lines = {key.name: declared(key, form, own.pop(key.name, None)) for key in keys} | own
    first: list[str] = []
    for word in order.replace(",", " ").split():
        first += [*lines][: [*lines].index(word[2:]) + 1] if word.startswith("..") else [word]
    body = "\n".join("_: KW_ONLY" if key == "*" else lines[key] for key in dict.fromkeys([*first, *lines]))
    doc = f"{doc}\n\n{own_key.sub('', block)}".strip()
    if form == "interface":
        return f"{jsdoc(doc)}export interface {name} {{\n{indent(body, '  ')}\n}}\n"
    if kind == "keywords":
        return f"class {name}(Limits, total=False):\n{indent(body, '    ')}\n"
    # A dataclass cannot compare arrays, which Record can.
    holds_arrays = any(re.search("Step|TickMap" if form == "result" else "Cell|vector", key.type) for key in keys)
    flags = ("slots=True" if kind == "record" else "kw_only=True") + ", eq=False, repr=False" * holds_arrays
    body = "\n\n".join(['"""' + doc + "\n" * ("\n" in doc) + '"""', body, *methods]).rstrip()
    return f"@dataclass(frozen=True, {flags})\nclass {name}{'(Record)' * holds_arrays}:\n{indent(body, '    ')}\n"


def expand(template: Path, folder: Path) -> None:
    form, comment = ("record", "#") if template.name.endswith(".py.in") else ("interface", "//")
    text = re.sub(r"@(\w+)@", lambda match: spelled(match[1], form), template.read_text("utf-8"))
    marker = r"(?m)^@(record|result|either|keywords) (\w+)(?:\((.*)\))?(?: as (\w+))?\n((?:\n* .*\n)*)"
    text = re.sub(marker, lambda match: record(match, form == "record"), text)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / template.stem).write_text(f"{comment} Generated from {template.name}.\n{text}", "utf-8")


if __name__ == "__main__":
    for language in sys.argv[1:2] or ["python", "javascript"]:
        for template in ROOT.glob(f"bindings/{language}/**/*.in"):
            expand(template, Path(sys.argv[2]) if sys.argv[1:] else template.parent)
