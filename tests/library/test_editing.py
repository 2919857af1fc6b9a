"""Each case also runs through the browser's prediction, which has to agree."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.schemes.attributes import READY_MADE
from coref.annotation import Annotation, Entity, Kind, Rejection
from coref.annotation.scheme import Scheme
from coref.editing import Context, Delta, apply
from coref.editing import commands as c
from coref.editing.descriptions import SetAttribute
from coref.editing.speech import AddSpeech, SetRoles
from coref.errors import InputError
from coref.languages import language_for
from coref.languages.kinds import kind_of
from coref.resolvers.partitions import linked
from coref.text import Span
from tests.javascript.prediction import apply_in_both
from tests.support import marked

# m1 वह, m2 मीरा (canonical), m3 लड़की, m4 जयपुर, m5 उसे
STORY = marked("[वह|P:a] आई। [मीरा|P:a] अच्छी [लड़की|P:a] है। [जयपुर|L:b] पुलिस ने [उसे|P:c] देखा।")
CONTEXT = Context(STORY.text.content, language_for("hi"), Scheme(attributes=READY_MADE))


def after(*commands):
    annotation = apply_in_both(STORY.annotation, CONTEXT, commands=commands)
    annotation.validate(len(CONTEXT.content))
    return annotation


def selected(words):
    start = CONTEXT.content.index(words)
    return {"spans": (Span(start, start + len(words)),), "text": words}


def members(annotation, entity):
    return [mention.id for mention in annotation.chains[entity]]


def test_a_new_mention_starts_its_own_entity_and_may_hold_another():
    annotation = after(c.AddMention(id="x", type="ORGANIZATION", **selected("जयपुर पुलिस")))
    assert annotation.entity["ex"] == Entity("ex", "x", "ORGANIZATION")
    assert [m.id for m in annotation.mentions][3:5] == ["x", "m4"]


def test_removing_the_canonical_mention_picks_a_noun_before_a_pronoun():
    assert after(c.RemoveMention(mention="m2")).entity["a"].canonical == "m3"


def test_an_entity_goes_with_its_last_mention():
    assert "c" not in after(c.MoveMentions(mentions=("m5",), entity="a")).entity


@pytest.mark.parametrize(
    ("command", "heir"),
    [
        (c.MoveMentions(mentions=("m5",), entity="b"), "b"),
        (c.Link(mention="m5", antecedent="m4", type="PERSON"), "b"),
        (c.SplitEntity(id="x", mentions=("m5",)), "x"),
    ],
)
def test_an_entity_that_moves_whole_keeps_its_place_in_a_plural_and_its_members(command, heir):
    assert after(c.SetMembers(entity="a", members=("c",)), command).entity["a"].members == (heir,)
    assert after(c.SetMembers(entity="c", members=("a",)), command).entity[heir].members == ("a",)


def test_a_member_that_loses_only_some_mentions_stays_the_member():
    plural, move = (
        c.SetMembers(entity="b", members=("a",)),
        c.MoveMentions(mentions=("m1",), entity="c"),
    )
    assert after(plural, move).entity["b"].members == ("a",)


@pytest.mark.parametrize("chosen", ["PERSON", "LOCATION"])
def test_entities_of_two_types_merge_as_the_type_that_is_named(chosen):
    assert after(c.Link(mention="m2", antecedent="m4", type=chosen)).entity["b"].type == chosen


def test_a_split_keeps_the_type():
    annotation = after(c.SplitEntity(id="x", mentions=("m1", "m3")))
    assert annotation.entity["x"] == Entity("x", "m3", "PERSON")
    assert members(annotation, "a") == ["m2"]


# m1 नवाब, m2 सेनापति and m3 वह are one entity; m4 सिराज and m5 उसने another; अलीवर्दी is untagged.
TITLED = marked("[नवाब|P:a] [सेनापति|P:a] था। [वह|P:a] [सिराज|P:b] था। [उसने|P:b] अलीवर्दी कहा।")
UNTAGGED = {"spans": (Span(*re.search("अलीवर्दी", TITLED.text.content).span()),), "text": "अलीवर्दी"}


def canonical_after(*commands):
    context = Context(TITLED.text.content, language_for("hi"))
    annotation = apply_in_both(TITLED.annotation, context, commands=commands)
    return annotation.name_of(annotation.mention["m1"].entity, context.content)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (c.Link(mention="m4", antecedent="m1"), "सिराज"),
        (c.MoveMentions(mentions=("m4",), entity="a"), "सिराज"),
        (c.MoveMentions(mentions=("m5", "m4"), entity="a"), "सिराज"),
        (c.AddMention(id="x", entity="a", **UNTAGGED), "अलीवर्दी"),
        (c.SetSpans(mention="m3", **UNTAGGED), "अलीवर्दी"),
        (c.SetKind(mention="m3", kind=Kind.NAME), "वह"),
    ],
)
def test_a_name_takes_over_from_a_title_unless_a_person_chose_that(command, name):
    choice = c.SetCanonical(mention="m2")
    assert canonical_after(command) == name
    assert canonical_after(choice, command) == "सेनापति"
    assert canonical_after(c.Batch(commands=(choice, command))) == "सेनापति"


def test_a_title_that_was_chosen_over_a_name_stays_when_another_name_joins():
    link, choice = c.Link(mention="m4", antecedent="m1"), c.SetCanonical(mention="m1")
    assert canonical_after(link, choice, c.AddMention(id="x", entity="a", **UNTAGGED)) == "नवाब"


def test_a_title_that_is_tagged_late_does_not_pass_for_a_choice():
    apart = c.SplitEntity(id="x", mentions=("m1",))
    back = c.MoveMentions(mentions=("m1",), entity="a")
    assert canonical_after(apart, back, c.Link(mention="m4", antecedent="m1")) == "सिराज"


@pytest.mark.parametrize("title", ["नवाब", "सेनापति", "सुल्तान", "पेशवा", "नवाब साहब"])
def test_a_resolver_makes_the_name_canonical_and_not_the_title_before_it(title):
    resolved = linked(marked(f"[{title}|P] आया। [सिराज|P] बोला।"), [0, 0]).annotation
    assert resolved.entities[0].canonical == "m2"


def test_linking_a_name_to_a_pronoun_makes_the_name_canonical():
    annotation = after(c.Link(mention="m2", antecedent="m5"))
    assert members(annotation, "c") == ["m1", "m2", "m3", "m5"]
    assert annotation.entity["c"].canonical == "m2"


@pytest.mark.parametrize("antecedent", ["m2", None])
def test_a_link_made_by_hand_clears_a_rejection(antecedent):
    rejection = c.Reject(mention="m5", antecedent=antecedent)
    assert after(rejection).rejections == (Rejection("m5", antecedent),)
    assert after(rejection, c.Link(mention="m5", antecedent="m1")).rejections == ()


def test_a_rejection_outlives_new_boundaries():
    annotation = after(
        c.Reject(mention="m5", antecedent="m3"), c.SetSpans(mention="m3", **selected("अच्छी लड़की"))
    )
    assert annotation.rejections == (Rejection("m5", "m3"),)


def test_kinds_are_guessed_until_corrected():
    def kinds(annotation):
        return [kind_of(m, CONTEXT.content, CONTEXT.language) for m in annotation.mentions[:3]]

    assert kinds(after()) == [Kind.PRONOUN, Kind.NAME, Kind.GENERIC]
    assert kinds(after(c.SetKind(mention="m3", kind=Kind.NAME)))[2] is Kind.NAME


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (c.AddMention(id="x", spans=(Span(0, 999),), text="वह"), "outside the text"),
        (c.AddMention(id="x", spans=(Span(-1, 2),), text="वह"), "outside the text"),
        (c.AddMention(id="x", spans=(Span(5, 3),), text=""), "ends before"),
        (c.AddMention(id="x", spans=(), text=""), "at least one span"),
        (c.AddMention(id="x", spans=(Span(3, 5),), text="वह"), "is “आई”, not “वह”"),
        (c.AddMention(id="x", **selected("मीरा")), "already a mention"),
        (c.AddMention(id="x", **selected("अच्")), "conjunct"),
        (c.AddMention(id="x", **selected("पुलिस ")), "space"),
        (c.AddMention(id="m1", **selected("पुलिस")), "already a mention with the id"),
        (c.AddMention(id="x", type="ANIMAL", **selected("पुलिस")), "not a type"),
        (c.AddMention(id="x", type="PERSON", entity="b", **selected("पुलिस")), "is Location"),
        (c.RemoveMention(mention="gone"), "no mention gone"),
        (c.SetType(entity="gone", type=None), "no entity gone"),
        (c.SplitEntity(id="b", mentions=("m1",)), "already an entity"),
        (c.Link(mention="m1", antecedent="m2"), "already in one entity"),
        (c.Link(mention="m2", antecedent="m4"), "a Person and the other a Location"),
        (c.Link(mention="m2", antecedent="m4", type="ANIMAL"), "not a type"),
        (c.Reject(mention="m2", antecedent="m1"), "has been made"),
        (SetAttribute(entity="a", attribute="gender", value="tall"), "not a value of gender"),
        (SetAttribute(mention="m1", attribute="gender", value="other"), "Mentions have no"),
        (SetAttribute(attribute="gender", value=None), "either an entity or a mention"),
        (AddSpeech(id="s", spans=(Span(0, 0),), text=""), "words that are spoken"),
        (AddSpeech(id="s", speaker="gone", **selected("पुलिस")), "no entity gone"),
        (SetRoles(speech="gone", speaker=None, addressee=None), "no speech gone"),
    ],
)
def test_a_command_that_cannot_be_followed_names_the_cause(command, cause):
    with pytest.raises(InputError, match=cause):
        after(command)


MENTIONS = st.sampled_from(["m1", "m2", "m3", "m4", "m5"])
ENTITIES = st.sampled_from("abcxy")
STEPS = st.one_of(
    st.builds(c.RemoveMention, mention=MENTIONS),
    st.builds(c.SetCanonical, mention=MENTIONS),
    st.builds(c.MoveMentions, mentions=st.tuples(MENTIONS, MENTIONS), entity=ENTITIES),
    st.builds(c.SplitEntity, id=ENTITIES, mentions=st.tuples(MENTIONS)),
    st.builds(c.Link, mention=MENTIONS, antecedent=MENTIONS, type=st.just("PERSON")),
    st.builds(c.Reject, mention=MENTIONS, antecedent=MENTIONS | st.none()),
    st.builds(c.SetMembers, entity=ENTITIES, members=st.tuples(ENTITIES)),
)
COMMANDS = STEPS | st.builds(c.Batch, commands=st.lists(STEPS, max_size=4).map(tuple))


def patched(annotation, delta):
    return Annotation.of(
        **{
            kind: [r for r in records if r not in getattr(delta.before, kind)]
            + list(getattr(delta.after, kind))
            for kind, records in annotation.records.items()
        }
    )


@given(st.lists(COMMANDS, max_size=12))
def test_any_edits_leave_a_consistent_annotation_and_can_be_reversed(commands):
    annotation = STORY.annotation
    for command in commands:
        try:
            changed = apply(command, annotation, CONTEXT)
        except InputError:
            continue
        changed.validate(len(CONTEXT.content))
        assert patched(changed, Delta.between(annotation, changed).inverse) == annotation
        annotation = changed


@pytest.mark.parametrize("seed", range(4))
def test_the_browser_predicts_random_commands(seed):
    words = [{"spans": [token], "text": token.of(CONTEXT.content)} for token in STORY.text.tokens]
    random = {"seed": seed, "count": 1000, "words": words}
    apply_in_both(STORY.annotation, CONTEXT, random=random).validate(len(CONTEXT.content))
