"""Gives a corpus's statistics and its agreement as tables."""

from collections.abc import Mapping

from annotator.agreement.summary import Summary
from annotator.exploring.access import Scope
from annotator.exploring.models import Outline
from coref.exploring import statistics
from coref.exploring.tables import Cell, Rounded, Table, ratio
from coref.metrics.agreement import MEASURES, Figure, Measure, measures

AGREEMENT_TABLES = ("measures", "pairs", "documents", "suggestions", "verification")
_LEADING = {"mentions": "Mention F1", "shared_conll": "CoNLL, shared mentions", "conll": "CoNLL"}


def statistics_of(scope: Scope) -> list[Table]:
    outlines = Outline.objects.filter(document__in=scope.documents.values("pk")).order_by("pk")
    return statistics.tables(outlines.values_list("counts", flat=True), scope.project.scheme)


def agreement_table(summary: Summary, name: str) -> Table:
    """Gives one of the `AGREEMENT_TABLES`. They are only ever exported, and so in English."""
    makers = (_measures, _pairs, _documents, _suggestions, _verification)
    return dict(zip(AGREEMENT_TABLES, makers, strict=True))[name](summary)


def _written(measure: Measure, value: float | None) -> Rounded | None:
    if value is None:
        return None
    return Rounded(value, 2) if measure.chance_corrected else Rounded(100 * value)


def _leading(figures: Mapping[str, Figure]) -> list[Cell]:
    return [_written(MEASURES[name], figures[name].value) for name in _LEADING]


def _measures(summary: Summary) -> Table:
    figures = summary.agreement.figures
    rows = [
        (
            measure.group,
            measure.title,
            *(_written(measure, value) for value in (one.value, *(one.interval or (None, None)))),
        )
        for name, measure in measures(figures).items()
        for one in [figures[name]]
    ]
    title = f"Independent agreement (documents: {summary.agreement.documents})"
    return Table("measures", title, ("Of", "Measure", "Value", "95% low", "95% high"), rows)


def _pairs(summary: Summary) -> Table:
    rows = [(*p, one.documents, *_leading(one.figures)) for p, one in sorted(summary.pairs.items())]
    columns = ("Annotator", "Annotator 2", "Documents", *_LEADING.values())
    return Table("pairs", "Agreement by pair", columns, rows)


def _documents(summary: Summary) -> Table:
    rows = [
        (row.title, row.annotators, *(_written(MEASURES[n], row.figures[n]) for n in _LEADING))
        for row in summary.compared
    ]
    columns = ("Document", "Annotators", *_LEADING.values())
    return Table("documents", "Agreement by document", columns, rows)


def _suggestions(summary: Summary) -> Table:
    both = [summary.conditions[name] for name in ("assisted", "unassisted")]
    rows: list[tuple[Cell, ...]] = [("Submitted layers", *(one.layers for one in both))]
    for origin in ("typed", "accepted_singly", "confirmed_with_sentence"):
        title, links = f"Links {origin.replace('_', ' ')}", [getattr(one, origin) for one in both]
        rows.append((title, *(one.made for one in links)))
        shares = (ratio(100 * one.overturned, one.checked) for one in links)
        rows.append((f"{title}, % overturned", *shares))
    rows.append(("Documents compared", *(one.agreement.documents for one in both)))
    rows += zip(_LEADING.values(), *(_leading(one.agreement.figures) for one in both), strict=True)
    columns = ("Measure", "With suggestions", "Without")
    return Table("suggestions", "With and without suggestions", columns, rows)


def _verification(summary: Summary) -> Table:
    rates = summary.verification
    rows: list[tuple[Cell, ...]] = [
        ("Verified documents", rates.documents),
        ("Mentions", rates.mentions),
        ("% left unchanged", ratio(100 * rates.unchanged, rates.mentions)),
        *((f"Fixes: {change}", count) for change, count in rates.changes.items()),
        ("Disputes settled", rates.disputes),
        ("Put to the team", rates.hard_cases),
    ]
    title = "Verification rates, which are not agreement"
    return Table("verification", title, ("Measure", "Value"), rows)
