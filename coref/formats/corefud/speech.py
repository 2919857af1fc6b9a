"""Direct speech as a sentence's comments: `# speaker = e1` and `# addressee = e2`.

A comment that names no entity, as GUM's do, is kept as a comment.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from coref.annotation import Speech
from coref.annotation.speech import sentence_span
from coref.document import Document
from coref.formats.conversion.speech import speech_by_stretch
from coref.formats.notes import Notes, in_document
from coref.text import Span
from coref.text.treebank import ROLE, Block
from coref.translation import gettext


def with_speech(document: Document) -> Document:
    """Takes the roles out of the comments, and marks their sentences as speech."""
    speeches, blocks = [], []
    for number, block in enumerate(document.treebank):
        found = filter(None, map(ROLE.fullmatch, block.comments))
        read = {one[1]: one for one in found if one[2] in document.annotation.entity}
        if read:
            roles = {role: one[2] for role, one in read.items()}
            speeches.append(
                Speech(f"s{number + 1}", (sentence_span(document.text, number),), **roles)
            )
            taken = {one[0] for one in read.values()}
            block = replace(block, comments=tuple(c for c in block.comments if c not in taken))
        blocks.append(block)
    annotation = document.annotation.updated(speeches=speeches)
    return replace(document, annotation=annotation, treebank=tuple(blocks))


def strangers(document: Document) -> set[str]:
    """Gives what the comments name that is no entity, and so must not become an entity's id."""
    found = (ROLE.fullmatch(comment) for block in document.treebank for comment in block.comments)
    return {one[2] for one in found if one} - document.annotation.entity.keys()


def with_roles(
    blocks: Sequence[Block], document: Document, eids: Mapping[str, str], notes: Notes
) -> Iterator[Block]:
    """Puts the roles in the comments, before a sentence's text, in place of any that it had."""
    spoken = _by_block(blocks, document, eids, notes) if document.annotation.speeches else {}
    for number, block in enumerate(blocks):
        given, kept = spoken.get(number, {}), []
        for comment in block.comments:
            found = ROLE.fullmatch(comment)
            if not found or found[1] not in given:
                # A text that was stored with its comments may name entities whose ids change.
                renamed = found and found[2] in eids and f"{found[1]} = {eids[found[2]]}"
                kept.append(renamed or comment)
            elif found[2] not in eids:
                what = gettext(
                    "A comment that names a speaker or addressee gave way to the layer’s"
                )
                notes.add(what, in_document(found[2], document.name))
        at = next((n for n, comment in enumerate(kept) if comment.startswith("text")), len(kept))
        kept[at:at] = [f"{role} = {eid}" for role, eid in given.items()]
        yield replace(block, comments=tuple(kept))


def _by_block(
    blocks: Sequence[Block], document: Document, eids: Mapping[str, str], notes: Notes
) -> dict[int, dict[str, str]]:
    known = []
    for speech in document.annotation.speeches:
        if speech.entity_ids & eids.keys():
            known.append(speech)
        else:
            notes.add(gettext("Speech was left out, as its speaker is not known"), document.name)
    document = replace(document, annotation=replace(document.annotation, speeches=tuple(known)))
    words = ([row.span for row in block.rows if row.is_word and row.span] for block in blocks)
    stretches = [Span(own[0].start, own[-1].end) for own in words]
    return {
        number: {r: eids[key] for r in Speech.entity_fields if (key := getattr(speech, r)) in eids}
        for number, speech in speech_by_stretch(document, stretches, notes).items()
    }
