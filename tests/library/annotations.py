"""Random annotations of one short text, which overlap and disagree in every way."""

from hypothesis import strategies as st

from coref.annotation import Annotation, Entity, Mention, Speech
from coref.text import Span

CONTENT = " ".join(f"w{n}" for n in range(10))
PLACES = [
    *((Span(3 * n, 3 * n + 2),) for n in range(10)),
    *((Span(3 * n, 3 * n + 5),) for n in (0, 1, 5)),
    (Span(0, 2), Span(9, 11)),
    (Span(8, 8),),
]
SPOKEN = [(Span(0, 8),), (Span(3, 8),), (Span(15, 29),)]


def attributes(name):
    return st.sampled_from([{}, {}, {}, {name: "yes"}, {name: "no"}])


@st.composite
def annotations(draw):
    chosen = draw(st.dictionaries(st.sampled_from(PLACES), st.sampled_from("abcd"), max_size=12))
    mentions = [
        Mention(f"m{n}", spans, key, attributes=draw(attributes("polite")))
        for n, (spans, key) in enumerate(chosen.items())
    ]
    keys = sorted(set(chosen.values()))
    entities = [
        Entity(
            key,
            draw(st.sampled_from([m.id for m in mentions if m.entity == key])),
            draw(st.sampled_from([None, "PERSON", "LOCATION"])),
            tuple(sorted(draw(st.sets(st.sampled_from(keys), max_size=2)) - {key})),
            draw(st.sampled_from([None, None, "Mira"])),
            draw(attributes("human")),
            draw(st.sampled_from([None, None, "Mira#1"])),
        )
        for key in keys
    ]
    roles = st.sampled_from([None, *keys])
    spoken = draw(st.dictionaries(st.sampled_from(SPOKEN), st.tuples(roles, roles), max_size=2))
    speeches = [Speech(f"s{n}", spans, *who) for n, (spans, who) in enumerate(spoken.items())]
    return Annotation.of(mentions, entities, speeches=speeches)


def meaning(annotation):
    """All that it says, without its ids."""

    def name(key):
        return key and annotation.mention[annotation.entity[key].canonical].spans

    return {
        (
            frozenset((m.spans, *m.attributes.items()) for m in annotation.chains[e.id]),
            e.type,
            name(e.id),
            frozenset(map(name, e.members)),
            e.name,
            e.character,
            *e.attributes.items(),
        )
        for e in annotation.entities
    } | {(one.spans, name(one.speaker), name(one.addressee)) for one in annotation.speeches}
