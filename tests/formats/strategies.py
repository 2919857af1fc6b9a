"""Documents with awkward words, and any annotation that a format says it holds."""

from dataclasses import replace

from hypothesis import strategies as st

from coref import Annotation, Document, Entity, Mention, Span, Text
from coref.annotation import Speech
from coref.formats.conversion.capabilities import Holds
from coref.formats.conversion.words import merged

WORDS = st.sampled_from(
    [
        "राम",
        "फ़िरोज़",
        "क्\u200dषमा",
        "হ’ল",
        "।",
        ",",
        "a",
        "b",
        "7",
        "😀x",
        "_",
        "-",
        "*",
        "|",
        "#",
        "#x",
        "(",
        ")",
        "(1)",
        "[2]",
        "->",
        "\\",
        "\\t",
        ";",
        "=",
        "=1+1",
        "&",
        "<",
        '"',
        "%20",
    ]
)
TYPES = st.sampled_from(
    [None, "PERSON", "LOCATION", "ORGANIZATION", "animal", "non-human", "देवता", "DirectSpeech"]
)
# Values that a reader could take for a type, a set, a pointer, an identifier or nothing.
VALUES = st.one_of(
    st.sampled_from(["person", "set_1", "markable_1", "https://x.org/a", "empty", "yes", "<a>"]),
    st.lists(WORDS, min_size=1, max_size=3).map(" ".join),
)
ATTRIBUTES = st.dictionaries(
    st.sampled_from(["gender", "लिंग", "Cluster", "etype", "non-human", "_x"]), VALUES, max_size=2
)
CHARACTERS = st.sampled_from([None, "राम#7f3k2a", "a-(b),c#000000"])


@st.composite
def texts(draw, spaced):
    sentences = draw(st.lists(st.lists(WORDS, min_size=1, max_size=6), min_size=1, max_size=3))
    if not spaced:
        return Text.from_words(sentences)
    content, spans = "", []
    for sentence in sentences:
        spans.append([])
        for word in sentence:
            if content:
                content += draw(st.sampled_from([" ", " ", "", "\n", "\r\n\r\n", "\t", "\u00a0"]))
            spans[-1].append(Span(len(content), len(content) + len(word)))
            content += word
    return Text(content, tuple(map(tuple, spans)))


@st.composite
def places(draw, text, holds):
    """The spans of one mention."""
    tokens = text.tokens
    if Holds.ZEROS in holds and draw(st.integers(0, 7)) == 0:
        at = draw(st.sampled_from(tokens)).end
        return (Span(at, at),)
    spans = []
    for _ in range(draw(st.integers(1, 2)) if Holds.GAPS in holds else 1):
        first = draw(st.integers(0, len(tokens) - 1))
        start, end = (
            tokens[first].start,
            tokens[min(first + draw(st.integers(0, 3)), len(tokens) - 1)].end,
        )
        if Holds.PARTS_OF_WORDS in holds and draw(st.integers(0, 3)) == 0:
            start += draw(st.integers(0, tokens[first].end - start - 1))
        spans.append(Span(start, end))
    return merged(spans, text.content)


@st.composite
def speeches(draw, text, entities):
    """Speech that does not overlap: whole sentences, and parts of them."""
    roles, found = st.sampled_from([*entities, None]), []
    for number, tokens in enumerate(text.sentences):
        if (first := draw(st.sampled_from([0, 0, len(tokens) - 1, None]))) is not None:
            span = Span(tokens[first].start, tokens[-1].end)
            found.append(Speech(f"s{number}", (span,), draw(roles), draw(roles)))
    return found


@st.composite
def documents(draw, holds):
    text = draw(texts(Holds.SPACING in holds))
    found = draw(st.lists(places(text, holds), max_size=6, unique=True))
    mentions = [Mention(f"m{n}", s, f"e{draw(st.integers(1, 3))}") for n, s in enumerate(found)]
    if Holds.ATTRIBUTES in holds:
        mentions = [replace(mention, attributes=draw(ATTRIBUTES)) for mention in mentions]
    if Holds.NOTES in holds and mentions:
        note, unsure = draw(st.just("") | VALUES), draw(st.booleans())
        mentions[-1] = replace(mentions[-1], note=note, unsure=unsure)
    chains = Annotation.of(mentions, ()).chains
    entities = []
    for key, chain in chains.items():
        others = [other for other in chains if other != key]
        plural = Holds.MEMBERS in holds and len(others) > 1 and key == "e1" and draw(st.booleans())
        given = draw(TYPES) if Holds.TYPES in holds else None
        entities.append(
            Entity(
                key,
                draw(st.sampled_from(chain)).id,
                given,
                tuple(others) * plural,
                draw(st.none() | VALUES) if Holds.NAMES in holds else None,
                draw(ATTRIBUTES) if Holds.ATTRIBUTES in holds else {},
                draw(CHARACTERS) if Holds.CHARACTERS in holds else None,
            )
        )
    spoken = draw(speeches(text, list(chains))) if Holds.SPEECH in holds else ()
    name = draw(st.sampled_from(["story", "कहानी १", "a/b (c); d", "#x"]))
    return Document(name, text, Annotation.of(mentions, entities, speeches=spoken), "hi")
