"""Says what an import added, refused and changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from annotator.corpus.models import Document
from coref.formats.notes import Case, Notes, by_file


@dataclass(frozen=True)
class Step:
    """Holds what became of one item. A document with no layer and nothing `new` was there.

    `document`, `layer` and a chapter's `work` are ids. `characters` is for rows of a cast table.
    """

    file: int
    path: str
    document: int | None = None
    new: bool = False
    layer: int | None = None
    whose: str = ""
    mentions: int = 0
    entities: int = 0
    suggested: bool = False
    work: int | None = None
    characters: int | None = None
    problem: str = ""
    file_notes: list[str] = field(default_factory=list)
    notes: list[Case] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """Holds an import's result. `problems` name what was refused, and `notes` what was changed."""

    steps: Sequence[Step]
    problems: list[str]
    notes: list[str]

    @property
    def outcomes(self) -> list[Step]:
        return [step for step in self.steps if step.document]

    @property
    def documents(self) -> list[Document]:
        return list(documents_of(self.outcomes).values())

    @property
    def is_refusal(self) -> bool:
        return all(step.document is None and step.characters is None for step in self.steps)

    @property
    def totals(self) -> dict[str, int]:
        """Counts what was added."""
        return {
            "documents": sum(step.new for step in self.steps),
            "layers": sum(step.layer is not None for step in self.steps),
            "suggested": sum(step.suggested for step in self.steps),
            "mentions": sum(step.mentions for step in self.steps),
            "entities": sum(step.entities for step in self.steps),
            "characters": sum(step.characters or 0 for step in self.steps),
        }


def report_of(steps: Sequence[Step], closing: Sequence[str], *, whole: bool = True) -> Report:
    """`closing` are the notes on the import as a whole."""
    notes = Notes(case for step in steps for case in step.notes)
    report = Report(
        steps,
        list(dict.fromkeys(step.problem for step in steps if step.problem)),
        [*by_file((step.path, step.file_notes) for step in steps), *notes.lines(), *closing],
    )
    if whole and report.is_refusal and not report.problems:
        report.problems.append(_("There is nothing to import. Choose a file, or paste a text."))
    return report


def documents_of(steps: Sequence[Step]) -> dict[int, Document]:
    """Gives the steps' documents by their ids, in order."""
    ids = list(dict.fromkeys(step.document for step in steps if step.document))
    found = Document.objects.in_bulk(ids)
    return {pk: found[pk] for pk in ids}
