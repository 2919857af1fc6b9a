"""Builds the sections of a data card that say how far its gold can be trusted."""

from annotator.agreement.summary import Summary
from annotator.releases.markdown import Section, Table, counted
from coref.metrics.agreement import FEWEST_FOR_INTERVALS, Figure, Measure, measures


def quality_of(summary: Summary) -> list[Section]:
    return [_agreement(summary), *_verification(summary), _suggestions(summary)]


def _agreement(summary: Summary) -> Section:
    pooled = summary.agreement
    if not pooled.documents:
        return Section("Agreement", ["Undefined: no document was annotated blind by two people."])
    method = (
        f"Between annotators, before adjudication, on the {counted(pooled.documents, 'document')} "
        "that two or more tagged without being able to read each other’s work or the gold, "
        f"{summary.blind_documents:,} of them in a blind round. α and κ are coefficients, and the "
        "other figures are out of 100. Intervals come from resampling the documents, and need at "
        f"least {FEWEST_FOR_INTERVALS}."
    )
    rows = [
        _row(measure, pooled.figures[name]) for name, measure in measures(pooled.figures).items()
    ]
    head = ["Of", "Measure", "Figure", "95% interval"]
    if not any(row[-1] for row in rows):
        head, rows = head[:-1], [row[:-1] for row in rows]
    return Section("Agreement", [method], [Table(head, rows, labels=2)])


def _row(measure: Measure, figure: Figure) -> list[str]:
    value = figure.value
    shown = f"undefined: {figure.undefined}" if value is None else measure.written(value)
    interval = " to ".join(map(measure.written, figure.interval or ()))
    return [measure.group, measure.title, shown, interval]


def _verification(summary: Summary) -> list[Section]:
    verified = summary.verification
    if not verified.documents:
        return []
    share = "" if verified.unchanged_share is None else f" ({verified.unchanged_share:.1%})"
    rates = (
        f"In {counted(verified.documents, 'document')}, verifiers left {verified.unchanged:,} of "
        f"{counted(verified.mentions, 'submitted mention')} unchanged{share}. They settled "
        f"{counted(verified.disputes, 'dispute')}, with "
        f"{counted(verified.hard_cases, 'hard case')} put to the whole team. A verifier sees the "
        "work that they check, so these are not figures of agreement."
    )
    rows = [[change, f"{number:,}"] for change, number in verified.changes.items() if number]
    tables = [Table(["Correction", "Times"], rows)] if rows else []
    return [Section("Verification", [rates], tables)]


def _suggestions(summary: Summary) -> Section:
    share, with_sentence = summary.suggested_share, summary.sentence_share
    if share is None or with_sentence is None:
        return Section("Machine suggestions", ["Undefined: the gold has no links."])
    said = (
        f"{share:.1%} of the gold’s links were suggested by a machine and accepted by a person: "
        f"{share - with_sentence:.1%} accepted singly, and {with_sentence:.1%} confirmed with "
        "their sentence. "
        "The others were typed or imported, and Paatra cannot tell how imported ones were made. "
        "Every mention but the first of its entity counts as one link."
    )
    rows = [[_suggester(name), f"{links:,}"] for name, links in summary.suggesters.items()]
    tables = [Table(["Suggested by", "Links"], rows)] if rows else []
    return Section("Machine suggestions", [said], tables)


def _suggester(name: str) -> str:
    if name == "file":
        return "Another system, in uploaded files"
    model = name.removeprefix("llm: ")
    return f"Paatra’s {name}" if model == name else f"The language model {model}"
