"""Reads the brackets of `Entity=`, as CorefUD 1 and GUM write them.

GUM's earlier releases put the type first, `(person-1)`, repeat it in the closing bracket and in
links, and may not declare their fields. With a type and no number, each mention is its own entity.
"""

from collections import defaultdict

import regex

from coref.errors import InputError
from coref.formats.conversion.labels import is_actor_type
from coref.formats.corefud.marks import Marked, Marks, Node
from coref.formats.corefud.vocabulary import FIELDS
from coref.formats.io import limits
from coref.formats.notes import Notes
from coref.translation import gettext

_BRACKET = regex.compile(r"(\()?([^()]+)(\))?")
_PART = regex.compile(r"(.+?)(?:\[([0-9]{1,4})/([0-9]{1,4})\])?")
_NUMBER = regex.compile(r"[a-z]?[0-9]+(?:\[.*)?")
_OLDER_FIELD_NAMES = {"GRP": "eid", "entity": "etype"}
_OTHER_TYPES = ("abstract", "animal", "event", "object", "plant", "quantity", "substance", "time")
_SPLIT = ("SplitAnte", "Split")


def read(nodes: list[Node], declared: str | None, notes: Notes) -> Marks:
    """Reads the mentions. `declared` is the value of the file's `global.Entity` comment."""
    cells = [(at, v) for at, node in enumerate(nodes) for key, v in node.misc if key == "Entity"]
    fields = _field_names(declared) if declared else _likely_fields([v for _, v in cells])
    if not declared and fields != list(FIELDS):
        what = gettext(
            "The file has no global.Entity line, so its fields were told by their values"
        )
        notes.add(what, "-".join(fields))
    brackets = _Brackets(fields)
    for at, value in cells:
        brackets.read(value, at, nodes[at].line)
    marks = Marks(brackets.finish(), {"Entity", "Bridge", *_SPLIT} if cells else set())
    names = _name_entities(marks.mentions, fields, bool(declared))
    for at, node in enumerate(nodes):
        for key, value in node.misc:
            for link in value.split(",") if key in (*_SPLIT, "Bridge") else ():
                pair, colon, relation = link.partition(":") if key == "Bridge" else (link, "", "")
                earlier, _, later = (names.get(end, end) for end in pair.partition("<"))
                if key in _SPLIT:
                    marks.members[later].append(earlier)
                else:
                    marks.bridges[at].append(f"{earlier}<{later}{colon}{relation}")
    return marks


def _field_names(declared: str) -> list[str]:
    names = declared.split("-")
    return [key if (new := _OLDER_FIELD_NAMES.get(key, key)) in names else new for key in names]


def _likely_fields(cells: list[str]) -> list[str]:
    found = (bracket for cell in cells for bracket in _BRACKET.findall(cell))
    opened = [[*inside.split("-"), "", ""] for opens, inside, _ in found if opens]
    if not any(_NUMBER.fullmatch(first) for first, *_ in opened):
        if any(_NUMBER.fullmatch(second) for _, second, *_ in opened):
            return ["etype", "eid", "other"]
        if any(is_actor_type(first) or first in _OTHER_TYPES for first, *_ in opened):
            return ["etype", "other"]
    if any(third and not third.isdecimal() for _, _, third, *_ in opened):
        return ["eid", "etype", "other"]
    return list(FIELDS)


def _name_entities(mentions: list[Marked], fields: list[str], declared: bool) -> dict[str, str]:
    """Settles each mention's entity, and returns the entities by the names that links give them."""
    names: dict[str, str] = {}
    for number, mention in enumerate(mentions, start=1):
        given, etype = mention.entity, mention.values.get("etype", "")
        if "eid" not in fields:
            mention.entity = f"e{number}"
        elif not declared and fields[0] == "etype":  # each type may count its entities from 1
            mention.entity = f"{etype}{given}"
        names |= dict.fromkeys((f"{etype}-{given}", f"{given}-{etype}", given), mention.entity)
    return names


class _Brackets:
    def __init__(self, fields: list[str]) -> None:
        self.fields = fields
        self.naming = "eid" if "eid" in fields else fields[0]
        self.depth = 0
        self.mentions: list[Marked] = []
        self.open: dict[str, list[tuple[Marked, int]]] = defaultdict(list)
        self.awaiting_part: dict[tuple[str, int], list[Marked]] = defaultdict(list)

    def read(self, value: str, node: int, line: int) -> None:
        for opens, inside, closes in _BRACKET.findall(value):
            values = dict(zip(self.fields, inside.split("-", len(self.fields) - 1), strict=False))
            if opens:
                label = values.get(self.naming, "")
                values.pop("eid", None)
                self.open[label].append((self._mention(label, values, line), node))
                self.depth += 1
                limits.check_depth(self.depth)
            elif closes:
                label = values.get(self.naming, inside) if "-" in inside else inside
            else:
                raise InputError.at_line(
                    line, gettext("“%(inside)s” in Entity has no bracket.", inside=inside)
                )
            if closes:
                self._close(label, values.get("etype"), node, line)

    def _close(self, label: str, etype: str | None, node: int, line: int) -> None:
        waiting = self.open[label]
        if not waiting:
            raise InputError.at_line(
                line, gettext("mention %(label)s closes but was not opened.", label=label)
            )
        alike = (n for n, (one, _) in enumerate(waiting) if one.values.get("etype") == etype)
        mention, first = waiting.pop(max(alike, default=-1) if etype else -1)
        self.depth -= 1
        mention.parts.append(range(first, node + 1))
        if len(mention.parts) < mention.part_count:
            self.awaiting_part[mention.entity, len(mention.parts) + 1].append(mention)

    def _mention(self, label: str, values: dict[str, str], line: int) -> Marked:
        parsed = _PART.fullmatch(label)
        if not parsed:
            raise InputError.at_line(line, gettext("a mention has no entity id."))
        entity, part, part_count = parsed[1], int(parsed[2] or 1), int(parsed[3] or 1)
        if part == 1:
            self.mentions.append(Marked(line, entity, values, part_count=part_count))
            return self.mentions[-1]
        if not self.awaiting_part[entity, part]:
            raise InputError.at_line(
                line, gettext("%(label)s comes without the part before it.", label=label)
            )
        return self.awaiting_part[entity, part].pop()

    def finish(self) -> list[Marked]:
        for mention in self.mentions:
            if len(mention.parts) < max(1, mention.part_count):
                raise InputError.at_line(
                    mention.line,
                    gettext("mention %(entity)s is never closed.", entity=mention.entity),
                )
        return self.mentions
