"""Reads each person's work on each task of a Label Studio file as a document."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

import regex
from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.labels import names_chain
from coref.formats.conversion.records import check_documents, validated
from coref.formats.conversion.regions import (
    Arrow,
    Labelled,
    Region,
    described,
    document_of,
    has_words,
)
from coref.formats.io import limits
from coref.formats.io.source import Source
from coref.formats.notes import Notes, on_line, quoted
from coref.text import Span
from coref.translation import gettext

_QUOTES_TO_TRY = 20
_OFFSET = regex.compile(r"([0-9]{1,9})(?:\.0)?")  # a script may have made it a float or a string


class _Model(BaseModel):
    model_config = ConfigDict(defer_build=True, coerce_numbers_to_str=True)


class _Result(_Model):
    id: str | None = None
    type: str = ""
    from_name: str = ""
    to_name: str = ""
    value: dict[str, Any] = {}
    meta: dict[str, Any] | None = None
    from_id: str | None = None
    to_id: str | None = None
    direction: str | None = None
    labels: list[str] | None = None


class _Annotation(_Model):
    result: list[_Result] = []
    was_cancelled: bool | None = None


class _Task(_Model):
    id: str | None = None
    data: dict[str, Any]
    annotations: list[_Annotation] = Field(
        [], validation_alias=AliasChoices("annotations", "completions")
    )
    predictions: list[_Annotation | int] = []  # an export may give only their ids
    drafts: list[Any] = []


def read(source: Source, notes: Notes) -> list[Document]:
    tasks = validated(source.text(), _Task)
    check_documents(sum(len(task.annotations or task.predictions) for _, task in tasks))
    documents = []
    for number, (line, task) in enumerate(tasks, start=1):
        name = f"{source.name}-{task.id or number}" if len(tasks) > 1 else source.name
        works = _works(task, name, notes)
        key = _text_key(task.data, [result for work in works for result in work], line)
        if not has_words(task.data[key], line, notes):
            continue
        limits.check_length(len(task.data[key]) * len(works))
        name, metadata = described({k: v for k, v in task.data.items() if k != key}, name, notes)
        if len(works) > 1:
            notes.add(gettext("Each annotation of a task was read as a document"), name)
        for count, results in enumerate(works, start=1):
            work = Labelled(line, task.data[key], _regions(results, line, notes), _arrows(results))
            title = f"{name} ({count})" if len(works) > 1 else name
            document = document_of(work, title, source.language, notes, utf16=False)
            documents.append(replace(document, metadata=metadata))
    return documents


def _works(task: _Task, name: str, notes: Notes) -> list[list[_Result]]:
    """Returns the results of each submitted annotation or, with none, of each prediction."""
    submitted = [one.result for one in task.annotations if not one.was_cancelled]
    predicted = [one.result for one in task.predictions if isinstance(one, _Annotation)]
    if task.drafts or len(submitted) < len(task.annotations):
        notes.add(gettext("A draft or a skipped annotation was left out"), name)
    if predicted and not submitted:
        notes.add(gettext("A model’s prediction was read, as nobody has annotated the task"), name)
    elif task.predictions:
        notes.add(gettext("A model’s prediction was left out"), name)
    return submitted or predicted or [[]]


def _text_key(data: dict[str, Any], results: list[_Result], line: int) -> str:
    """Finds the text by the words that regions quote, then by its name, and then by its length."""
    quotes = [_quote(result) for result in results if _span(result)][:_QUOTES_TO_TRY]
    named = {"text", *(result.to_name for result in results)}
    texts = {key: text for key, text in data.items() if isinstance(text, str)}
    if not texts:
        raise InputError.at_line(line, gettext("the task’s “data” has no plain text."))
    return max(
        texts, key=lambda k: (sum(quote in texts[k] for quote in quotes), k in named, len(texts[k]))
    )


def _span(result: _Result) -> Span | None:
    """Returns a region's offsets. Those in HTML and in dialogues count in another way."""
    start, end = (_OFFSET.fullmatch(str(result.value.get(key))) for key in ("start", "end"))
    if not (start and end) or "startOffset" in result.value:
        return None
    return Span(int(start[1]), int(end[1]))


def _quote(result: _Result) -> str:
    words = result.value.get("text")
    return words.replace("\\n", "\n") if isinstance(words, str) else ""


def _regions(results: list[_Result], line: int, notes: Notes) -> dict[Hashable, Region]:
    regions: dict[Hashable, Region] = {}
    for index, result in enumerate(results):
        if result.type == "relation":
            continue
        span, key = _span(result), index if result.id is None else result.id
        if span:
            regions.setdefault(key, Region(span))
        if key not in regions or span not in (None, regions[key].span):
            what = gettext("A result was left out, as it is not on a span of plain text")
            notes.add(what, on_line(line, result.from_name or result.type))
            continue
        region = regions[key]
        region.words = region.words or _quote(result)
        values = list(_flat(result.value.get("text" if result.type == "textarea" else result.type)))
        if result.type == "labels" and not names_chain(result.from_name):
            region.labels += values
        elif values:
            region.attributes[result.from_name or result.type] = " ".join(values)
        elif result.type != "labels":
            what = gettext("A key that Paatra has no place for was left out")
            notes.add(what, quoted(result.from_name or result.type))
        if remark := " ".join(_flat((result.meta or {}).get("text"))):
            region.attributes["meta"] = remark
    return regions


def _flat(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _flat(item)
    elif value is not None:
        yield str(value)


def _arrows(results: list[_Result]) -> list[Arrow]:
    return [
        Arrow(one.to_id, one.from_id, one.labels or [])
        if one.direction == "left"
        else Arrow(one.from_id, one.to_id, one.labels or [])
        for one in results
        if one.type == "relation"
    ]
