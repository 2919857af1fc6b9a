from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from coref.annotation import Speech
from coref.editing import Context, apply
from coref.editing.commands import MoveMentions
from coref.editing.fixes import changes, fixes, without
from coref.languages import language_for
from coref.metrics.counterparts import with_ids_of
from coref.metrics.differences import differences
from coref.text import Span
from coref.text.excerpts import marked_runs
from tests.library.annotations import CONTENT, annotations, meaning
from tests.support import marked


@given(annotations(), annotations(), st.data())
def test_taking_a_fix_back_restores_its_mentions_and_keeps_the_rest(submitted, reviewed, data):
    offered = fixes(submitted, reviewed, CONTENT)
    assume(offered)
    fix = data.draw(st.sampled_from(offered))
    result = without(fix, submitted, reviewed)
    keys = {mention.id for mention in fix.mentions if fix.subject.startswith("mention")}
    for key in submitted.mention.keys() | reviewed.mention.keys():
        assert result.mention.get(key) == (submitted if key in keys else reviewed).mention.get(key)
    if len({mention.spans for mention in result.mentions}) == len(result.mentions):
        result.validate(len(CONTENT))


@given(annotations(), annotations())
def test_two_annotations_have_no_changes_only_if_they_say_the_same(one, other):
    aligned = with_ids_of(other, one)
    aligned.validate(len(CONTENT))
    assert meaning(aligned) == meaning(one)
    assert (not changes(aligned, other, CONTENT)) == (meaning(one) == meaning(other))


def test_a_plurals_members_are_a_difference():
    one = marked("[राम|P] [सीता|P] [लव|P] [वे|P]")
    a, b, c, plural = one.annotation.entities

    def having(*members):
        entities = (a, b, c, replace(plural, members=tuple(member.id for member in members)))
        return replace(one.annotation, entities=entities)

    assert differences(having(a, b), having(b, a), one.text.content) == []
    [found] = differences(having(a, b), having(a, c), one.text.content)
    assert (found.topic, found.first, found.second) == ("members", "“राम”, “सीता”", "“राम”, “लव”")


def test_overlapping_marks_cut_a_text_into_runs():
    marks = {"a": [[Span(0, 4)], [Span(1, 2)]], "b": [[Span(3, 5)]]}
    assert marked_runs("uvwxyz", marks) == [
        ("u", ["a"]),
        ("v", ["a"]),
        ("w", ["a"]),
        ("x", ["a", "b"]),
        ("y", ["b"]),
        ("z", []),
    ]


def test_a_name_that_joins_and_becomes_canonical_is_one_fix_and_goes_back_whole():
    story = marked("[वह|P:a] [नवाब|P:a] था। [सिराज|P:b] आया।")
    content, submitted = story.text.content, story.annotation
    context = Context(content, language_for("hi"))
    reviewed = apply(MoveMentions(mentions=("m3",), entity="a"), submitted, context)
    [fix] = fixes(submitted, reviewed, content)
    assert "“सिराज” becomes the canonical mention." in str(fix.description)
    assert without(fix, submitted, reviewed) == submitted


def test_removing_a_speaker_says_what_that_does_to_their_speech():
    document = marked("[मीरा|P] बोली, चलो। [गोपाल|P] आया।")
    meera, gopal = document.annotation.mentions
    speech = Speech("s", (Span(11, 14),), speaker=meera.entity)
    submitted = document.annotation.updated(speeches=[speech])
    found = fixes(submitted, submitted.with_mentions([]), document.text.content)
    assert [(fix.mentions, str(fix.description)) for fix in found] == [
        (
            (meera,),
            "Removed: it is not a mention. It was the speaker or the addressee of 1 speech.",
        ),
        ((gopal,), "Removed: it is not a mention."),
    ]
