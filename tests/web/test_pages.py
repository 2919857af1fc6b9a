import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.accounts.models import Project, User
from annotator.corpus.models import Document
from annotator.layers.services import start_layer
from coref import formats
from tests.cast import browser_of, edit, import_text, span
from tests.support import chains, marked


@pytest.fixture
def post(project, manager):
    def post(name, /, **data):
        return browser_of(manager).post(reverse(name, args=[project.pk]), data, follow=True)

    return post


def exported(user, route, instance, to="json", **query):
    return browser_of(user).get(reverse(route, args=[instance.pk]), {"to": to, **query})


def test_whoever_creates_a_project_manages_it(outsider):
    given = {"name": "Mine", "language": "bn", "workflow": "independent"}
    browser_of(outsider).post(reverse("new-project"), given)
    assert Project.objects.get(name="Mine").memberships.get(user=outsider).role == "manager"


def test_a_manager_can_create_a_members_account(post):
    page = post("members", username="second", role="reviewer", new_account="on")
    assert User.objects.get(username="second").check_password(page.context["password"])


def test_a_mistyped_username_creates_nothing(post, project):
    assert "no account named autor" in post("members", username="autor", role="reviewer").text
    assert project.memberships.count() == 1


def test_the_last_manager_stays(post, project):
    assert (
        "needs a manager"
        in post("members", username="manager", role="annotator", change="role").text
    )
    assert "needs a manager" in post("remove-member", username="manager").text
    assert project.memberships.get().role == "manager"


def test_a_removed_member_loses_access_but_not_their_work(post, tagged, author):
    post("remove-member", username="author")
    assert browser_of(author).get(reverse("editor", args=[tagged.pk])).status_code == 404
    assert tagged.mentions.count() == 4


def test_one_bad_file_is_named_and_the_rest_go_in(post):
    files = [SimpleUploadedFile("bad.txt", b"\xe9"), SimpleUploadedFile("good.txt", "राम".encode())]
    assert "bad.txt: The file is not UTF-8" in post("add-texts", file=files, genre="story").text
    assert list(Document.objects.values_list("title", "genre")) == [("good", "story")]


def test_a_pasted_text_without_a_title_is_kept_on_the_form(post):
    assert "राम आया" in post("add-texts", content="राम आया।").text
    assert not Document.objects.exists()


def test_an_annotated_file_comes_back_from_its_layer(post, manager):
    story = marked("[मीरा|P:a] आई। [वह|P:a] [घर|L] गई।")
    data = formats.write([story], formats.FORMATS["corefud"]).data
    post("add-texts", file=SimpleUploadedFile("story.conllu", data))
    response = exported(manager, "export-layer", manager.layers.get(kind="imported"), "corefud")
    [again] = formats.read(response.content, formats.FORMATS["corefud"], "x").documents
    assert chains(again) == chains(story)


def test_markup_in_a_text_or_title_stays_text(project, manager):
    markup = "</script><img src=x>"
    document = import_text(project=project, user=manager, title=markup, content=markup)
    layer, _ = start_layer(document=document, user=manager)
    for name, instance in [("project", project), ("document", document), ("editor", layer)]:
        assert "<img" not in browser_of(manager).get(reverse(name, args=[instance.pk])).text
    disposition = exported(manager, "export-layer", layer)["Content-Disposition"]
    assert disposition == 'attachment; filename="script-img-src-x.unverified.json"'


def test_ones_own_layer_exports_as_unverified(tagged, author):
    [document] = json.loads(exported(author, "export-layer", tagged).content)["documents"]
    assert document["metadata"] == {"status": "unverified", "annotator": "author"}


def test_gold_exports_with_who_verified_it(gold, project, manager):
    text = exported(manager, "export-project", project, "corefud").text
    assert (
        "# meta::status = verified\n# meta::annotator = author\n# meta::verified_by = reviewer"
        in text
    )
    assert "Entity=(e1-person-1-canonical:yes)" in text


def test_nothing_unapproved_exports_as_gold(review, document, manager):
    assert exported(manager, "export-document", document).status_code == 409


def test_a_download_that_changes_something_says_so_first(layer, author):
    edit(layer, "add_mention", spans=[span("जय")], text="जय")
    assert "was split" in exported(author, "export-layer", layer, "corefud").text
    assert "1\tमीरा" in exported(author, "export-layer", layer, "corefud", anyway=1).text


def test_a_username_may_be_in_devanagari(post, project):
    post("members", username="सीता", role="annotator", new_account="on")
    assert project.memberships.filter(user__username="सीता").exists()


def test_an_archived_document_leaves_the_list_and_the_gold_but_is_kept(gold, project, manager):
    client, url = browser_of(manager), reverse("describe", args=[gold.document_id])
    client.post(url, {"title": "पुरानी", "archived": "on"})
    assert "पुरानी" not in client.get(reverse("project", args=[project.pk])).text
    assert exported(manager, "export-project", project).status_code == 409
    client.post(url, {"title": "पुरानी"})
    assert "पुरानी" in exported(manager, "export-project", project).text


def test_only_an_untouched_layer_can_be_discarded(tagged, teammate):
    untouched, _ = start_layer(document=tagged.document, user=teammate)
    for layer in (tagged, untouched):
        browser_of(layer.owner).post(reverse("discard", args=[layer.pk]))
    assert list(tagged.document.layers.all()) == [tagged]


def test_a_projects_own_guidelines_show_in_the_editor_as_text(post, layer, author):
    usual = {"resolver": "mln", "workflow": "verification", "unassisted_percent": 0}
    post("settings", name="Stories", **usual, guidelines="Tag <gods> as PERSON.")
    assert (
        "Tag &lt;gods&gt; as PERSON."
        in browser_of(author).get(reverse("editor", args=[layer.pk])).text
    )
