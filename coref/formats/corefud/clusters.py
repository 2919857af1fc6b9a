"""Reads CorefUD 0.1 and 0.2, which put a whole mention on its head.

`ClusterId=c1|MentionSpan=1-2,4` lists rows of the head's sentence. Where several mentions have one
head, each item is numbered: `ClusterId[2]=c7|MentionSpan[2]=2`.
"""

from collections import defaultdict

import regex

from coref.errors import InputError
from coref.formats.corefud.marks import Marked, Marks, Node
from coref.formats.io import limits
from coref.formats.notes import quoted
from coref.text import Span
from coref.translation import gettext

_KEY = regex.compile(
    r"(ClusterId|MentionSpan|ClusterType|MentionMisc|SplitAnte|Bridging)(\[[0-9]+\])?"
)


def read(nodes: list[Node]) -> Marks:
    if not any(key.startswith("ClusterId") for node in nodes for key, _ in node.misc):
        return Marks()
    marks, heads = Marks(), []
    places = {(node.sentence, node.row.id): at for at, node in enumerate(nodes)}
    for at, node in enumerate(nodes):
        numbered: dict[str | None, dict[str, str]] = defaultdict(dict)
        for key, value in node.misc:
            if found := _KEY.fullmatch(key):
                numbered[found[2]][found[1]] = value
                marks.keys.add(key)
        for items in numbered.values():
            _add(marks, items, node, places)
            heads.append(at)
    limits.check_nesting(Span(part.start, part.stop) for m in marks.mentions for part in m.parts)
    for mention, head in zip(marks.mentions, heads, strict=True):
        covered = sorted({at for part in mention.parts for at in part})
        if head in covered:
            mention.values["head"] = str(covered.index(head) + 1)
    return marks


def _add(
    marks: Marks, items: dict[str, str], node: Node, places: dict[tuple[int, str], int]
) -> None:
    if not (entity := items.get("ClusterId")):
        raise InputError.at_line(node.line, gettext("a mention has no entity id."))
    parts = []
    for part in (items.get("MentionSpan") or node.row.id).split(","):
        start, _, end = part.partition("-")
        first, last = (places.get((node.sentence, key)) for key in (start, end or start))
        if first is None or last is None or first > last:
            raise InputError.at_line(
                node.line,
                gettext("the span %(span)s is not within its sentence.", span=quoted(part)),
            )
        parts.append(range(first, last + 1))
    other = items.get("MentionMisc", "").replace(" ", ",")
    values = {"etype": items.get("ClusterType", ""), "other": other}
    marks.mentions.append(Marked(node.line, entity, values, parts))
    marks.members[entity] += regex.findall(r"[^,+]+", items.get("SplitAnte", ""))
    for link in filter(None, items.get("Bridging", "").split(",")):
        antecedent, colon, relation = link.partition(":")
        start_at = min(part.start for part in parts)
        marks.bridges[start_at].append(f"{antecedent}<{entity}{colon}{relation}")
