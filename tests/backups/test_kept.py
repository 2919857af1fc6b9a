"""Every backup in `kept/` restores, into either database, with all that it held."""

import json

import pytest
from django.contrib.auth.hashers import check_password

from tests.backups.samples import KEPT, VERSION, caller, content

VERSIONS = sorted({VERSION, *(path.stem for path in KEPT.glob("*.zip"))})

# Neither is stored: a type's label in a dispute's sentence, and the guess at a mention's kind.
WORKED_OUT_ANEW = {
    '"submitted_as": "LOCATION,': '"submitted_as": "Location,',
    '"entity": "at631to649", "kind": "generic"': '"entity": "at631to649", "kind": "name"',
}


def as_far_as(then, now):
    """`now`, less any fields that have been added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then.keys() & now.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


@pytest.mark.parametrize(
    ("version", "way"),
    # An earlier version is migrated in the first database, so it begins in each.
    [(version, "sqlite-postgresql") for version in VERSIONS]
    + [(version, "postgresql-sqlite") for version in VERSIONS if version != VERSION],
)
def test_a_kept_backup_restores_whole_and_moves_on_whole(version, way, empty_site):
    backup = KEPT / f"{version}.zip"
    said = backup.with_suffix(".json").read_text(encoding="utf-8")
    for then, now in WORKED_OUT_ANEW.items():
        said = said.replace(then, now)
    facts = json.loads(said)
    facts["tokens/"]["results"][0].pop("last_used_at", None)  # asking for it is a use
    token, password, edited = (facts.pop(key) for key in ("token", "password", "edited"))
    first, site = map(empty_site, way.split("-"))
    first.succeed("restore", backup)
    first.succeed("backup", first.folder / "moved.zip")
    site.succeed("restore", first.folder / "moved.zip")

    api = caller(site.serve("--no-workers")[0], token)
    for route, then in facts.items():
        assert as_far_as(then, content(api.get(route))) == then, route
    [(hashed,)] = site.sql("SELECT password FROM accounts_user WHERE username = 'demo-manager'")
    assert check_password(password, hashed)
    entitled = "SELECT username FROM accounts_user WHERE starts_projects {} creates_accounts"
    assert (
        site.sql(entitled.format("AND")) == site.sql(entitled.format("OR")) == [("demo-manager",)]
    )

    route = f"layers/{edited}/"
    assert api.post(f"{route}operations/", key="r", version=4, command={"op": "redo"}).status == 200
    assert [mention["id"] for mention in api.get(route).json["mentions"]] == ["m0", "m1", "m2"]
    assert api.post("projects/", name="Begun afterwards", language="hi").status == 201
