"""Reads the chains that Stanza writes: `coref_chains=start-repr-id0,unit-id3`.

Each word lists every mention that it is in, as its `start`, `middle` or `end`, or as a `unit` of
one word. Those of one chain are in the order in which they start. `repr` is the representative.
"""

from collections import defaultdict

import regex

from coref.errors import InputError
from coref.formats.corefud.marks import Marked, Marks, Node
from coref.formats.corefud.vocabulary import CANONICAL
from coref.formats.io import limits
from coref.formats.notes import quoted
from coref.translation import gettext

KEY = "coref_chains"

_ITEM = regex.compile(r"(start|middle|end|unit)-(repr-)?(id[0-9]+)")

_Open = dict[str, list[tuple[Marked, int]]]


def read(nodes: list[Node]) -> Marks:
    marks = Marks(keys={KEY})
    opened: _Open = defaultdict(list)
    depth = 0
    for at, node in enumerate(nodes):
        for chain, items in _items(node).items():
            going_on = [place for place, _ in items if place in ("middle", "end")]
            _close(opened[chain], going_on, at, node.line, chain)
            for place, representative in items:
                if place in ("start", "unit"):
                    mention = Marked(node.line, chain, {"other": CANONICAL * representative})
                    marks.mentions.append(mention)
                    if place == "unit":
                        mention.parts.append(range(at, at + 1))
                    else:
                        opened[chain].append((mention, at))
            depth += sum((place == "start") - (place == "end") for place, _ in items)
        limits.check_depth(depth)
    for mention in marks.mentions:
        if not mention.parts:
            raise InputError.at_line(
                mention.line, gettext("mention %(entity)s is never closed.", entity=mention.entity)
            )
    return marks


def _items(node: Node) -> dict[str, list[tuple[str, bool]]]:
    """Returns the node's place in each mention of each chain, and whether that is its `repr`."""
    items = defaultdict(list)
    for item in (item for key, value in node.misc if key == KEY for item in value.split(",")):
        if not (found := _ITEM.fullmatch(item)):
            raise InputError.at_line(
                node.line,
                gettext(
                    "%(item)s is not a place in a chain, such as “start-id0”.", item=quoted(item)
                ),
            )
        items[found[3]].append((found[1], bool(found[2])))
    return items


def _close(
    opened: list[tuple[Marked, int]], places: list[str], at: int, line: int, chain: str
) -> None:
    if len(places) > len(opened):
        raise InputError.at_line(
            line, gettext("mention %(label)s closes but was not opened.", label=chain)
        )
    first = len(opened) - len(places)
    for index in reversed(range(len(places))):
        if places[index] == "end":
            mention, start = opened.pop(first + index)
            mention.parts.append(range(start, at + 1))
