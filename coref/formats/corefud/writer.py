"""Writes documents as CorefUD."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import quote

import regex

from coref.annotation import Annotation
from coref.document import Document
from coref.formats.conversion.details import details_of
from coref.formats.corefud.blocks import blocks_for, in_flat_tree, lacks_tree, sentence_id
from coref.formats.corefud.other import IDENTITY, items_of
from coref.formats.corefud.placement import Placed, nodes_of, place
from coref.formats.corefud.speech import strangers, with_roles
from coref.formats.corefud.vocabulary import CANONICAL, ETYPES, FIELDS, META, NEWDOC, TITLE
from coref.formats.corefud.zeros import enhanced, with_empty_nodes, zeros_without_nodes
from coref.formats.io.output import UniqueNames
from coref.formats.notes import Notes, in_document
from coref.text.treebank import Row
from coref.translation import gettext

_PLAIN_ID = regex.compile(r"[A-Za-z0-9_.]+")
_SENTENCE_ID = regex.compile(r"sent_id\s*=?\s*(.*)")
_PLAIN_MISC = ((), ("SpaceAfter=No",))
_SPECIAL = regex.compile(r"[-()|\s\x1c-\x1f]")
_DECLARATION = "# global.Entity ="
# Another format's field goes into `other` unless the validator would take its name, and no reader
# would take it for one of CorefUD's own.
_FIELD_NAME = regex.compile(r"[a-z]+")
_RESERVED = regex.compile(r"eid|etype|entity|head|.*GRP.*")


def write(documents: Iterable[Document], stream: IO[bytes], notes: Notes) -> None:
    # Readers take the first declaration of fields for the whole file, and it is only complete
    # after the last document. A bracket may omit the fields at its end, so earlier ones stay right.
    fields = list(FIELDS)
    names = _Names()
    adds_nodes = False
    with TemporaryFile() as body:
        for document in documents:
            if zeros := zeros_without_nodes(document):
                adds_nodes = True
                if document.treebank:
                    document = replace(document, treebank=tuple(with_empty_nodes(document, zeros)))
            body.write("\n".join([*_document(document, fields, names, notes), ""]).encode())
        blank = f"{_DECLARATION}\n".encode()
        declaration = f"{_DECLARATION} {'-'.join(map(_escaped, fields))}\n".encode()
        body.seek(0)
        for line in body:
            stream.write(declaration if line == blank else enhanced(line) if adds_nodes else line)


class _Names:
    """Hands out document, sentence and entity ids."""

    def __init__(self) -> None:
        self.unique = UniqueNames()
        self.entities: set[str] = set()
        self.numbered = (f"e{number}" for number in count(1))
        self.last_sentence = ""

    def document(self, document: Document) -> str:
        """Returns a document's id. An imported one is kept, because the scorer compares ids."""
        if not document.treebank:
            return self.unique("_".join(document.name.split()) or "document")
        given = (found[1] for c in document.treebank[0].comments if (found := NEWDOC.match(c)))
        return self.unique(" ".join((next(given, None) or document.name).split()) or "document")

    def entity(self, preferred: str) -> str:
        while preferred in self.entities or not _PLAIN_ID.fullmatch(preferred):
            preferred = next(self.numbered)
        self.entities.add(preferred)
        return preferred

    def identified(self, comments: tuple[str, ...], spare: str) -> list[str]:
        """Gives a sentence an id unlike the last one's, because udapi would join the two."""
        given = next((found[1] for c in comments if (found := _SENTENCE_ID.fullmatch(c))), "")
        if given and given != self.last_sentence:
            self.last_sentence = given
            return list(comments)
        self.last_sentence = spare
        return [*(c for c in comments if not _SENTENCE_ID.fullmatch(c)), f"sent_id = {spare}"]


def _document(document: Document, fields: list[str], names: _Names, notes: Notes) -> Iterator[str]:
    name = names.document(document)
    blocks = document.treebank or blocks_for(document, name, notes)
    placed = place(document, nodes_of(blocks), notes)
    for key in dict.fromkeys(key for item in placed for key in item.mention.fields):
        declarable = document.treebank or _FIELD_NAME.fullmatch(key)
        if declarable and key not in fields and not _RESERVED.fullmatch(key):
            fields.append(key)
    annotation = document.annotation
    if len(placed) < len(annotation.mentions):
        annotation = annotation.with_mentions(item.mention for item in placed)
    if IDENTITY not in fields and any(entity.character for entity in annotation.entities):
        fields.append(IDENTITY)
    _note_identities(annotation, document.name, notes)
    names.entities |= strangers(document)
    # Comments and other columns of an imported file may speak of its entities by their ids.
    eids = {
        key: names.entity(key if document.treebank else "")
        for key in dict.fromkeys(item.mention.entity for item in placed)
    }
    misc = _coreference(placed, annotation, eids, fields)
    starting = defaultdict(set)
    for item in placed:
        for part in item.parts:
            starting[part[0]].add(item.mention.entity)

    yield f"# newdoc id = {name}"
    yield _DECLARATION
    if name != document.name and document.name.strip():
        yield _one_line(f"# {TITLE} = {document.name}")
    language = {"language": document.language} if document.language else {}
    for key, value in (document.metadata | language).items():
        yield _one_line(f"# {META}{'_'.join(key.split())} = {value}")
    node = count()
    for number, block in enumerate(with_roles(blocks, document, eids, notes), start=1):
        comments = names.identified(block.comments, sentence_id(name, number))
        yield from (_one_line(f"# {c}") for c in comments if not NEWDOC.match(c))
        is_flat = lacks_tree(block, document.name, notes)
        for row in block.rows:
            at = next(node) if row.span else -1
            if row.misc not in _PLAIN_MISC:
                row = _with_bridges(row, eids, starting[at], document.name, notes)
            yield _line(row, misc.get(at, []), is_flat=is_flat)
        yield ""


def _note_identities(annotation: Annotation, name: str, notes: Notes) -> None:
    for mention in annotation.mentions:
        character = annotation.entity[mention.entity].character
        if character and (given := mention.fields.get(IDENTITY, character)) != character:
            what = gettext("An imported identity was replaced with its entity’s character")
            notes.add(what, in_document(given, name))


def _coreference(
    placed: list[Placed], annotation: Annotation, eids: dict[str, str], fields: list[str]
) -> dict[int, list[str]]:
    """Returns the MISC items that each node gains."""
    parts = []
    for item in placed:
        for number, part in enumerate(item.parts, start=1):
            suffix = f"[{number}/{len(item.parts)}]" if len(item.parts) > 1 else ""
            label = eids[item.mention.entity] + suffix
            parts.append((part, label, _opening(item, label, annotation, fields)))

    # Longer mentions open first and close last.
    opening: dict[int, str] = defaultdict(str)
    single: dict[int, str] = defaultdict(str)
    closing: dict[int, str] = defaultdict(str)
    for part, label, bracket in sorted(parts, key=lambda item: (item[0].start, -item[0].stop)):
        if len(part) == 1:
            single[part[0]] += f"{bracket})"
        else:
            opening[part[0]] += bracket
            closing[part[-1]] = f"{label}){closing[part[-1]]}"
    misc = {}
    for node in opening.keys() | single.keys() | closing.keys():
        # "(e2e1)" could not be read back, so closing brackets go first where any open.
        order = (closing, opening, single) if opening[node] else (single, closing)
        misc[node] = ["Entity=" + "".join(brackets[node] for brackets in order)]

    first_node = {item.mention.entity: item.parts[0][0] for item in reversed(placed)}
    links = defaultdict(list)
    for key, eid in eids.items():
        for member in annotation.entity[key].members:
            if member in eids:
                links[first_node[key]].append(f"{eids[member]}<{eid}")
    for node, listed in links.items():
        misc[node].append("SplitAnte=" + ",".join(listed))
    return misc


def _opening(item: Placed, label: str, annotation: Annotation, fields: list[str]) -> str:
    mention = item.mention
    entity = annotation.entity[mention.entity]
    undeclared = (
        ":".join(part.replace(",", "%2C") for part in (key.replace(":", "_"), value))
        for key, value in mention.fields.items()
        if key not in fields or _RESERVED.fullmatch(key)
    )
    canonical = CANONICAL if entity.canonical == mention.id else None
    details = items_of(details_of(mention, annotation))
    other = [mention.fields.get("other"), *undeclared, *details, canonical]
    values = mention.fields | {
        IDENTITY: entity.character or mention.fields.get(IDENTITY, ""),
        "eid": label,
        "etype": ETYPES.get(entity.type or "", entity.type or "").replace("%", "%25"),
        "head": str(item.head),
        "other": ",".join(filter(None, other)),
    }
    return "(" + "-".join(_escaped(values.get(key, "")) for key in fields).rstrip("-")


def _with_bridges(
    row: Row, eids: dict[str, str], starting: set[str], name: str, notes: Notes
) -> Row:
    """Keeps a row's imported bridging links, where their mention is among those `starting`."""
    misc = []
    for item in row.misc:
        if item.startswith("Bridge="):
            kept = []
            for link in item.removeprefix("Bridge=").split(","):
                pair, colon, relation = link.partition(":")
                antecedent, _, anaphor = pair.partition("<")
                if antecedent in eids and anaphor in starting:
                    kept.append(f"{eids[antecedent]}<{eids[anaphor]}{colon}{relation}")
                else:
                    what = gettext(
                        "A bridging link was left out, as its mention or its antecedent is gone"
                    )
                    notes.add(what, in_document(link, name))
            item = "Bridge=" + ",".join(kept) if kept else ""
        misc.append(item)
    return replace(row, misc=tuple(filter(None, misc)))


def _line(row: Row, gained: list[str], *, is_flat: bool) -> str:
    misc = list(row.misc)
    for item in gained:
        misc.insert(next((n for n, old in enumerate(misc) if old > item), len(misc)), item)
    tree = in_flat_tree(row.id) if is_flat and row.is_word else (row.head, row.deprel)
    first = (row.id, row.form, row.lemma, row.upos, row.xpos, row.feats)
    columns = (*first, *tree, row.deps, "|".join(misc) or "_")
    # No tab or line break is printable, and nearly every row has none.
    return "\t".join(columns if "".join(columns).isprintable() else map(_one_line, columns))


def _escaped(value: str) -> str:
    return _SPECIAL.sub(lambda found: quote(found[0]).replace("-", "%2D"), value)


def _one_line(value: str) -> str:
    return " ".join(value.replace("\t", " ").splitlines())
