"""Reads each record of a doccano file as a document."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from coref.document import Document
from coref.formats.conversion.records import validated
from coref.formats.conversion.regions import (
    Arrow,
    Labelled,
    Region,
    described,
    document_of,
    has_words,
)
from coref.formats.io.source import Source
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span
from coref.translation import gettext


class _Span(BaseModel):
    """A span. The second names are those of Label Studio's short export, which is alike."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    id: int | str | None = None
    start: int = Field(validation_alias=AliasChoices("start_offset", "start"))
    end: int = Field(validation_alias=AliasChoices("end_offset", "end"))
    label: str | int | list[str] = Field([], validation_alias=AliasChoices("label", "labels"))
    text: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, given: Any) -> Any:
        names = ("start", "end", "label", "text")
        return dict(zip(names, given, strict=False)) if isinstance(given, list) else given


class _Relation(BaseModel):
    model_config = ConfigDict(defer_build=True)

    from_id: int | str
    to_id: int | str
    type: str | int | None = None


class _Record(BaseModel):
    """A text. A label with no offsets is a class of the whole text."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    id: int | str | None = None
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    entities: list[_Span] = []
    annotations: list[_Span] = []
    label: list[_Span | str] | str = Field([], validation_alias=AliasChoices("label", "labels"))
    relations: list[_Relation] = []


def read(source: Source, notes: Notes) -> list[Document]:
    records = validated(source.text(), _Record)
    documents = []
    for line, record in records:
        if has_words(record.text, line, notes):
            number = line if record.id is None else record.id
            name = f"{source.name}-{number}" if len(records) > 1 else source.name
            name, metadata = described(record.model_extra or {}, name, notes)
            arrows = [
                Arrow(str(one.from_id), str(one.to_id), [] if one.type is None else [str(one.type)])
                for one in record.relations
            ]
            work = Labelled(line, record.text, _regions(record, line, notes), arrows)
            document = document_of(work, name, source.language, notes, utf16=True)
            documents.append(replace(document, metadata=metadata))
    return documents


def _regions(record: _Record, line: int, notes: Notes) -> dict[Hashable, Region]:
    regions: dict[Hashable, Region] = {}
    labels = [record.label] if isinstance(record.label, str) else record.label
    given: list[_Span | str] = [*record.entities, *record.annotations, *labels]
    for index, span in enumerate(given):
        if isinstance(span, str):
            notes.add(gettext("A label of a whole text was left out"), quoted(span))
            continue
        key = index if span.id is None else str(span.id)
        if key in regions:
            what = gettext("A span was left out, as its id is used twice")
            notes.add(what, on_line(line, str(key)))
            continue
        attributes = {k: str(v) for k, v in (span.model_extra or {}).items() if v not in (None, "")}
        if isinstance(span.label, int):  # early versions export the label's id, and not its name
            attributes["label"] = str(span.label)
        names = [span.label] if isinstance(span.label, str) else span.label
        names = [] if isinstance(names, int) else names
        regions[key] = Region(Span(span.start, span.end), span.text, names, attributes)
    return regions
