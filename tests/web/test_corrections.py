import re

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.agreement.summary import for_documents
from annotator.corrections import services
from annotator.corrections.restoration import place_of
from annotator.curation import reviews as curation
from annotator.curation import stranded
from annotator.curation.checklists import change_times, checklist
from annotator.curation.gold import current
from annotator.curation.work import tasks
from annotator.errors import ConflictError
from annotator.exchange.imports import import_files
from annotator.layers import selectors
from annotator.layers.services import discard, start_layer
from coref import formats
from coref.errors import InputError
from coref.text import wording
from tests.cast import (
    STORY,
    as_reviewer,
    browser_of,
    confirm_all,
    edit,
    entities,
    import_text,
    release,
    span,
    submit,
    tag,
)
from tests.support import marked


@pytest.fixture
def correct(document, manager):
    def correct(words, replacement, **more):
        given = {"document": document, "user": manager, "revision": document.revision.pk} | more
        return services.correct_spelling(words=words, replacement=replacement, **given)

    return correct


def words_in(layer):
    mentions = selectors.current(layer).mentions
    return [wording(layer.revision.content, mention.spans) for mention in mentions]


def test_mentions_follow_and_undo_ends(tagged, correct):
    before, version = entities(tagged), tagged.version
    correct("मीरा", "मीराबाई")
    correct("गोपाल", "गोपालदास", at=[span("गोपाल", 1)[0] + 3])
    assert words_in(tagged) == ["मीराबाई", "उसने", "गोपाल", "गोपालदास"]
    assert (entities(tagged), tagged.version) == (before, version + 2)
    with pytest.raises(InputError, match="nothing to undo"):
        edit(tagged, "undo")


def test_a_refused_correction_changes_nothing(document, correct, author):
    seen = document.revision.pk
    correct("मीरा", "मीराबाई")
    with pytest.raises(ConflictError):
        correct("गोपाल", "हरि", revision=seen)
    with pytest.raises(PermissionDenied):
        correct("गोपाल", "हरि", user=author)
    for words, replacement, more in [
        ("गोपा", "हरि", {}),
        ("गोपाल", "गोपाल", {}),
        ("गोपाल", "ह\0रि", {}),
        ("गोपाल", "हरि", {"at": [1]}),
        ("गोपाल", "हरि", {"at": []}),
    ]:
        with pytest.raises(InputError):
            correct(words, replacement, **more)
    assert document.revisions.count() == 2


def test_a_correction_that_strands_is_shown_and_needs_confirming(tagged, document, manager):
    client, url = browser_of(manager), reverse("correct-spelling", args=[document.pk])
    asked = {"revision": document.revision.pk, "words": "उसने", "delete": 1, "everywhere": 1}
    assert "है। <mark>उसने</mark> गोपाल" in client.post(url, asked).text
    assert (document.revisions.count(), tagged.stranded.count()) == (1, 0)
    client.post(url, asked | {"may_strand": 1})
    assert "<mark>उसने</mark>" in client.get(reverse("stranded", args=[tagged.pk])).text


def test_confirming_shows_nothing_of_a_blind_layer(independent, tagged, document, manager, correct):
    start_layer(document=document, user=manager)
    with pytest.raises(services.WouldStrandError) as refusal:
        correct("उसने", "")
    assert (refusal.value.count, refusal.value.shown) == (1, [])


def test_a_stranded_mention_goes_back_as_it_was(tagged, correct, author):
    edit(tagged, "set_members", entity="egopal2", members=["emeera", "egopal"])
    before = selectors.current(tagged)
    correct("उसने गोपाल", "वह", may_strand=2)
    correct("वह", "उसने गोपाल")
    tagged.refresh_from_db()
    for item, words in zip(tagged.stranded.all(), ("उसने", "गोपाल"), strict=True):
        assert place_of(item, tagged).likeliest.of(STORY) == "उसने गोपाल"
        start, end = span(words)
        given = {"id": item.pk, "revision": tagged.revision_id, "start": start, "end": end}
        stranded.put_back(layer=tagged, user=author, **given)
    assert selectors.current(tagged) == before


def test_a_correction_of_the_text_is_not_the_reviewers(review, correct):
    confirm_all(review)
    correct("जयपुर", "जोधपुर शहर")
    correct("मीरा", "", may_strand=2)
    assert (checklist(review).changes, change_times(review)) == ([], {})
    as_reviewer(curation.approve, review)
    assert review.golds.get().snapshot.revision.number == 3


def test_a_review_starts_on_the_corrected_text(tagged, correct, reviewer):
    submit(tagged)
    correct("मीरा", "मीराबाई")
    review = curation.start_review(layer=tagged, user=reviewer)
    assert words_in(review.layer) == words_in(tagged) == ["मीराबाई", "उसने", "गोपाल", "गोपाल"]
    assert checklist(review).changes == []


def test_a_reviewers_corrections_can_be_taken_after_the_text_changed(review, tagged, correct):
    tag(review.layer, "city", "जयपुर", type="LOCATION")
    as_reviewer(curation.return_to_author, review, note="A place is missing.")
    correct("मीरा", "मीराबाई")
    assert [correction.mention.id for correction in checklist(review).changes] == ["city"]
    curation.take_fixes(review=review, user=review.author)
    assert words_in(tagged)[:2] == ["मीराबाई", "जयपुर"]
    assert not curation.fixes_can_be_taken(review)


def test_a_correction_of_the_text_is_no_disagreement(review, document, teammate, manager, correct):
    other, _ = start_layer(document=document, user=teammate)
    tag(other, "a", "मीरा")
    tag(other, "b", "उसने", entity="ea")
    tag(other, "c", "गोपाल")
    tag(other, "d", "गोपाल", 1)
    correct("मीरा", "मीराबाई")
    submit(other)
    found = for_documents([document]).agreement.figures
    assert {found[name].value for name in ("mentions", "conll", "alpha")} == {1.0}


def test_gold_follows_a_correction_and_says_so(gold, project, document, manager, correct):
    correct("मीरा", "गीताबाई")
    client = browser_of(manager)
    exported = client.get(f"/api/v1/projects/{project.pk}/export/?to=json").text
    assert ("मीरा" in exported, "corrected_at" in exported) == (False, True)
    assert current(document).snapshot.annotation == selectors.current(gold.snapshot.layer)
    assert current(document).corrected_from == gold
    assert "corrected after approval" in str(release(project, manager).card)
    assert "followed a correction" in client.get(reverse("document", args=[document.pk])).text


def test_gold_that_lost_a_mention_waits_for_a_decision(gold, project, document, manager, correct):
    correct("उसने", "", may_strand=3)
    client, layer = browser_of(manager), gold.snapshot.layer
    exports = [f"/api/v1/projects/{project.pk}/export/", f"/api/v1/documents/{document.pk}/export/"]
    assert [client.get(url).status_code for url in exports] == [409, 409]
    with pytest.raises(ConflictError, match="Decide about them first"):
        release(project, manager)
    assert [(task.kind, task.target) for task in tasks(manager)] == [("decide", layer.pk)]
    client.post(reverse("stranded", args=[layer.pk]), {"ids": layer.stranded.get().pk})
    assert [client.get(url).status_code for url in exports] == [200, 200]


def test_an_untouched_layer_can_still_be_discarded(layer, document, author, correct):
    correct("मीरा", "मीराबाई")
    assert "Discard" in browser_of(author).get(reverse("document", args=[document.pk])).text
    discard(layer=layer, user=author)
    assert not document.layers.exists()


def test_a_treebanks_sentences_are_not_split(project, manager):
    data = formats.write([marked("[मीरा|P] घर आई।")], formats.FORMATS["corefud"]).data
    files = [SimpleUploadedFile("a.conllu", data.replace(b"\tX\t", b"\tNOUN\t"))]
    [document] = import_files(project=project, user=manager, files=files, described={}).documents
    given = {"document": document, "user": manager, "revision": document.revision.pk}
    with pytest.raises(InputError, match="CoNLL-U"):
        services.split_sentence(**given, at=5)
    revision = services.correct_spelling(**given, words="घर", replacement="घर-बार")
    assert [row.form for row in revision.blocks[0].rows] == ["मीरा", "घर-बार", "आई", "।"]


def test_a_name_is_offered_and_corrected_with_its_endings(project, manager):
    project.language = "bn"
    project.save()
    content = "রতণ বলল। রতণকে ডাকো। রতণের বাড়ি। রতন বলল। রতণও এল।"
    document = import_text(project=project, user=manager, title="ক", content=content)
    browser, at = browser_of(manager), reverse("correct-spelling", args=[document.pk])
    page = browser.get(at, {"words": "রতণ"}).text
    assert re.findall("<mark>(.*?)</mark>", page) == ["রতণ", "রতণকে", "রতণের", "রতণও"]
    given = {"revision": document.revision.pk, "words": "রতণ", "replacement": "রত্না"}
    browser.post(at, given | {"at": content.index("রতণের")})
    names = reverse("correct-names", args=[document.pk])
    assert re.findall(r'name="variants" value="(\w+)"[^>]*checked', browser.get(names).text) == [
        "রতণ"
    ]
    given = {"revision": document.revision.pk, "variants": "রতণ", "spelling": "রতন"}
    browser.post(names, given | {"inflected": "on"})
    assert document.revision.content == "রতন বলল। রতনকে ডাকো। রত্নার বাড়ি। রতন বলল। রতনও এল।"


def test_the_pages_correct_unify_split_and_join(document, manager, author):
    def post(name, **data):
        data = {"revision": document.revision.pk} | data
        return browser_of(manager).post(reverse(name, args=[document.pk]), data, follow=True).text

    assert "Give the correct spelling" in post("correct-spelling", words="मीरा", everywhere="on")
    assert "since you saw it" in post("correct-spelling", words="मीरा", replacement="क", revision=0)
    assert "in 1 place" in post("correct-spelling", words="मीरा", replacement="मिरा", at=0)
    names = reverse("correct-names", args=[document.pk])
    assert 'value="मिरा"' in browser_of(manager).get(names).text
    post("correct-names", variants=["मीरा", "मिरा"], spelling="मीरा")
    assert "Split sentence 1 before “जयपुर”" in post("correct-sentences", split=5)
    assert "Joined sentences 1 and 2" in post("correct-sentences", join=5)
    assert document.revision.text == document.revisions.get(number=1).text
    assert (document.revision.number, document.revision.content) == (5, STORY)
    assert browser_of(author).get(names).status_code == 403
