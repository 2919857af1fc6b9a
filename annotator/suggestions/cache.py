"""Keeps the texts that a worker has prepared, so that a run after an edit is quick."""

import logging
from collections import OrderedDict
from typing import NamedTuple

from annotator.corpus.services import document_value
from annotator.jobs.runner import Progress
from annotator.suggestions import outside
from annotator.suggestions.analyses import (
    StoredAnalyses,
    describe_stored,
    encoder_for,
    needs_slow_step,
    options_for,
)
from annotator.suggestions.models import ResolverRun
from coref import encoder
from coref.annotation import Annotation
from coref.messages import Message
from coref.suggesters import SUGGESTERS
from coref.suggesters.outside import Outside
from coref.suggesters.serving import heads_serve
from coref.suggestions import PreparedText

logger = logging.getLogger(__name__)

_KEPT = 8


class Prepared(NamedTuple):
    """A prepared text, with the notes on its analyses and a summary of those that were stored.

    `outside` names the file or the language model that it follows, if any.
    """

    text: PreparedText
    notes: list[Message]
    analyses: str
    outside: str


_prepared: OrderedDict[object, Prepared] = OrderedDict()


def prepare_text(run: ResolverRun, progress: Progress) -> Prepared:
    """Does the suggester's slow step for the layer's revision, unless its result is kept."""
    given = outside.serving(run.layer.document)
    key = _key(run), given and (given.pk, given.created_at)
    stored = describe_stored(run.layer.revision_id, encoder_for(run))
    prepared = _prepared.pop(key, None)
    if prepared is None or prepared.analyses != stored or needs_slow_step(run):
        analyses = StoredAnalyses(run, progress)
        document = document_value(analyses.revision, Annotation())
        suggester = SUGGESTERS[run.resolver]
        if given:
            annotation = outside.annotation_of(given, analyses.revision.pk)
            suggester = Outside(given.name, annotation, suggester)
        text = suggester.prepare(document, analyses, options_for(run))
        notes = [*analyses.notes, *(given.notes if given else ())]
        prepared = Prepared(text, notes, analyses.stored, str(given or ""))
        if analyses.failed:
            return prepared
    _prepared[key] = prepared
    if len(_prepared) > _KEPT:
        _prepared.popitem(last=False)
    return prepared


def warm_up() -> None:
    """Loads the shipped encoder, if it is here, so that the first run does not wait for that."""
    try:
        if encoder.is_installed(encoder.SHIPPED):
            encoder.locate(encoder.SHIPPED)
            encoder.load(encoder.SHIPPED)
    except Exception as error:  # the worker has other work, and a run will report this
        logger.warning("The encoder could not be loaded: %s", error)


def _key(run: ResolverRun) -> object:
    return (
        SUGGESTERS[run.resolver],
        run.finds_mentions,
        run.model_id,
        run.layer.revision_id,
        run.layer.created_at,  # ids may be used again once a backup is restored
        run.project.language,
        heads_serve(encoder_for(run)),
    )
