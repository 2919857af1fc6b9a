"""Which sentences are speech after people's decisions, and which of their words are spoken."""

from collections.abc import Set
from functools import lru_cache

from coref.annotation import Annotation, Spans, Speech
from coref.annotation.speech import by_sentence, sentence_span, sentences_of
from coref.editing.commands import NOT_SPEECH
from coref.languages import Language
from coref.resolvers.link.turns import turns_in
from coref.text import Span, Text


def decided_speech(found: Set[int], annotation: Annotation, text: Text) -> set[int]:
    """Adds to the sentences that were found those marked as speech, and takes out those refused."""
    refused = (Speech("", one.spans) for one in annotation.dismissals if one.check == NOT_SPEECH)
    kept = set(found).difference(*(sentences_of(one, text) for one in refused))
    return kept | by_sentence(annotation, text).keys()


def spoken_words(text: Text, language: Language, sentence: int) -> Spans:
    """Leaves out the narration of a sentence of speech, where marks show it.

    Narration has no "I" or "you". If what the marks leave over has, they are not believed.
    """
    words, quoted = text.normalized, _quoted(text, language)
    runs: list[list[int]] = []
    for token in text.sentence_tokens[sentence]:
        series = language.pronouns.get(words[token])
        if token not in quoted and series and series.person < 3:
            return (sentence_span(text, sentence),)
        if token in quoted:
            if runs and runs[-1][-1] == token - 1:
                runs[-1].append(token)
            else:
                runs.append([token])
    spans = (
        Span(text.tokens[run[0]].start, text.tokens[run[-1]].end)
        for run in runs
        if any(words[token][:1].isalnum() for token in run)
    )
    return tuple(spans) or (sentence_span(text, sentence),)


@lru_cache(maxsize=8)
def _quoted(text: Text, language: Language) -> set[int]:
    """Gives the tokens of all turns, without a dash or a word that only opens one."""
    stretches = (stretch for turn in turns_in(text, language) for stretch in turn.stretches)
    return {
        token
        for stretch in stretches
        for token in stretch
        if token > stretch.start or text.normalized[token] in ("“", "‘", "”", "’", '"', "'")
    }
