"""The detector that is trained on gold: a CRF with a rescorer, and perhaps an encoder."""

from collections.abc import Sequence
from dataclasses import dataclass

from coref.document import Document
from coref.encoder import Embedding
from coref.errors import InputError
from coref.languages import language_for
from coref.mentions.crf import Crf
from coref.mentions.encoder_tagger import EncoderTagger
from coref.mentions.features import Features, features
from coref.mentions.probabilities import Gold, interpolate, select_spans
from coref.mentions.rescoring import Rescorer
from coref.mentions.tags import TaggedText, span_of
from coref.mentions.words import Pos
from coref.messages import message
from coref.suggestions import Advance, SuggestedMention
from coref.suggestions.model import Part
from coref.text import Span
from coref.translation import gettext

_THRESHOLD, _THRESHOLD_WITH_ENCODER = 0.3, 0.4
_SHARE_OF_CRF = 0.35
_REASON = message("mention.like_gold")

_Example = tuple[TaggedText, Features, Gold]


@dataclass(frozen=True, eq=False)
class Detector:
    """A trained mention detector. It uses no parse, so it works where there is no parser."""

    types: list[str | None]
    crf: Crf
    rescorer: Rescorer
    tagger: EncoderTagger | None = None

    def __post_init__(self) -> None:
        if not self.types or len(self.crf.transitions) != _labels(len(self.types)):
            raise ValueError(gettext("the CRF needs two labels for each type, and one more"))

    @property
    def encoder(self) -> str | None:
        return self.tagger.encoder if self.tagger else None

    @classmethod
    def train(
        cls,
        documents: Sequence[Document],
        embeddings: Sequence[Embedding] | None,
        seed: int,
        progress: Advance,
    ) -> "Detector":
        typed = list(map(_typed_runs, documents))
        types = list(dict.fromkeys(name for runs in typed for name in runs.values()))
        if not types:
            raise InputError(
                gettext("There is nothing to learn from: no mention is a run of words.")
            )
        examples = []
        for document, runs in zip(documents, typed, strict=True):
            tagged = TaggedText(document.text, language_for(document.language))
            gold = {run: types.index(name) for run, name in runs.items()}
            examples.append((tagged, features(tagged), gold))

        def stage(number: int) -> Advance:
            return lambda done: progress((number + done) / (5 if embeddings else 3))

        # The rescorer learns from what a CRF makes of the half that it was not trained on.
        halves, unseen = (examples[::2], examples[1::2]), []
        for number in range(2 if halves[1] else 0):
            crf = _crf(halves[number], len(types), stage(number))
            unseen += [
                (tagged, crf.probabilities(tokens, tagged.text.sentence_tokens), gold)
                for tagged, tokens, gold in halves[1 - number]
            ]
        crf, tagger = _crf(examples, len(types), stage(2)), None
        if embeddings:
            tagger = EncoderTagger.fit(
                examples, embeddings, len(types), seed, lambda done: stage(3)(2 * done)
            )
        return cls(types, crf, Rescorer.fit(unseen), tagger)

    def find(self, tagged: TaggedText, embedding: Embedding | None) -> list[SuggestedMention]:
        if tagged.parse:
            tagged = TaggedText(tagged.text, tagged.language)
        tokens, sentences = features(tagged), tagged.text.sentence_tokens
        probabilities = self.rescorer.revise(tagged, self.crf.probabilities(tokens, sentences))
        threshold = _THRESHOLD
        if self.tagger and embedding:
            encoded = self.tagger.probabilities(tokens, sentences, embedding, len(self.types))
            probabilities, threshold = (
                interpolate(encoded, probabilities, _SHARE_OF_CRF),
                _THRESHOLD_WITH_ENCODER,
            )
        return [
            SuggestedMention(
                span_of(tagged.text, run),
                self.types[probabilities[run].argmax()],
                float(probabilities[run].sum()),
                _REASON,
                firm=tagged.pos[run[-1]] is not Pos.PRONOUN,
            )
            for run in select_spans(probabilities, threshold)
        ]


DETECTOR = Part.of("detector", Detector)


def _labels(types: int) -> int:
    return 2 * types + 1


def _crf(examples: Sequence[_Example], types: int, progress: Advance) -> Crf:
    """Fits a CRF. A word has one label, so of nested mentions it learns the outermost."""
    sentences = []
    for tagged, tokens, gold in examples:
        labels = [0] * len(tokens)
        for run in sorted(gold, key=len, reverse=True):
            if not any(labels[run.start : run.stop]):
                first = _labels(gold[run])
                labels[run.start : run.stop] = [first] + [first + 1] * (len(run) - 1)
        sentences += [
            (tokens[run.start : run.stop], labels[run.start : run.stop])
            for run in tagged.text.sentence_tokens
        ]
    return Crf.fit(sentences, _labels(types), progress)


def _typed_runs(document: Document) -> dict[range, str | None]:
    """Returns the mentions that are runs of whole words within one sentence."""
    text, runs = document.text, {}
    for mention in document.annotation.mentions:
        run = text.tokens_in(Span(mention.spans[0].start, mention.spans[-1].end))
        if (
            run
            and len(mention.spans) == 1
            and text.sentence_of[run[0]] == text.sentence_of[run[-1]]
        ):
            runs[run] = document.annotation.type_of(mention)
    return runs
