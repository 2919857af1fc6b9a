"""A project's groups of tabs, and its card on the home page."""

import re

import pytest

from annotator.accounts.services import create_project
from annotator.curation import work
from annotator.layers.assignments import assign
from tests.cast import browser_of, import_text

pytestmark = pytest.mark.any_database


def reachable(user, project):
    """Follows the tabs, and returns the name of each page as its own tab gives it."""
    client, addresses, names = browser_of(user), [f"/projects/{project.pk}/"], set()
    for address in addresses:
        page = client.get(address).text
        [tabs] = re.findall(r'(?s)<nav aria-label="Project">.*?</nav>', page)
        addresses += set(re.findall(r'href="(.*?)"', tabs)) - set(addresses)
        [name] = re.findall(r'aria-current="page">(.*?)<', tabs)
        names.add(name)
    return names


def test_the_tabs_lead_to_every_page_that_a_role_may_use(project, author, reviewer, manager):
    common = {"Documents", "Search", "Progress", "Members", "Agreement", "Casebook"}
    common |= {"Cast", "Statistics"}
    assert reachable(author, project) == common
    assert reachable(reviewer, project) == common | {"Releases"}
    managing = {"Releases", "Add texts", "Training", "Settings", "Audit trail"}
    managing |= {"Types and attributes"}
    assert reachable(manager, project) == common | managing


def test_a_card_counts_its_own_projects_gold_and_all_its_tasks(gold, project, manager, monkeypatch):
    monkeypatch.setattr(work, "MOST_OF_A_KIND", 1)
    create_project(user=manager, name="Unbegun", language="bn")
    for content in ("हरि आया।", "सीता गई।"):
        document = import_text(project=project, user=manager, title=content, content=content)
        assign(document=document, user=manager, usernames=["manager"])
    stories, unbegun = browser_of(manager).get("/").text.split("card tile")[1:]
    assert "1 of 3 documents approved" in stories
    assert "2 tasks wait for you" in stories
    assert "No texts to tag" in unbegun
    assert "for you" not in unbegun
