"""Version 0.1.0 made the backup in `workflows/`. Each document's title says where it stands."""

import pytest

from tests.backups.samples import KEPT
from tests.calling import Caller

BEHIND, LOST, REOPENED, COPIED, SIDE_BY_SIDE, DISPUTED, READ = (
    f"documents/{pk}" for pk in range(1, 8)
)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_work_under_way_follows_the_present_rules(empty_site, database):
    site = empty_site(database)
    site.succeed("restore", KEPT.parent / "workflows" / "0.1.0.zip")
    server, _ = site.serve("--no-workers")
    manager, teammate = (
        Caller(server.url, Authorization=f"Token {site.paatra('token', name).stdout.split()[-1]}")
        for name in ("manager", "teammate")
    )

    exported = manager.get(f"{BEHIND}/export/?to=json").text
    assert ("गीता" in exported, "मीरा" in exported, "corrected_at" in exported) == (
        True,
        False,
        True,
    )
    assert manager.get(f"{LOST}/gold/").json["held"]
    assert manager.get(f"{LOST}/export/").status == 409

    layer = manager.get(f"{REOPENED}/layers/").json["results"][0]["id"]
    missing = manager.post(f"layers/{layer}/reviews/").json["missing"]
    assert [(one["words"], one["in_gold"]) for one in missing] == [("जयपुर", True)]

    late = teammate.post(f"{READ}/layers/").json
    assert teammate.post(f"layers/{late['id']}/submit/", version=0).status < 300
    counted = [manager.get(f"{one}/agreement/").json for one in (COPIED, SIDE_BY_SIDE, READ)]
    assert [(one["documents"], one["layers_not_blind"]) for one in counted] == [
        (0, 1),
        (1, 0),
        (0, 1),
    ]

    review = teammate.get("reviews/4/").json
    assert teammate.post("reviews/4/approve/", version=review["version"]).status == 200
    disputes = teammate.get("reviews/4/disputes/").json["results"]
    assert [(one["proposal"], one["state"]) for one in disputes] == [
        ("Type changed from Person to Location.", "accepted"),
        ("Added to a new entity (Location).", "open"),
        ("Moved to the entity “गोपाल”.", "accepted"),
    ]

    assert manager.get("releases/1/").json["warnings"] == [
        "“manager” is a username, and is left as it was written: the text of आया."
    ]
    ended = [manager.get(f"runs/{pk}/").json for pk in (2, 3)]
    cause = "The encoder “nobody/none” is not here, and nothing is downloaded while PAATRA_OFFLINE"
    assert [run["error"] for run in ended] == ["", f"{cause} is set."]
    model = manager.get("models/1/").json
    assert (model["in_use"], model["shipped_scores"]) == (True, None)
