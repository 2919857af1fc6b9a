"""Keeps the last few adjudications compared, so that an answer need not load their layers."""

from datetime import datetime
from functools import lru_cache

from annotator.corpus.models import TextRevision
from annotator.corrections.layers import annotation_at
from annotator.curation.models import Adjudication
from coref.adjudication import Merger, Outcome
from coref.annotation.scheme import Scheme
from coref.languages import language_for

# The key of the option that was chosen, by that of its question.
Answers = dict[str, str]


class Merging:
    """The layers of an adjudication, as compared on one revision. Requests share it."""

    def __init__(self, adjudication: Adjudication, revision: int, scheme: Scheme) -> None:
        revisions = TextRevision.objects.select_related("document__project")
        self.revision = revisions.defer("sentences", "treebank", "normalized").get(pk=revision)
        annotations = [annotation_at(source, revision, scheme) for source in adjudication.sources]
        language = language_for(adjudication.document.project.language)
        self._merger, self._scheme = Merger(annotations, self.revision.content, language), scheme
        self._last: tuple[Answers | None, dict[str, list[str]]] = None, {}

    def outcome(self, answers: Answers) -> Outcome:
        outcome = self._merger.outcome(answers, self._scheme)
        self._last = answers, _options(outcome)
        return outcome

    def open_options(self, answers: Answers) -> dict[str, list[str]]:
        """Gives the keys of each open question's options, which were usually just shown."""
        last, options = self._last
        return options if last == answers else _options(self.outcome(answers))


def _options(outcome: Outcome) -> dict[str, list[str]]:
    return {question.key: [one.key for one in question.options] for question in outcome.open}


def merging_of(adjudication: Adjudication) -> Merging:
    document = adjudication.document
    revision = document.revisions.values_list("pk", flat=True).latest("number")
    return _merging(adjudication, adjudication.started_at, revision, document.project.scheme)


# An id may be used again once a backup is restored, so the time is part of the key.
@lru_cache(maxsize=4)
def _merging(
    adjudication: Adjudication, _started: datetime, revision: int, scheme: Scheme
) -> Merging:
    return Merging(adjudication, revision, scheme)
