"""Direct speech, through editing, corrections, verification and agreement."""

import pytest

from annotator.agreement.summary import for_documents
from annotator.corrections.services import correct_spelling
from annotator.curation import disputes, reviews
from annotator.curation.checklists import checklist
from annotator.curation.gold import current
from annotator.errors import ConflictError
from annotator.layers import selectors
from annotator.layers.services import start_layer
from annotator.schemes.attributes import define
from tests.cast import AUTHORS, as_reviewer, confirm_all, edit, fill, span, submit

SAID = "गोपाल जयपुर आया।"


def speak(layer, key, words, **roles):
    edit(layer, "add_speech", id=key, spans=[span(words)], text=words, **roles)


def roles(layer):
    return [(one.speaker, one.addressee) for one in selectors.current(layer).speeches]


@pytest.fixture
def spoken(tagged):
    speak(tagged, "s", SAID, speaker="egopal2", addressee="emeera")
    return tagged


def test_a_speaker_follows_a_merge_and_undo_brings_it_back(spoken):
    edit(spoken, "link", mention="gopal2", antecedent="gopal")
    assert roles(spoken) == [("egopal", "emeera")]
    edit(spoken, "undo")
    assert roles(spoken) == [("egopal2", "emeera")]


def test_speech_holds_a_correction_across_its_edge(spoken, document, manager):
    change = {"words": "में रहती", "replacement": "आई"}
    speak(spoken, "t", "रहती है।", speaker="emeera")
    correct_spelling(document=document, user=manager, revision=document.revision.pk, **change)
    spoken.refresh_from_db()
    content = selectors.context(spoken).content
    assert [one.spans[0].of(content) for one in selectors.current(spoken).speeches] == [
        "आई है।",
        SAID,
    ]


def test_speech_must_be_checked_and_a_fix_of_its_speaker_agreed_to(spoken, reviewer):
    submit(spoken)
    review = reviews.start_review(layer=spoken, user=reviewer)
    confirm_all(review)
    with pytest.raises(ConflictError, match="1 is still unchecked"):
        as_reviewer(reviews.approve, review)
    edit(review.layer, "set_roles", speech="s", speaker="emeera", addressee=None)
    as_reviewer(reviews.approve, review)
    [dispute] = review.disputes.all()
    assert (str(dispute.submitted_as), str(dispute.fix)) == (
        "“गोपाल” speaks to “मीरा”.",
        "“मीरा” speaks.",
    )
    assert current(spoken.document) is None
    disputes.withdraw(dispute=dispute, user=reviewer, version=dispute.version)
    assert current(spoken.document).snapshot.annotation == selectors.current(spoken)


def test_withdrawing_a_merge_gives_the_speaker_back(spoken, reviewer):
    submit(spoken)
    review = reviews.start_review(layer=spoken, user=reviewer)
    edit(review.layer, "link", mention="gopal2", antecedent="gopal")
    as_reviewer(reviews.set_verdicts, review, mentions=checklist(review).waiting)
    as_reviewer(reviews.approve, review)
    [dispute] = review.disputes.all()
    disputes.withdraw(dispute=dispute, user=reviewer, version=dispute.version)
    assert current(spoken.document).snapshot.annotation == selectors.current(spoken)


def test_agreement_has_kappa_for_speakers_and_attributes(
    independent, document, manager, author, teammate
):
    define(project=independent, user=manager, name="polite", of="mention", form="yes_no")
    sentences = ["मीरा जयपुर में", "उसने गोपाल को", SAID, "मीरा हँसी।"]
    document.refresh_from_db()
    for user, speakers, polite in ((author, "aabb", "yynn"), (teammate, "aaab", "ynyn")):
        layer, _ = start_layer(document=document, user=user)
        fill(layer, AUTHORS)
        for n, (words, speaker, value) in enumerate(zip(sentences, speakers, polite, strict=True)):
            speak(layer, f"s{n}", words, speaker=speaker)
            value = {"y": "yes", "n": "no"}[value]
            edit(layer, "set_attribute", mention=f"m{n + 1}", attribute="polite", value=value)
        submit(layer)
    figures = for_documents([document]).agreement.figures
    names = ("speech", "speaker_kappa", "attribute_kappa.polite")
    assert [figures[name].value for name in names] == [1, 0.5, 0]
