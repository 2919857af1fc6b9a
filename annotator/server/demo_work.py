"""Creates the demo's finished work: three gold chapters with one cast, and their speech.

In its files, `{speaker>addressee}` follows each quotation.
"""

from dataclasses import replace

import regex

from annotator.accounts.models import Project, User
from annotator.characters.works import arrange
from annotator.corpus.services import store_document
from annotator.curation.approval import declare
from annotator.layers.models import Layer, Operation
from annotator.layers.services import create_filled
from annotator.locations import ASSETS
from annotator.schemes.attributes import define
from coref.annotation import Speech
from coref.document import Document
from coref.formats.inline import parse
from coref.text import Span

_ROLES = regex.compile(r"\{(\w+)>(\w+)\}")
_QUOTATION = regex.compile("“.*?”")
# रामघाट is left out, so that the reviewer has a likely match to decide.
_NAMES = {
    "gauri": "गौरी",
    "imran": "इमरान",
    "hari": "हरिप्रसाद",
    "bhola": "भोला",
    "jamuna": "जमुना काकी",
    "munni": "मुन्नी",
    "village": "सोनपुर",
    "school": "स्कूल",
}
_AGES = {
    **dict.fromkeys(("gauri", "imran", "munni"), "child"),
    **dict.fromkeys(("hari", "bhola", "jamuna", "watchman", "smith"), "adult"),
}


def create(project: Project, manager: User, source: str) -> None:
    by = {"project": project, "user": manager}
    define(**by, name="age", of="entity", form="choice", choices=("child", "adult"))  # type: ignore[arg-type]
    files = sorted((ASSETS / "fixtures" / "demo" / "the-bell").glob("*.txt"))
    chapters = [_chapter(file.read_text(encoding="utf-8"), source) for file in files]
    revisions = [store_document(project=project, user=manager, value=one) for one in chapters]
    documents = [revision.document_id for revision in revisions]
    arrange(project=project, user=manager, title="पीतल की घंटी", documents=documents)
    for chapter, revision in zip(chapters, revisions, strict=True):
        revision.document.refresh_from_db()
        layer = create_filled(
            revision=revision,
            user=manager,
            kind=Layer.Kind.IMPORTED,
            annotation=chapter.annotation,
            origin=Operation.Origin.IMPORT,
        )
        declare(layer=layer, user=manager)


def _chapter(marked: str, source: str) -> Document:
    value = parse(_ROLES.sub("", marked), marked.partition("\n")[0], "hi")
    quoted = zip(_QUOTATION.finditer(value.text.content), _ROLES.findall(marked), strict=True)
    speeches = [
        Speech(f"s{number}", (Span(*quotation.span()),), *roles)
        for number, (quotation, roles) in enumerate(quoted, start=1)
    ]
    entities = [
        replace(
            entity,
            name=_NAMES.get(entity.id),
            character=f"{_NAMES[entity.id]}#demo" if entity.id in _NAMES else None,
            attributes={"age": _AGES[entity.id]} if entity.id in _AGES else {},
        )
        for entity in value.annotation.entities
    ]
    value.metadata.update(source=f"{source}. The gold is model-labelled.", genre="story")
    return replace(value, annotation=value.annotation.updated(entities=entities, speeches=speeches))
