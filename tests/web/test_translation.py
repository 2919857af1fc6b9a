"""What a person reads in the templates can be translated, and is in the language they chose."""

import re
from html.parser import HTMLParser

import pytest
from django.contrib.auth.hashers import make_password
from django.template.base import Lexer, TokenType
from django.test import Client

from annotator.accounts.models import User
from annotator.locations import ASSETS
from tests.cast import browser_of

TEMPLATES = ASSETS / "templates"
SHOWN_ATTRIBUTES = {"alt", "aria-label", "data-confirm", "label", "placeholder", "title"}
CSS_CLASS = re.compile(r"{% block (width|body_class) %}\w+")
MARKED_BLOCK = re.compile(r"{% blocktranslate.*?endblocktranslate %}", re.S)
NOT_TRANSLATED = re.compile(r"<kbd>.*?</kbd>|<code>.*?</code>|Ctrl\+[\w+]+|Paatra")
# In a tag or a variable: an English plural, a default, or a string that begins as a sentence does.
ENGLISH_ARGUMENT = re.compile(r"""pluralize|default:["']\w|(?<!_\()["'][A-Z][a-z][^"']*["']""")


class VisibleText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pieces = []

    def handle_data(self, data):
        self.pieces.append(data.strip())

    def handle_starttag(self, tag, attrs):
        self.pieces += [value for name, value in attrs if name in SHOWN_ATTRIBUTES]


def unmarked(source):
    found, html = [], ""
    for token in Lexer(MARKED_BLOCK.sub("", CSS_CLASS.sub("", source))).tokenize():
        if token.token_type == TokenType.TEXT:
            html += token.contents
        elif token.token_type != TokenType.COMMENT and not token.contents.startswith("translate "):
            found += ENGLISH_ARGUMENT.findall(token.contents)
    text = VisibleText()
    text.feed(NOT_TRANSLATED.sub("", html))
    text.close()
    return found + [piece for piece in text.pieces if re.search("[A-Za-z]{2}", piece)]


def test_no_template_shows_unmarked_english():
    paths = TEMPLATES.rglob("*.html")
    found = {path.relative_to(TEMPLATES): unmarked(path.read_text()) for path in paths}
    assert len(found) > 50
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "source",
    [
        "<p>Hello</p>",
        "{% if late %}too late{% endif %}",
        '<input aria-label="Name of {{ user }}">',
        "{{ count|pluralize }}",
        '{{ new|yesno:"New,Old" }}',
        '{{ type|default:"no type" }}',
        '{% include "task.html" with label="Open" %}',
    ],
)
def test_unmarked_english_is_noticed(source):
    assert unmarked(source)


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def test_a_choice_on_the_login_page_follows_its_person_and_nobody_else(client, author, teammate):
    User.objects.update(password=make_password("a password"))

    def log_in(browser, user):
        login = {"username": user.username, "password": "a password"}
        return language_of(browser.post("/login/", login, follow=True))

    client.post("/language/", {"language": "hi"})
    assert language_of(client.get("/login/")) == log_in(client, author) == "hi"
    elsewhere = Client(headers={"Accept-Language": "bn-BD, en;q=0.5"})
    assert log_in(elsewhere, author) == "hi"
    elsewhere.post("/logout/")
    assert log_in(elsewhere, teammate) == "bn"
    assert client.post("/language/", {"language": "fr"}).status_code == 400
    assert language_of(client.get("/")) == "hi"


def test_a_refusal_has_one_code_in_every_language(author, layer):
    route, edit = f"/api/v1/layers/{layer.pk}/operations/", {"key": "k", "version": 0}
    edit["command"] = {"op": "remove_mention", "mention": "nobody"}
    answers = [
        browser_of(author).post(route, edit, "application/json", headers=asked).json()
        for asked in ({"Accept-Language": code} for code in ("en", "hi", "bn"))
    ]
    assert [answer["code"] for answer in answers] == ["invalid"] * 3
    assert len({answer["detail"] for answer in answers}) == 3
