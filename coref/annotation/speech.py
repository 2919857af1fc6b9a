"""Direct speech in words, and by sentence, which is how most formats and the model have it."""

from collections.abc import Iterator

from coref.annotation import Annotation, Speech
from coref.messages import Message, message
from coref.text import Span, Text


def describe_roles(speech: Speech, annotation: Annotation, content: str) -> Message:
    """Says who speaks to whom."""
    keys = {role: key for role in Speech.entity_fields if (key := getattr(speech, role))}
    names = {role: annotation.name_of(key, content) for role, key in keys.items()}
    return message(f"speech.{'_and_'.join(names) or 'unknown'}", **names)


def sentences_of(speech: Speech, text: Text) -> Iterator[int]:
    """Yields the numbers of the sentences that hold some of its words."""
    for span in speech.spans:
        if tokens := text.tokens_in(span):
            yield from range(text.sentence_of[tokens[0]], text.sentence_of[tokens[-1]] + 1)


def by_sentence(annotation: Annotation, text: Text) -> dict[int, Speech]:
    """Gives the speech of each sentence that has any. Of two, the first counts."""
    found: dict[int, Speech] = {}
    for speech in annotation.speeches:
        for number in sentences_of(speech, text):
            found.setdefault(number, speech)
    return found


def sentence_span(text: Text, number: int) -> Span:
    return Span(text.sentences[number][0].start, text.sentences[number][-1].end)
