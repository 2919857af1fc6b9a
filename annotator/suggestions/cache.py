"""Keeps the texts that a worker has prepared, so that a run after an edit is quick."""

from collections import OrderedDict

from annotator.corpus.models import Analysis, TextRevision
from annotator.corpus.services import document_value
from annotator.jobs.runner import Progress
from annotator.suggestions.analyses import StoredAnalyses, encoder_for, needs_slow_step, options_for
from annotator.suggestions.embeddings import is_embedded
from annotator.suggestions.models import ResolverRun
from coref.annotation import Annotation
from coref.suggesters import SUGGESTERS
from coref.suggestions import PreparedText

_KEPT = 8

_prepared: OrderedDict[object, PreparedText] = OrderedDict()


def prepare_text(run: ResolverRun, progress: Progress) -> PreparedText:
    """Does the suggester's slow step for the layer's revision, unless its result is kept."""
    prepared = _prepared.pop(_key(run), None)
    if prepared is None or needs_slow_step(run):
        revision = TextRevision.objects.get(pk=run.layer.revision_id)
        prepared = SUGGESTERS[run.resolver].prepare(
            document_value(revision, Annotation()),
            StoredAnalyses(revision, progress, run.notes),
            options_for(run),
        )
    _prepared[_key(run)] = prepared
    if len(_prepared) > _KEPT:
        _prepared.popitem(last=False)
    return prepared


def _key(run: ResolverRun) -> object:
    layer = run.layer
    return (
        SUGGESTERS[run.resolver],
        run.finds_mentions,
        layer.revision_id,
        layer.created_at,  # ids may be used again once a backup is restored
        Analysis.objects.filter(revision=layer.revision_id).count(),
        run.model_id,
        (encoder := encoder_for(run)) and is_embedded(layer.revision_id, encoder),
    )
