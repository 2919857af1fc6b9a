"""Documents with awkward words, and any annotation that a format says it holds."""

from hypothesis import strategies as st

from coref import Annotation, Document, Entity, Mention, Span, Text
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
TYPES = st.sampled_from([None, "PERSON", "LOCATION", "ORGANIZATION", "animal", "non-human", "देवता"])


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
def documents(draw, holds):
    text = draw(texts(Holds.SPACING in holds))
    found = draw(st.lists(places(text, holds), max_size=6, unique=True))
    mentions = [Mention(f"m{n}", s, f"e{draw(st.integers(1, 3))}") for n, s in enumerate(found)]
    chains = Annotation.of(mentions, ()).chains
    entities = []
    for key, chain in chains.items():
        others = [other for other in chains if other != key]
        plural = Holds.MEMBERS in holds and len(others) > 1 and key == "e1" and draw(st.booleans())
        given = draw(TYPES) if Holds.TYPES in holds else None
        entities.append(Entity(key, draw(st.sampled_from(chain)).id, given, tuple(others) * plural))
    name = draw(st.sampled_from(["story", "कहानी १", "a/b (c); d", "#x"]))
    return Document(name, text, Annotation.of(mentions, entities), "hi")
