"""What a person reads in the scripts can be translated."""

import re
import shutil

from django.core.management import call_command

from annotator.locations import ASSETS
from tests.support import lacking

SCRIPTS = ASSETS / "static/js"
STRING = r'"(?:[^"\\\n]|\\.)*"'
MARKED = re.compile(rf"\bn?gettext\(\s*({STRING})(?:,\s*({STRING}))?")


def sources():
    texts = (path.read_text() for path in SCRIPTS.rglob("*.js"))
    return [re.sub(r"/\*.*?\*/|(?:^| )//[^\n]*", "", text, flags=re.M | re.S) for text in texts]


def test_makemessages_finds_every_marked_string(tmp_path, monkeypatch):
    if not shutil.which("xgettext"):
        lacking("GNU gettext is not on PATH")
    shutil.copytree(SCRIPTS, tmp_path / "js")
    (tmp_path / "locale").mkdir()
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", domain="djangojs", locale=["hi"], no_wrap=True, verbosity=0)
    catalog = (tmp_path / "locale/hi/LC_MESSAGES/djangojs.po").read_text()
    found = set(re.findall(r"^msgid(?:_plural)? (.+)", catalog, flags=re.M)) - {'""'}
    marked = {one for source in sources() for pair in MARKED.findall(source) for one in pair if one}
    assert '"Not a mention"' in found
    assert found == marked


def test_no_sentence_is_left_unmarked():
    unmarked = " ".join(MARKED.sub("", source) for source in sources())
    assert re.findall(r'["`][A-Z][a-z]+ [a-z][a-z]+.*', unmarked) == []
