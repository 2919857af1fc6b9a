"""What the words of two mentions say."""

from coref.annotation.entity_types import PERSON
from coref.resolvers.link.features import Form
from coref.resolvers.link.pairs import Pairs
from coref.resolvers.link.rules.shapes import PairRule
from coref.resolvers.link.wording import Flags


def _unrelated_names(p: Pairs) -> Flags:
    names = (p.m.form == Form.NAME) & (p.a.form == Form.NAME)
    return names & ~p.words.shares_word & ~p.words.variant


# These hold whichever mention comes first, so they also apply to an entity's later mentions.
# The more exact come first.
LIKENESS = (
    PairRule("same words", 1, lambda p: p.words.same_words, ladder="wording"),
    PairRule("same stems", 1, lambda p: p.words.same_stems, ladder="wording"),
    PairRule("spelling variant", 1, lambda p: p.words.variant, ladder="wording"),
    PairRule(
        "shortened to the head",
        1,
        lambda p: p.words.shortened & p.words.same_head,
        ladder="wording",
    ),
    PairRule(
        "same personal name",
        1.5,
        lambda p: (
            p.words.same_name
            & ~p.words.same_stems
            & (p.gap >= 0)
            & ~p.m.is_likely_other_than(PERSON)
        ),
    ),
    PairRule("acronym", 2, lambda p: p.words.acronym),
    PairRule("same head", 1, lambda p: p.words.same_head, ladder="overlap"),
    PairRule("shared word", 0.3, lambda p: p.words.shares_word, ladder="overlap"),
    PairRule("shared name word", 1, lambda p: p.words.shares_name),
)

RULES = (
    PairRule(
        "part of a name", 0.5, lambda p: p.words.shortened & p.words.shares_name & (p.gap >= 0)
    ),
    PairRule(
        "part of a description",
        0.5,
        lambda p: p.words.shortened & ~p.words.shares_name & (p.gap >= 0),
    ),
    PairRule("lengthened", 0.7, lambda p: p.words.lengthened),
    PairRule("recent repetition", 0.3, lambda p: p.words.same_stems & (p.sentences <= 4)),
    PairRule("compound head", 1, lambda p: p.words.head_within),
    PairRule("clipped head", 1, lambda p: p.words.head_begins),
    PairRule(
        "spelled-out letters",
        0.5,
        lambda p: (p.wordings.letters[p.m.wording] > 0) & (p.wordings.length[p.a.wording] > 1),
    ),
    PairRule("synonym", 1.5, lambda p: p.words.synonym),
    PairRule("class noun", 1.5, lambda p: p.words.class_noun),
    PairRule("other class", -0.5, lambda p: p.words.other_class),
    PairRule("same role", 0.7, lambda p: p.words.same_role & (p.gap >= 0)),
    PairRule("same count", 1, lambda p: p.words.same_number),
    PairRule(
        "other count",
        -0.5,
        lambda p: p.words.same_head & (p.wordings.number[p.m.wording] > 0) & ~p.words.same_number,
    ),
    PairRule(
        "same noun, other number", -0.5, lambda p: p.words.same_head & (p.m.plural != p.a.plural)
    ),
    PairRule("title of the same name", 2, lambda p: p.named_alike),
    PairRule("same owner", 1, lambda p: p.owned_alike & p.words.same_head),
    PairRule(
        "other owner",
        -1,
        lambda p: (p.m.owner > 0) & (p.a.owner > 0) & ~p.owned_alike & p.words.same_head,
    ),
    PairRule("other name", -1, lambda p: p.words.other_name & (p.gap > 0)),
    PairRule("unrelated names", -0.5, _unrelated_names),
    PairRule(
        "unrelated personal names",
        -2.5,
        lambda p: _unrelated_names(p) & p.m.typed & p.m.is_likely(PERSON) & (p.gap > 0),
    ),
    PairRule(
        "unrelated nouns",
        -1,
        lambda p: (
            (p.m.form == Form.NOUN)
            & (p.a.form == Form.NOUN)
            & p.m.is_likely_other_than(PERSON)
            & ~(p.words.shares_word | p.words.synonym | p.words.class_noun)
        ),
    ),
    PairRule(
        "unrelated roles",
        -1,
        lambda p: (
            p.m.thorough
            & p.m.role
            & p.a.role
            & (p.gap > 0)
            & ~(p.words.shares_word | p.words.synonym)
        ),
    ),
    PairRule("conflicting modifiers", -1, lambda p: p.words.conflicting & p.words.shares_word),
    PairRule(
        "titles of other names", -1, lambda p: p.m.title & p.a.title & ~p.titles_alike & (p.gap > 3)
    ),
    PairRule(
        "title of another name",
        -1,
        lambda p: p.m.title & (p.a.form == Form.NAME) & ~p.named_alike & (p.gap > 3),
    ),
    PairRule(
        "only the inner mention matches",
        -1,
        lambda p: (
            ~p.words.same_head
            & (p.a.holds_another & p.words.shortened | p.m.holds_another & p.words.lengthened)
        ),
    ),
)
