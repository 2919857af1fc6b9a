"""A worker's reading of a layer's text, which it keeps so that a run after an edit is quick."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from annotator.assist import adoption, parser
from annotator.assist.embeddings import embedding_of, is_embedded
from annotator.assist.models import TrainedModel
from annotator.corpus.models import Analysis, TextRevision
from annotator.corpus.services import document_value
from annotator.layers.models import Layer
from coref.annotation import Annotation
from coref.document import Document
from coref.mentions import Finder
from coref.resolvers import Evidence, Options

_KEPT = 8


class Reading:
    """Of one revision, by one model. Nothing in it changes what a run finds, only how soon."""

    def __init__(self, revision_id: int, model: TrainedModel | None) -> None:
        self._revision = TextRevision.objects.get(pk=revision_id)
        self._model = adoption.value_of(model)
        self._document = document_value(self._revision, Annotation())
        self._parse = parser.stored_parse(self._revision)
        self._evidence: dict[str, Evidence] = {}

    def document(self, annotation: Annotation) -> Document:
        return replace(self._document, annotation=annotation)

    def options(self, progress: Callable[[float], None]) -> Options:
        return replace(self._model.options if self._model else Options(), progress=progress)

    def evidence(self, document: Document, purpose: str) -> Evidence:
        """It starts from the last evidence that was made for the same purpose."""
        made = Evidence(document, self._parse, earlier=self._evidence.get(purpose))
        self._evidence[purpose] = made
        return made

    @cached_property
    def finder(self) -> Finder:
        """It uses the model's encoder only if the text has been embedded."""
        model, embedding = self._model, None
        if model and model.encoder and is_embedded(self._revision.pk, model.encoder):
            embedding = embedding_of(self._revision, model.encoder, lambda done: None)
        return Finder(self._document, self._parse, model.detector if model else None, embedding)


_readings: OrderedDict[object, Reading] = OrderedDict()


def reading_of(layer: Layer, model: TrainedModel | None) -> Reading:
    key = (
        layer.revision_id,
        layer.created_at,  # ids may be used again once a backup is restored
        Analysis.objects.filter(revision=layer.revision_id).count(),
        model and (model.pk, is_embedded(layer.revision_id, model.encoder)),
    )
    if key not in _readings:
        _readings[key] = Reading(layer.revision_id, model)
    _readings.move_to_end(key)
    if len(_readings) > _KEPT:
        _readings.popitem(last=False)
    return _readings[key]
