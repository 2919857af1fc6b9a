"""What lets `datasets.load_dataset` read a release: a table for each split, and a header."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml

from annotator.releases.citations import split_description
from annotator.releases.contents import Entry
from annotator.releases.models import ReleaseRun
from coref.document import Document
from coref.formats.io.releases import TABLES
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.languages.names import entity_name
from coref.text import wording

_SPLITS = {"train": "train", "dev": "validation", "test": "test"}
_DESCRIPTION = ("genre", "source", "licence", "status", "work")
_ATTRIBUTES = [{"name": "string", "value": "string"}]
# Each column's type is declared, as one split's values may be too few to show it.
_COLUMNS: dict[str, Any] = {
    "name": "string",
    "language": "string",
    **dict.fromkeys(_DESCRIPTION, "string"),
    "position": "int32",
    "text": "string",
    "sentences": [["string"]],
    "clusters": [[["int32"]]],
    "mentions": [
        {
            "text": "string",
            "spans": [["int32"]],
            "kind": "string",
            "entity": "int32",
            "attributes": _ATTRIBUTES,
            "unsure": "bool",
        }
    ],
    "entities": [
        {
            "name": "string",
            "type": "string",
            "canonical": "int32",
            "members": ["int32"],
            "attributes": _ATTRIBUTES,
            "character": "string",
        }
    ],
    "speeches": [{"spans": [["int32"]], "speaker": "int32", "addressee": "int32"}],
}
_POSITION = re.compile(r"[0-9]{1,9}")
_LICENCES = re.compile(
    r"cc0-1\.0|cc-by-(?:(?:sa|nc|nd|nc-sa|nc-nd)-)?4\.0|cc-by-(?:(?:sa|nc|nc-sa|nc-nd)-)?3\.0"
    r"|mit|apache-2\.0|odbl|odc-by|pddl"
)


def path_of(split: str) -> str:
    return f"{TABLES}/{split}.jsonl"


def row_of(document: Document) -> str:
    """Returns a document's line. Mentions and entities name each other by their indices."""
    text, annotation, language = document.text, document.annotation, language_for(document.language)
    mentions = {mention.id: index for index, mention in enumerate(annotation.mentions)}
    entities = {entity.id: index for index, entity in enumerate(annotation.entities)}
    clusters = []
    for key in entities:
        words = ([i for s in m.spans for i in text.tokens_in(s)] for m in annotation.chains[key])
        clusters.append([[indices[0], indices[-1]] for indices in words if indices])
    position = document.metadata.get("position", "")
    row = {
        "name": document.name,
        "language": document.language,
        **{key: document.metadata.get(key, "") for key in _DESCRIPTION},
        "position": int(position) if _POSITION.fullmatch(position) else None,
        "text": text.content,
        "sentences": [text.words[tokens.start : tokens.stop] for tokens in text.sentence_tokens],
        "clusters": clusters,
        "mentions": [
            {
                "text": wording(text.content, mention.spans),
                "spans": mention.spans,
                "kind": kind_of(mention, text.content, language),
                "entity": entities[mention.entity],
                "attributes": _listed(mention.attributes),
                "unsure": mention.unsure,
            }
            for mention in annotation.mentions
        ],
        "entities": [
            {
                "name": entity_name(annotation, entity.id, text.content, language),
                "type": entity.type or "",
                "canonical": mentions[entity.canonical],
                "members": [entities[member] for member in entity.members],
                "attributes": _listed(entity.attributes),
                "character": entity.character or "",
            }
            for entity in annotation.entities
        ],
        "speeches": [
            {
                "spans": speech.spans,
                "speaker": entities.get(speech.speaker or ""),
                "addressee": entities.get(speech.addressee or ""),
            }
            for speech in annotation.speeches
        ],
    }
    return json.dumps(row, ensure_ascii=False) + "\n"


def _listed(attributes: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in attributes.items()]


def header(run: ReleaseRun, entries: Sequence[Entry]) -> str:
    """Returns the YAML that starts the card."""
    present = {entry.split for entry in entries}
    files = [{"split": name, "path": path_of(s)} for s, name in _SPLITS.items() if s in present]
    _, citations = split_description(run.description)
    values = {
        "pretty_name": " ".join(run.project.name.split()),
        "language": [run.project.language],
        **_licence(run.licence),
        "task_categories": ["token-classification"],
        "task_ids": ["coreference-resolution"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": _features(_COLUMNS)}
        | ({"citation": "\n\n".join(citations)} if citations else {}),
    }
    dumped = yaml.dump(values, Dumper=_Dumper, allow_unicode=True, sort_keys=False)
    # A viewer that does not know the header takes it for Markdown, and would find tags in it.
    return "---\n" + dumped.replace("<", r"\x3C") + "---\n\n"


class _Dumper(yaml.SafeDumper):
    """Puts a string with `<` in double quotes, where it can be escaped."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if "<" in value else style)


def _licence(typed: str) -> dict[str, str]:
    """Names the licence as the Hub does, if it is one that the Hub lists."""
    name = re.sub(r"[\s_-]+", "-", typed.strip().lower())
    name = "cc0-1.0" if name == "cc0" else name
    return {"license": name if _LICENCES.fullmatch(name) else "other"}


def _features(columns: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {"name": name, **({"dtype": kind} if isinstance(kind, str) else _inside(kind))}
        for name, kind in columns.items()
    ]


def _inside(kind: Any) -> Any:
    if isinstance(kind, list):
        return {"list": _inside(kind[0])}
    return _features(kind) if isinstance(kind, dict) else kind
