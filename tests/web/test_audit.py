import pytest
from django.urls import reverse

from annotator.accounts import services
from annotator.curation.departures import remove_member
from annotator.errors import ConflictError
from tests.cast import browser_of


def trail(project):
    return [str(entry) for entry in project.audit_entries.reverse()]


def test_changes_of_membership_are_recorded(project, manager, author):
    for role in ("reviewer", "reviewer"):
        services.set_role(project=project, user=manager, username="author", role=role)
    remove_member(project=project, user=manager, username="author")
    assert trail(project) == [
        "manager created the project Stories",
        "manager added author as annotator",
        "manager changed the role of author from annotator to reviewer",
        "manager removed author",
    ]


def test_a_refused_change_is_not_recorded(project, manager):
    with pytest.raises(ConflictError):
        remove_member(project=project, user=manager, username="manager")
    assert trail(project) == ["manager created the project Stories"]


def test_a_manager_reads_the_trail_newest_first(project, manager, author):
    client = browser_of(manager)
    assert "manager added author" in client.get(reverse("audit", args=[project.pk])).text
    entries = client.get(f"/api/v1/projects/{project.pk}/audit/").json()["results"]
    assert [(entry["action"], entry["subject"]) for entry in entries] == [
        ("added", "author as annotator"),
        ("created the project", "Stories"),
    ]


def test_only_the_settings_that_changed_are_recorded(project, manager):
    services.configure_project(
        project=project, user=manager, name="Stories", resolver="b1", guidelines="Tag gods."
    )
    assert trail(project)[1:] == [
        "manager changed the setting “Suggestions come from” from “mln” to “b1”",
        "manager changed the setting guidelines",
    ]
