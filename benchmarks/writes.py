"""Measures each large write alone: its CPU, its queries, and its longest transaction.

On SQLite every other write waits for that transaction. Each figure is this thread's CPU time, but
for `held`, which is wall time. Run it with `.ci/servers python -m benchmarks.writes`.
"""

import gc
from functools import partial

from django.test import override_settings

from benchmarks import sites
from tests.installations import Site


def _measure(site: Site, scenes: list[str], profiled: str) -> list[str]:
    from benchmarks import write_scenes

    gc.freeze()  # as the server does
    gc.set_threshold(50_000)
    print(f"{'':52} {'CPU s':>7} {'locked':>7} {'held':>7} {'queries':>7}")
    plain = "django.contrib.staticfiles.storage.StaticFilesStorage"  # nothing is collected
    override_settings(STORAGES={"staticfiles": {"BACKEND": plain}}, STATIC_ROOT=None).enable()
    meter = write_scenes.Meter(profiled)
    for name in scenes or write_scenes.SCENES:
        write_scenes.SCENES[name](write_scenes.Lab(name, meter))
    return []


if __name__ == "__main__":
    parser = sites.options(__doc__)
    parser.add_argument(
        "scenes", nargs="*", help="save, batch, story, adjudication, finish or review"
    )
    parser.add_argument("--profile", default="", help="profile the steps whose names have this")
    given = parser.parse_args()
    sites.run([partial(_measure, scenes=given.scenes, profiled=given.profile)], given.database)
