"""What people type stays text, on every page, in every header and in the data card."""

import re
from email.message import Message
from html import unescape
from html.parser import HTMLParser
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.access.walking import TABLE, Line, Walker
from tests.scenes import MARKUP

pytestmark = pytest.mark.any_database


class Page(HTMLParser):
    """`planted` are the tags that the markup got into, and `inline` any script or style."""

    def __init__(self, html):
        super().__init__()
        self.planted, self.inline = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if any("xss" in name for name in (tag, *given)):
            self.planted.append(self.get_starttag_text())
        runs = tag == "script" and "src" not in given and given.get("type") != "application/json"
        if runs or tag == "style" or any(re.match("on|hx-on|style$", name) for name in given):
            self.inline.append(self.get_starttag_text())


def test_the_check_sees_markup_that_is_not_escaped():
    for place in ("<p>{}</p>", '<a title="{}">', "<textarea>{}</textarea>", "<script>{}</script>"):
        assert Page(place.format(MARKUP)).planted
    assert len(Page('<p style="" ><a onclick=""><script></script><style></style>').inline) == 4


def test_markup_stays_text_on_every_page_and_in_every_header(scenes):
    walker, showing = Walker(scenes), set()
    for line in (line for line in TABLE if line.method == "GET" or not line.in_api):
        for who in line.allowed[: 2 if line.method == "GET" and not line.in_api else 1]:
            response = walker.send(line, who, follow=True)
            assert response["X-Content-Type-Options"] == "nosniff"
            policy = response["Content-Security-Policy"]
            assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
            if download := response.get("Content-Disposition"):
                header = Message()
                header["Content-Disposition"] = download
                assert header.get_content_disposition() == "attachment"
                assert re.fullmatch(r'[^<>"/\\]+', header.get_filename()), download
            if response.get("Content-Type", "").startswith("text/html"):
                html = response.body.decode()
                page = Page(html)
                assert (page.planted, [] if download else page.inline) == ([], []), str(line)
                assert "&amp;lt;xss" not in html, f"{line} escapes twice"
                if MARKUP in unescape(html):
                    showing.add(line)
    assert len(showing) > 70


def test_markup_in_a_refusal_stays_text(scenes):
    walker = Walker(scenes)
    for method, address, data in (
        ("GET", "/projects/{project}/export/", "to={markup}"),
        ("POST", "/projects/{project}/members/", "username={markup}&role=manager"),
        ("POST", "/projects/{project}/members/remove/", "username={markup}"),
        ("POST", "/accounts/", "username={markup}"),
        ("POST", "/login/", "username={markup}&password=x&next={markup}"),
    ):
        who = "administrator" if address == "/accounts/" else "manager"
        html = walker.send(Line("", (), method, address, data), who).text
        assert (Page(html).planted, MARKUP in unescape(html)) == ([], True), address


def test_markup_stays_text_in_a_release(scenes):
    file = Walker(scenes).send(Line("", (), "GET", "/releases/{release}/file/"), "manager")
    with ZipFile(BytesIO(file.body)) as zipped:
        [card] = [zipped.read(n).decode() for n in zipped.namelist() if n.endswith("README.md")]
        assert not re.search(r'[<>"]', "".join(zipped.namelist()))
    assert card.count(r"\<xss xss=1\>") == card.count("<xss") >= 6
