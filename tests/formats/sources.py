"""Makes books, PDFs and workbooks, and stands in for the MediaWiki API."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from urllib.parse import parse_qsl, quote, urlsplit

import openpyxl

from coref.formats.io import zips
from coref.formats.prose import mediawiki

LICENCE = "Creative Commons Attribution-Share Alike 4.0"
WIKI_TEXT = """<div class="mw-content-ltr mw-parser-output" lang="hi" dir="ltr">
<style>.hatnote{font-style:italic}</style><div role="note" class="hatnote">अन्य अर्थ देखें।</div>
<table class="infobox vcard"><tr><th>जन्म</th><td>1498</td></tr></table>
<p><b>मीरा</b> एक <a href="/wiki/कवि" title="कवि">कवयित्री</a> थीं।<sup id="cite_ref-1"
class="reference"><a href="#cite_note-1">[1]</a></sup></p>
<div class="mw-heading mw-heading2"><h2 id="रचनाएँ">रचनाएँ</h2><span class="mw-editsection">
[<a href="/w/index.php?action=edit">संपादित करें</a>]</span></div>
<figure typeof="mw:File/Thumb"><img src="a.jpg"><figcaption>मंदिर</figcaption></figure>
<ul><li><a href="/wiki/a">राग गोविंद</a></li><li><a href="/wiki/b">राग सोरठ</a></li></ul>
<div class="mw-heading mw-heading2"><h2 id="सन्दर्भ">सन्दर्भ</h2></div>
<ol class="references"><li>एक किताब</li></ol><ul><li>दूसरी किताब</li></ul>
<div role="navigation" class="navbox">भक्त कवि</div></div>"""
WIKI_PROSE = "मीरा एक कवयित्री थीं।\n\nरचनाएँ\n\nराग गोविंद\n\nराग सोरठ"


def zipped(files):
    encoded = ((name, d if isinstance(d, bytes) else d.encode()) for name, d in files.items())
    zips.pack(encoded, stream := BytesIO())
    return stream.getvalue()


def epub_parts(pages, contents=(), version=3):
    """`pages` are in the order of the spine, and `contents` has a label for each link."""
    items = [
        f'<item id="p{n}" href="Text/{quote(name)}" media-type="application/xhtml+xml"/>'
        for n, name in enumerate(pages)
    ]
    if version == 3:
        table = '<item id="t" href="t.xhtml" properties="nav" media-type="application/xhtml+xml"/>'
        links = "".join(f'<li><a href="Text/{to}">{label}</a></li>' for to, label in contents)
        listing = {"OPS/t.xhtml": f'<html><nav epub:type="toc"><ol>{links}</ol></nav></html>'}
    else:
        table = '<item id="t" href="t.ncx" media-type="application/x-dtbncx+xml"/>'
        links = "".join(
            f"<navPoint><navLabel><text>{label}</text></navLabel>"
            f'<content src="Text/{to}"/></navPoint>'
            for to, label in contents
        )
        listing = {"OPS/t.ncx": f"<ncx><navMap>{links}</navMap></ncx>"}
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    return listing | {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": '<package xmlns="http://www.idpf.org/2007/opf">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>नाव</dc:title>'
        f"<dc:rights>CC0</dc:rights></metadata><manifest>{table}{''.join(reversed(items))}"
        f"</manifest><spine>{spine}</spine></package>",
        **{
            f"OPS/Text/{name}": '<?xml version="1.0" encoding="utf-8"?>'
            f"<html><head><title/></head><body>{body}</body></html>"
            for name, body in pages.items()
        },
    }


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := BytesIO())
    return stream.getvalue()


def pdf(*pages):
    """Each page is its lines, as (x, y, text), or None for a scan. A letter is 6 points wide."""
    letters = sorted({letter for page in pages for *_, text in page or () for letter in text})
    codes = {letter: f"{code:02x}" for code, letter in enumerate(letters, start=33)}
    mapped = " ".join(f"<{code}> <{ord(letter):04x}>" for letter, code in codes.items())

    def stream(content):
        return f"<</Length {len(content)}>> stream\n{content}\nendstream"

    def drawn(page):
        if page is None:
            return "595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        return "\n".join(
            f"BT /F 10 Tf {x} {y} Td <{''.join(map(codes.get, text))}> Tj ET" for x, y, text in page
        )

    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 4 0 R>>",
        stream(f"{len(codes)} beginbfchar {mapped} endbfchar"),
    ]
    for page in pages:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>{contents}>>"]
        objects += [stream(drawn(page))]
    body = "".join(f"{n} 0 obj {content} endobj\n" for n, content in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


class _Wiki(BaseHTTPRequestHandler):
    """Answers as `action=parse` and `meta=siteinfo` do in JSON, with `formatversion=2`."""

    def do_GET(self):
        wiki, address = self.server, urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        wiki.asked.append((address.path.split("/")[1], query))
        assert (query["format"], query["formatversion"]) == ("json", "2")
        if (query["action"], query.get("siprop")) == ("query", "rightsinfo"):
            answer = {"batchcomplete": True, "query": {"rightsinfo": {"url": "", "text": LICENCE}}}
        elif "oldid" in query or (query.get("page") == "मीरा_बाई" and "redirects" in query):
            revision = int(query.get("oldid", wiki.revision))
            answer = {"parse": {"title": "मीरा बाई", "revid": revision, "text": wiki.text}}
        else:
            answer = {"error": {"code": "missingtitle", "info": "The page doesn't exist."}}
        self.send_response(wiki.status)
        self.send_header("Location", f"http://127.0.0.1:{wiki.server_port}/elsewhere/")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_wiki(monkeypatch):
    """Sends each site's requests to one server on loopback, which lists them in `asked`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Wiki) as wiki:
        wiki.asked, wiki.status, wiki.revision, wiki.text = [], 200, 4711, WIKI_TEXT
        Thread(target=wiki.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(mediawiki, "API", f"http://127.0.0.1:{wiki.server_port}/{{host}}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("PAATRA_OFFLINE")
        try:
            yield wiki
        finally:
            wiki.shutdown()
