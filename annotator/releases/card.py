"""Builds the data card: what a release holds, how it was made, and on what terms it is given."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime

from annotator.characters import table
from annotator.releases.citations import split_description
from annotator.releases.contents import Counts, Entry, total
from annotator.releases.markdown import Section, Table, counted
from annotator.releases.models import ReleaseRun, Split
from annotator.releases.scheme import Uses, about_mentions, sections_of
from coref.formats import FORMATS
from coref.languages import language_for

_UNSTATED = "not stated"
_KINDS = {"name": "Names", "generic": "Generic noun phrases", "pronoun": "Pronouns"}
_METHODS = {
    "verified": "Cross-verification: one person tagged it, and another checked every mention",
    "adjudicated": "Independent annotation: two or more tagged it, and their differences were "
    "adjudicated",
    "imported": "Imported, and taken as gold without a check in Paatra",
    "unverified": "Unverified: approved by the person who tagged or changed it, with no check",
}


def data_card(
    run: ReleaseRun,
    entries: Sequence[Entry],
    uses: Uses,
    cast: table.Table,
    *,
    quality: Sequence[Section],
    notes: Mapping[str, list[str]],
    made_at: datetime,
) -> list[Section]:
    described, bibtex = split_description(run.description)
    return [
        _opening(run, entries, described, made_at),
        *([Section("Citation", bibtex=bibtex)] if bibtex else []),
        _size(run, entries),
        _mentions(run, entries, uses),
        *sections_of(uses, run.project.scheme, cast),
        _workflow(run, entries),
        *quality,
        _licence(run, entries),
        _files(notes),
        _documents(entries),
    ]


def _opening(
    run: ReleaseRun, entries: Sequence[Entry], described: list[str], made_at: datetime
) -> Section:
    counts = total(entries)
    language = language_for(run.project.language).name("en")
    summary = (
        f"Gold coreference annotation of {counted(counts['documents'], 'document')} "
        f"({language}), with {counted(counts['mentions'], 'mention')} of "
        f"{counted(counts['entities'], 'entity', 'entities')}. "
        f"Released with Paatra on {made_at:%Y-%m-%d}."
    )
    return Section(f"{run.project.name}, version {run.version}", [summary, *described])


def _size(run: ReleaseRun, entries: Sequence[Entry]) -> Section:
    shares = ", ".join(f"{share}% {split}" for split, share in run.shares.items())
    method = (
        f"The splits aim at {shares}, by documents, within each genre, with seed {run.seed}. "
        "A document that was in an earlier release is in the same split as it was then. "
        "Copies and excerpts of a text are in one split, and count as one document in the aim. "
        "Words leave out punctuation. A singleton is an entity with one mention."
    )
    by_split = _grouped(entries, lambda entry: entry.split)
    tables = [
        _counts_of(
            "Split", {split: by_split[split] for split in Split.values} | {"all": list(entries)}
        )
    ]
    if any(entry.genre for entry in entries):
        by_genre = _grouped(entries, lambda entry: entry.genre or _UNSTATED)
        rows = [
            [genre, *(f"{sum(e.split == split for e in group):,}" for split in Split.values)]
            for genre, group in sorted(by_genre.items())
        ]
        tables.append(_counts_of("Genre", dict(sorted(by_genre.items()))))
        tables.append(Table(["Documents by genre", *Split.values], rows))
    return Section("Size and splits", [method], tables)


def _mentions(run: ReleaseRun, entries: Sequence[Entry], uses: Uses) -> Section:
    types, kinds = Counter[str](), Counter[str]()
    for entry in entries:
        types.update(entry.types)
        kinds.update(entry.kinds)
    by_type = [[name or "No type", f"{number:,}"] for name, number in types.most_common()]
    by_kind = [[label, f"{kinds[kind]:,}"] for kind, label in _KINDS.items()]
    return Section(
        "Mentions",
        [
            "A mention’s kind is guessed from its words, unless a person or a file gave it.",
            *about_mentions(uses, run.project.scheme, list(types)),
        ],
        [Table(["Type", "Mentions"], by_type), Table(["Kind", "Mentions"], by_kind)],
    )


def _workflow(run: ReleaseRun, entries: Sequence[Entry]) -> Section:
    people = sorted({person for entry in entries for person in entry.people})
    credit = f"Annotated or approved by {', '.join(people)}."
    if run.pseudonyms:
        credit += " These are pseudonyms, and are the same in each release of this corpus."
    methods = Counter(entry.metadata["status"] for entry in entries)
    rows = [[_METHODS[method], f"{number:,}"] for method, number in methods.most_common()]
    said = [credit]
    if corrected := sum("corrected_at" in entry.metadata for entry in entries):
        said.append(
            f"The text of {counted(corrected, 'document')} was corrected after approval, and the "
            "gold followed it."
        )
    return Section("Workflow", said, [Table(["How it became gold", "Documents"], rows)])


def _licence(run: ReleaseRun, entries: Sequence[Entry]) -> Section:
    licences = Counter(entry.metadata.get("licence", _UNSTATED) for entry in entries)
    rows = [[licence, f"{number:,}"] for licence, number in licences.most_common()]
    tables = [Table(["Licence of the text", "Documents"], rows)]
    keys = ("source", "revision", "licence")
    if revised := [entry for entry in entries if "revision" in entry.metadata]:
        rows = [[e.name, *(e.metadata.get(key, _UNSTATED) for key in keys)] for e in revised]
        tables.append(Table(["Document", *map(str.capitalize, keys)], rows, labels=4))
    return Section(
        "Licence",
        [
            f"This release: {run.licence}",
            "The texts keep their own licences. release.json has each one’s source.",
        ],
        tables,
    )


def _files(notes: Mapping[str, list[str]]) -> Section:
    layout = (
        "Each format has a folder, with a file or a folder for each split that has documents. "
        "release.json describes the release for programs. To check the files, run "
        "“sha256sum -c SHA256SUMS”."
    )
    loading = (
        "In Python, datasets.load_dataset reads this folder, with a row for each document from the "
        "files in data. It calls dev “validation”. A cluster lists an entity’s mentions by their "
        "first and last words, counted from 0 in the document. A mention’s spans count characters "
        "of the text, and exclude their ends. Mentions and entities name each other by index."
    )
    rows = [
        [FORMATS[name].title, line]
        for name, lines in notes.items()
        for line in lines or ["Nothing."]
    ]
    return Section(
        "Files", [layout, loading], [Table(["Format", "Dropped or changed"], rows, labels=2)]
    )


def _documents(entries: Sequence[Entry]) -> Section:
    columns = ("sentences", "words", "mentions", "entities")
    rows = [[entry.name, entry.split, *_figures(entry.counts, columns)] for entry in entries]
    head = ["Document", "Split", *map(str.capitalize, columns)]
    return Section("Documents", tables=[Table(head, rows, labels=2)])


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], str]) -> dict[str, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _counts_of(label: str, groups: Mapping[str, list[Entry]]) -> Table:
    columns = list(Counts.__annotations__)
    rows = [[name, *_figures(total(group), columns)] for name, group in groups.items()]
    return Table([label, *map(str.capitalize, columns)], rows)


def _figures(counts: Mapping[str, object], columns: Iterable[str]) -> list[str]:
    return [f"{counts[column]:,}" for column in columns]
