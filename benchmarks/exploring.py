"""The pages and routes that explore the gold, for a long novel and for a large project.

The texts are the Hindi narrative corpus's stories, repeated. Each address is opened by a manager,
who sees all the gold, and the median of three counts.
"""

from pathlib import Path

from django.db import connection

from benchmarks import sites
from benchmarks.visiting import Visitor
from tests.installations import Site

TARGET_MS = 500

# Every project has these, and one with a work those of a story too.
OF_PROJECT = """
    /projects/{project}/cast/
    /projects/{project}/cast/?q=राम
    /projects/{project}/cast/matches/
    /characters/{hero}/
    /characters/{hero}/?page=9999&documents=9999
    /characters/{minor}/
    /projects/{project}/passages/?one=c{hero}&other=c{minor}
    /projects/{project}/search/
    /projects/{project}/search/?q=है
    /projects/{project}/search/?actor=c{hero}
    /projects/{project}/search/?kind=pronoun
    /projects/{project}/search/?type=PERSON&kind=generic&q=राजा
    /projects/{project}/search/?type=PERSON&q=पात्रता
    /projects/{project}/search/?attribute=rank&value=first
    /projects/{project}/statistics/
    /api/v1/projects/{project}/characters/
    /api/v1/projects/{project}/mentions/?kind=pronoun
    /api/v1/projects/{project}/statistics/file/?to=latex
    /api/v1/characters/{hero}/profile/
    /documents/{document}/network/
"""
OF_WORK = """
    /works/{work}/network/
    /api/v1/works/{work}/network/
    /api/v1/works/{work}/network/file/?to=graphml
    /api/v1/works/{work}/network/file/?to=gexf&relation=speech
    /api/v1/works/{work}/timeline/
    /api/v1/works/{work}/timeline/file/
"""


def measure(site: Site) -> list[str]:
    from benchmarks import novels

    manager = novels.manager()
    if connection.vendor == "postgresql":  # as autovacuum would have, while the projects grew
        connection.cursor().execute("VACUUM ANALYZE")
    else:  # the one transaction that built them is all in the log
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    server, _ = site.serve("--no-workers")
    visitor, missed = Visitor(manager, server.url), []
    for size, ids in novels.described(manager):
        print(f"\n{size}\n   Wall    CPU Queries", flush=True)
        for pattern in (OF_PROJECT + (OF_WORK if ids["work"] else "")).split():
            opening = visitor.open(pattern.format(**ids))
            assert opening, pattern
            print("".join(f"{figure:>7.0f}" for figure in opening), pattern, flush=True)
            missed += [f"{pattern} took {opening.ms:.0f} ms. {size}"] * (opening.ms > TARGET_MS)
    return missed


if __name__ == "__main__":
    parser = sites.options(__doc__)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep SQLite's projects")
    given = parser.parse_args()
    sites.run([measure], "sqlite" if given.keep else given.database, given.keep)
