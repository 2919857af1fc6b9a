"""Hears how far a download from the Hugging Face Hub has come."""

import io
from collections.abc import Callable
from typing import Any


def reporting_bytes(progress: Callable[[float], None]) -> Any:
    """Makes a class of progress bar that draws nothing, and reports the share of bytes done."""
    from tqdm import tqdm  # type: ignore[import-untyped]

    furthest = 0.0  # a download may have several bars

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *args: Any, **options: Any) -> None:
            nonlocal furthest
            if self.unit == "B" and self.total:
                furthest = max(furthest, min(self.n / self.total, 1))
                progress(furthest)

    return Bar
