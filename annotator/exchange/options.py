"""What a person chose for an import, as plain values that a run can store."""

from dataclasses import dataclass, field

from annotator.accounts.models import Project
from annotator.exchange.destinations import Destination, destination_in
from coref.corrections.artifacts import Sort


@dataclass(frozen=True)
class Options:
    described: dict[str, str] = field(default_factory=dict)
    clean: tuple[Sort, ...] = ()
    chapters: bool = False
    annotator: str = ""
    gold: bool = False
    document: int | None = None
    separate: bool = False
    suggestions: bool = False

    def destination(self, project: Project) -> Destination:
        return destination_in(
            project,
            annotator=self.annotator,
            gold=self.gold,
            document=self.document,
            separate=self.separate,
            suggestions=self.suggestions,
        )
