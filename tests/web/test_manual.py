"""The manual's links lead somewhere."""

import re

from annotator.locations import ASSETS

PAGES = [*ASSETS.glob("*.md"), *ASSETS.glob("docs/*.md")]


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.+)", prose, re.M)
    return {re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page, path, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    ]
    broken = [
        f"{page.name}: {path}#{anchor}"
        for page, path, anchor in links
        for target in [page.parent / path if path else page]
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert len(links) > 100
    assert broken == []
