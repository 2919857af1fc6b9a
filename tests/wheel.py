"""Installs Paatra as a user would, in a new environment, and tries it away from the checkout.

`python -m tests.wheel` builds the wheel, and lends it the dependencies that it declares from the
environment that runs this. Given a requirement, such as `git+file://$PWD`, it installs that
instead, with dependencies of its own.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import distribution, distributions
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ("fixtures", "static", "templates")


def install(folder, requirement):
    def pip(*arguments):
        command = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "--quiet"]
        subprocess.run([*command, *arguments], check=True)

    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    [packages] = folder.glob("lib/*/site-packages")
    if requirement:
        pip("install", "--no-compile", "--constraint", ROOT / "constraints.txt", requirement)
        return packages
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    pip("install", "--no-deps", "--no-compile", *folder.glob("*.whl"))
    [paatra] = distributions(name="paatra", path=[str(packages)])
    lend(paatra, "", packages, set())
    pip("check")
    return packages


def lend(needing, extra, packages, lent):
    """Links to what a distribution requires, and so on, which saves unpacking a gigabyte again."""
    for required in map(Requirement, needing.requires or ()):
        if required.marker and not required.marker.evaluate({"extra": extra}):
            continue
        found = distribution(required.name)
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))
        for its_extra in ("", *required.extras):
            if (found.name, its_extra) not in lent:
                lent.add((found.name, its_extra))
                lend(found, its_extra, packages, lent)


def check_files(packages):
    listing = ["git", "ls-files", "-z", "annotator", "coref", *ASSETS]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]
    places = [f"paatra_assets/{name}" if name.startswith(ASSETS) else name for name in names]
    assert places
    lacking = [place for place in places if not (packages / place).is_file()]
    assert not lacking, lacking
    fonts = packages / "paatra_assets/static/fonts"
    for font in fonts.glob("*.woff2"):
        family = font.name.rsplit("-", 3)[0]  # less its script, axis and style
        assert (fonts / f"{family}-LICENSE.txt").is_file(), f"{font.name} has no licence"


def check_pages(printed):
    url = re.search(r"http://127\.0\.0\.1:\d+", printed)[0]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(path, **form):
        with browser.open(url + path, urlencode(form).encode() if form else None) as response:
            return response.read().decode(errors="replace")

    assert json.loads(fetch("/healthz"))["status"] == "ok"
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch("/login/"))[1]
    password = re.search(r"demo-manager +(\w+)", printed)[1]
    home = fetch("/login/", username="demo-manager", password=password, csrfmiddlewaretoken=token)
    assert "Your projects" in home
    linked = set(re.findall(r'"(/static/[^"]+)"', fetch("/layers/1/")))
    assert {".css", ".js", ".woff2"} <= {Path(path).suffix for path in linked}
    assert all(map(fetch, linked))
    browser.addheaders = [("Accept-Language", "bn")]
    assert "প্রজেক্ট" in fetch("/")
    assert '"Person"' in fetch("/messages/hi.js")


def check_commands(paatra, home):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PAATRA", "PYTHON"))}
    place = {"cwd": home, "env": inherited | {"HOME": str(home), "PAATRA_OFFLINE": "1"}}
    place["env"]["PAATRA_ENCODER_DIR"] = str(home)  # so that none in a cache is seen
    command = [paatra, "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **place) as server:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                line = server.stdout.readline()
                assert line, "the server ended before it was ready"
                printed += line
            check_pages(printed)
        finally:
            server.terminate()
    assert (home / ".paatra/paatra.sqlite3").is_file()

    (home / "in.txt").write_text("मीरा जयपुर आई। वह हँसी।", encoding="utf-8")
    resolve = ["resolve", "in.txt", "--output=out.conllu", "--language=hi", "--mentions=detect"]
    subprocess.run([paatra, *resolve], check=True, **place)
    assert "Entity=" in (home / "out.conllu").read_text(encoding="utf-8")


def main(requirement=None):
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        check_files(install(home / "venv", requirement))
        check_commands(home / "venv/bin/paatra", home)
    print(f"{requirement or 'The wheel'} installs, and works away from the checkout.")


if __name__ == "__main__":
    main(*sys.argv[1:])
