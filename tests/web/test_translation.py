"""What a person reads in the templates can be translated."""

import re
import shutil
from html.parser import HTMLParser
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.template.base import Lexer, TokenType

import annotator
from annotator.locations import ASSETS
from tests.support import lacking

TEMPLATES = ASSETS / "templates"
SHOWN_ATTRIBUTES = {"alt", "aria-label", "data-confirm", "label", "placeholder", "title"}
CSS_CLASS = re.compile(r"{% block width %}\w+")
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


def test_makemessages_gives_no_warning(tmp_path, monkeypatch):
    if not shutil.which("xgettext"):
        lacking("GNU gettext is not on PATH")
    shutil.copytree(TEMPLATES, tmp_path / "templates")
    shutil.copytree(Path(annotator.__file__).parent, tmp_path / "annotator")
    (tmp_path / "locale").mkdir()
    monkeypatch.chdir(tmp_path)
    output = StringIO()
    call_command("makemessages", locale=["hi"], stdout=output, stderr=output)
    assert output.getvalue() == "processing locale hi\n"
    catalog = (tmp_path / "locale/hi/LC_MESSAGES/django.po").read_text()
    assert 'msgid "Make it gold"' in catalog
    assert 'msgid_plural "Added %(count)s documents."' in catalog
