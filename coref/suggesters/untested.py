"""What is offered in a language that the shipped model was never scored on.

Its probabilities mean nothing there, so they are left out. A suggestion without one is taken as it
stands, so only the model's own answers remain, and those that it is unsure of get a doubt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from coref.encoder import shipped
from coref.languages import language_for
from coref.languages.locales import is_named
from coref.messages import Message, message
from coref.resolvers.link.model import LINKS
from coref.suggestions import (
    Candidate,
    SuggestedLink,
    SuggestedMention,
    SuggestedSpeech,
    Suggestions,
)
from coref.suggestions.model import Model

UNTESTED = message("note.untested")
_UNNAMED = message("note.unnamed_language")
_NOT_COVERED = message("note.language_not_covered")
_NEEDS_ENCODER = message("note.language_needs_encoder")
WARNINGS = (UNTESTED, _UNNAMED, _NOT_COVERED, _NEEDS_ENCODER)

_UNSURE = message("doubt.unsure")
_LIKELY, _SURE = 0.5, 0.7  # as in the editor's cards.js


def applies(model: Model, language: str | None) -> bool:
    """Says whether nothing that would serve was fitted on the language."""
    return not (model.get(LINKS) or language_for(language).is_tested)


def marked(said: Suggestions, language: str | None, read_embedding: bool) -> Suggestions:
    """Takes out the probabilities, and says first of all what can be expected."""
    return replace(
        said,
        links=list(_links(said.links)),
        mentions=list(map(_mention, said.mentions)),
        speeches=said.speeches and list(map(_speech, said.speeches)),
        notes=[_warning(language, read_embedding), *said.notes],
    )


def _warning(language: str | None, read_embedding: bool) -> Message:
    if read_embedding or language_for(language).has_pack:
        return UNTESTED
    if not is_named(language):
        return _UNNAMED
    return _NEEDS_ENCODER if shipped.covers(language) else _NOT_COVERED


def _links(links: Sequence[SuggestedLink]) -> Iterator[SuggestedLink]:
    for _mention_id, group in groupby(links, lambda link: link.mention):
        ranked = list(group)
        if _reaches(ranked[0].probability, _LIKELY):
            for link in ranked:
                yield link._replace(probability=None, doubts=_doubts(link))


def _mention(one: SuggestedMention) -> SuggestedMention:
    """A new actor has no candidate, as the first would pass for its answer."""
    best = one.candidates[0].probability if one.candidates else None
    joins = _reaches(best, _LIKELY) or best == one.probability
    candidates = _candidates(one.candidates) if joins else []
    return one._replace(probability=None, candidates=candidates, doubts=_doubts(one))


def _speech(one: SuggestedSpeech) -> SuggestedSpeech:
    return one._replace(speakers=_candidates(one.speakers), addressees=_candidates(one.addressees))


def _candidates(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [one._replace(probability=None) for one in candidates]


def _doubts(one: SuggestedLink | SuggestedMention) -> Sequence[Message]:
    return one.doubts if _reaches(one.probability, _SURE) else [*one.doubts, _UNSURE]


def _reaches(probability: float | None, least: float) -> bool:
    return probability is None or probability >= least
