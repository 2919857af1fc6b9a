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
    PairRule("same words", 1, "{m} repeats {a}.", lambda p: p.words.same_words, ladder="wording"),
    PairRule(
        "same stems",
        1,
        "{m} is {a} in another form.",
        lambda p: p.words.same_stems,
        ladder="wording",
    ),
    PairRule(
        "spelling variant",
        1,
        "{m} looks like another spelling of {a}.",
        lambda p: p.words.variant,
        ladder="wording",
    ),
    PairRule(
        "shortened to the head",
        1,
        "{m} is a shorter form of {a}.",
        lambda p: p.words.shortened & p.words.same_head,
        ladder="wording",
    ),
    PairRule(
        "same personal name",
        1.5,
        "{m} and {a} give the same name.",
        lambda p: (
            p.words.same_name
            & ~p.words.same_stems
            & (p.gap >= 0)
            & ~p.m.is_likely_other_than(PERSON)
        ),
    ),
    PairRule(
        "acronym",
        2,
        "One of {m} and {a} is made of the other’s initials.",
        lambda p: p.words.acronym,
    ),
    PairRule(
        "same head",
        1,
        "{m} and {a} end in the same word.",
        lambda p: p.words.same_head,
        ladder="overlap",
    ),
    PairRule(
        "shared word",
        0.3,
        "{m} and {a} share a word.",
        lambda p: p.words.shares_word,
        ladder="overlap",
    ),
    PairRule(
        "shared name word",
        1,
        "{m} and {a} share a distinctive word.",
        lambda p: p.words.shares_name,
    ),
)

RULES = (
    PairRule(
        "part of a name",
        0.5,
        "{m} is part of the name {a}.",
        lambda p: p.words.shortened & p.words.shares_name & (p.gap >= 0),
    ),
    PairRule(
        "part of a description",
        0.5,
        "{m} is part of the description {a}.",
        lambda p: p.words.shortened & ~p.words.shares_name & (p.gap >= 0),
    ),
    PairRule("lengthened", 0.7, "{m} is a fuller form of {a}.", lambda p: p.words.lengthened),
    PairRule(
        "recent repetition",
        0.3,
        "{a} was used only a few sentences ago.",
        lambda p: p.words.same_stems & (p.sentences <= 4),
    ),
    PairRule(
        "compound head",
        1,
        "One of {m} and {a} is a compound that ends in the other.",
        lambda p: p.words.head_within,
    ),
    PairRule("clipped head", 1, "{m} and {a} begin alike.", lambda p: p.words.head_begins),
    PairRule(
        "spelled-out letters",
        0.5,
        "{m} is an abbreviation, and could stand for {a}.",
        lambda p: (p.wordings.letters[p.m.wording] > 0) & (p.wordings.length[p.a.wording] > 1),
    ),
    PairRule("synonym", 1.5, "{m} and {a} mean much the same.", lambda p: p.words.synonym),
    PairRule(
        "class noun",
        1.5,
        "One of {m} and {a} says what the other is.",
        lambda p: p.words.class_noun,
    ),
    PairRule(
        "other class",
        -0.5,
        "{a} is a well-known name for something other than {m}.",
        lambda p: p.words.other_class,
    ),
    PairRule(
        "same role",
        0.7,
        "{m} and {a} name the same role.",
        lambda p: p.words.same_role & (p.gap >= 0),
    ),
    PairRule(
        "same count",
        1,
        "{m} and {a} have the same numeral or quantifier.",
        lambda p: p.words.same_number,
    ),
    PairRule(
        "other count",
        -0.5,
        "{m} and {a} are not counted alike.",
        lambda p: p.words.same_head & (p.wordings.number[p.m.wording] > 0) & ~p.words.same_number,
    ),
    PairRule(
        "same noun, other number",
        -0.5,
        "Only one of {m} and {a} is plural.",
        lambda p: p.words.same_head & (p.m.plural != p.a.plural),
    ),
    PairRule(
        "title of the same name",
        2,
        "{m} is the title of a name that matches {a}.",
        lambda p: p.named_alike,
    ),
    PairRule(
        "same owner",
        1,
        "{m} and {a} have the same genitive before them.",
        lambda p: p.owned_alike & p.words.same_head,
    ),
    PairRule(
        "other owner",
        -1,
        "{m} and {a} have different genitives before them.",
        lambda p: (p.m.owner > 0) & (p.a.owner > 0) & ~p.owned_alike & p.words.same_head,
    ),
    PairRule(
        "other name",
        -1,
        "{m} and {a} are different names.",
        lambda p: p.words.other_name & (p.gap > 0),
    ),
    PairRule(
        "unrelated names",
        -0.5,
        "{m} has no word in common with {a}.",
        _unrelated_names,
    ),
    PairRule(
        "unrelated personal names",
        -2.5,
        "{m} and {a} are the names of different people.",
        lambda p: _unrelated_names(p) & p.m.typed & p.m.is_likely(PERSON) & (p.gap > 0),
    ),
    PairRule(
        "unrelated nouns",
        -1,
        "{m} and {a} are different kinds of thing.",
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
        "{m} and {a} are different words for people.",
        lambda p: (
            p.m.thorough
            & p.m.role
            & p.a.role
            & (p.gap > 0)
            & ~(p.words.shares_word | p.words.synonym)
        ),
    ),
    PairRule(
        "conflicting modifiers",
        -1,
        "{m} and {a} have different modifiers.",
        lambda p: p.words.conflicting & p.words.shares_word,
    ),
    PairRule(
        "titles of other names",
        -1,
        "{m} and {a} are the titles of different names.",
        lambda p: p.m.title & p.a.title & ~p.titles_alike & (p.gap > 3),
    ),
    PairRule(
        "title of another name",
        -1,
        "{m} is the title of a name that is not {a}.",
        lambda p: p.m.title & (p.a.form == Form.NAME) & ~p.named_alike & (p.gap > 3),
    ),
    PairRule(
        "only the inner mention matches",
        -1,
        "{m} and {a} match only in a mention nested in one of them.",
        lambda p: (
            ~p.words.same_head
            & (p.a.holds_another & p.words.shortened | p.m.holds_another & p.words.lengthened)
        ),
    ),
)
