"""Reads each record of a jsonlines file as a document."""

import json
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from coref.document import Document
from coref.errors import InputError, refuse_nul
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.details import is_detail, take_details
from coref.formats.conversion.labels import entity_type
from coref.formats.conversion.records import records
from coref.formats.conversion.speakers import NOBODY, Turn, turns_of, with_turns
from coref.formats.conversion.words import Words
from coref.formats.io.source import Source
from coref.formats.notes import Notes, on_line, quoted
from coref.languages.segmentation import in_sentences
from coref.translation import gettext, ngettext

_SEPARATORS = ("[CLS]", "[SEP]", "[SPL]", "<s>", "</s>")


class _Record(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    doc_key: str | int | None = Field(
        None, validation_alias=AliasChoices("doc_key", "doc_id", "document_id", "id")
    )
    sentences: list[list[str]] | list[str] = Field(
        validation_alias=AliasChoices("sentences", "tokens")
    )
    clusters: list[list[list[int]]] | None = Field(
        None, validation_alias=AliasChoices("clusters", "mention_clusters")
    )
    predicted_clusters: list[list[list[int]]] | None = None
    subtoken_map: list[int] | None = None
    sentence_map: list[int] | None = None


def read(source: Source, notes: Notes) -> list[Document]:
    documents = []
    for number, line in records(source.text()):
        try:
            refuse_nul(line)
            documents.append(_document(_Record.model_validate_json(line), number, source, notes))
        except ValidationError as error:
            problem = InputError.from_validation(gettext("the document"), error)
            hint = gettext("Each line is one whole document, with “sentences” and “clusters”.")
            raise InputError.at_line(number, f"{problem} {hint}") from None
        except InputError as error:
            raise InputError.at_line(number, str(error)) from None
    return documents


def _document(record: _Record, line: int, source: Source, notes: Notes) -> Document:
    sentences = _sentences(record)
    starts = list(accumulate(map(len, sentences), initial=0))
    word_of: list[int] | range = range(starts[-1])
    if record.subtoken_map is not None:
        sentences, word_of = _whole_words(record, sentences)
        notes.add(gettext("Word pieces were joined into words"))
    words = Words(sentences)
    clusters = record.clusters or record.predicted_clusters or []
    if record.clusters and record.predicted_clusters:
        notes.add(gettext("“clusters” was read, and “predicted_clusters” left out"))
    extra = dict(record.model_extra or {})
    types, language, metadata = _own_keys(extra, len(clusters))
    details = _details(extra, clusters)
    turns = _turns(extra, word_of, words)
    for key, value in extra.items():
        if value and not (key == "speakers" and _is_blank(value)):
            notes.add(gettext("A key that Paatra has no place for was left out"), quoted(key))

    found = []
    for number, cluster in enumerate(clusters):
        for mention, given in zip(cluster, details[number], strict=True):
            first, last = _extent(mention, starts)
            if span := words.span(word_of[first], word_of[last]):
                key, label = f"e{number + 1}", entity_type(types[number])
                found.append(RawMention(line, (span,), key, label, details=take_details(given)))
            else:
                notes.add(
                    gettext("A mention was left out, as it has no words"),
                    on_line(line, str(mention)),
                )
    language = language or source.language
    annotation = assemble(found, words.text.content, language, notes)
    name = source.name if record.doc_key in (None, "") else str(record.doc_key)
    document = Document(name, words.text, annotation, language, metadata)
    return with_turns(document, turns, {str(n): f"e{n + 1}" for n in range(len(clusters))}, notes)


def _sentences(record: _Record) -> list[list[str]]:
    nested = [item for item in record.sentences if isinstance(item, list)]
    flat = [item for item in record.sentences if isinstance(item, str)]
    if any(len(word.split()) > 2 for word in flat):
        raise InputError(gettext("each sentence must be a list of words, not one string."))
    return nested or in_sentences(flat)


def _extent(mention: list[int], starts: list[int]) -> tuple[int, int]:
    if len(mention) == 3 and 0 <= mention[0] < len(starts) - 1:
        first, last = starts[mention[0]] + mention[1], starts[mention[0]] + mention[2] - 1
    elif len(mention) == 2:
        first, last = mention
    else:
        raise InputError(
            gettext("the mention %(mention)s is not [first word, last word].", mention=mention[:9])
        )
    if not 0 <= first <= last < starts[-1]:
        raise InputError(
            ngettext(
                "the mention %(mention)s is not within the document's %(count)s word. "
                "Words count from 0, and a mention includes its last.",
                "the mention %(mention)s is not within the document's %(count)s words. "
                "Words count from 0, and a mention includes its last.",
                starts[-1],
                mention=mention,
                count=starts[-1],
            )
        )
    return first, last


def _whole_words(record: _Record, segments: list[list[str]]) -> tuple[list[list[str]], list[int]]:
    """Returns the sentences of words, and for each piece the index of its word."""
    pieces = [piece for segment in segments for piece in segment]
    owners = record.subtoken_map or []
    sentence_of = record.sentence_map or [n for n, segment in enumerate(segments) for _ in segment]
    if not len(pieces) == len(owners) == len(sentence_of):
        raise InputError(
            gettext("“subtoken_map” and “sentence_map” need one number for each piece.")
        )
    words: list[tuple[int, str]] = []
    word_of: list[int] = []
    for _, group in groupby(range(len(pieces)), owners.__getitem__):
        indices = list(group)
        word_of += [len(words)] * len(indices)
        real = [index for index in indices if pieces[index] not in _SEPARATORS]
        word = "".join(pieces[index].removeprefix("##").lstrip("▁") for index in real)
        words.append((sentence_of[(real or indices)[0]], word))
    return [[word for _, word in group] for _, group in groupby(words, lambda w: w[0])], word_of


def _own_keys(
    extra: dict[str, Any], clusters: int
) -> tuple[list[str | None], str | None, dict[str, str]]:
    """Takes out the keys that Paatra adds, unless another tool means something else by them."""
    types: list[str | None] = [None] * clusters
    language, metadata = None, {}
    given = extra.get("cluster_types")
    if isinstance(given, list) and [isinstance(t, str | None) for t in given] == [True] * clusters:
        types = extra.pop("cluster_types")
    if isinstance(extra.get("language"), str):
        language = extra.pop("language")
    given = extra.get("metadata")
    if isinstance(given, dict) and all(isinstance(value, str) for value in given.values()):
        metadata = extra.pop("metadata")
    return types, language, metadata


def _details(extra: dict[str, Any], clusters: list[list[list[int]]]) -> list[list[dict[str, str]]]:
    """Takes out the details, unless a program has changed the clusters under them."""
    given = extra.get("mention_details")
    shape = [[True] * len(cluster) for cluster in clusters]
    lists = given if isinstance(given, list) else [None]
    if [isinstance(one, list) and list(map(_are_details, one)) for one in lists] == shape:
        return list(extra.pop("mention_details"))
    return [[{} for _ in cluster] for cluster in clusters]


def _are_details(given: Any) -> bool:
    return isinstance(given, dict) and all(
        is_detail(name) and isinstance(value, str) for name, value in given.items()
    )


def _turns(extra: dict[str, Any], word_of: Sequence[int], words: Words) -> list[Turn]:
    """Takes out the speakers and the addressees, if there is one for each word or piece."""
    columns = []
    for key in ("speakers", "addressees"):
        given = extra[key] if isinstance(extra.get(key), list) else []
        flat = [one for item in given for one in (item if isinstance(item, list) else [item])]
        if len(flat) == len(word_of) and all(isinstance(one, str | int | None) for one in flat):
            del extra[key]
            pieces = zip(word_of, flat, strict=True)
            columns.append({at: str(one) for at, one in pieces if one not in (None, *_SEPARATORS)})
        else:
            columns.append({})
    speakers, addressees = columns
    if {*speakers.values(), *addressees.values()} <= {NOBODY}:
        return []
    return turns_of(
        (span, speakers.get(at, NOBODY), addressees.get(at, NOBODY))
        for at in dict.fromkeys(word_of)
        if (span := words.span(at, at))
    )


def _is_blank(speakers: Any) -> bool:
    return not json.dumps(speakers).strip('[]", -_')
