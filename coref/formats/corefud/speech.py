"""Direct speech as a sentence's comments: `# speaker = e1` and `# addressee = e2`.

A comment that names no entity, as GUM's do, is kept as a comment.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coref.annotation import Speech
from coref.annotation.speech import sentence_span
from coref.document import Document
from coref.formats.conversion.speech import speech_by_stretch
from coref.formats.notes import Notes
from coref.text import Span
from coref.text.treebank import ROLE, Block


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


def with_roles(
    blocks: Sequence[Block], document: Document, eids: Mapping[str, str], notes: Notes
) -> list[Block]:
    """Puts the roles in the comments, before a sentence's text, in place of any that it had."""
    if not document.annotation.speeches:
        return list(blocks)
    words = ([row.span for row in block.rows if row.is_word and row.span] for block in blocks)
    stretches = [Span(own[0].start, own[-1].end) for own in words]
    written = list(blocks)
    for number, speech in speech_by_stretch(document, stretches, notes).items():
        given = {role: eids.get(getattr(speech, role)) for role in Speech.entity_fields}
        kept = [
            c for c in blocks[number].comments if not ((r := ROLE.fullmatch(c)) and given[r[1]])
        ]
        at = next((n for n, comment in enumerate(kept) if comment.startswith("text")), len(kept))
        kept[at:at] = [f"{role} = {eid}" for role, eid in given.items() if eid]
        written[number] = replace(blocks[number], comments=tuple(kept))
    return written
