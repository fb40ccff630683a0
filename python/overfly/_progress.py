"""A scene's `progress` function, as the library's callback."""
from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Optional

from . import _c
from ._errors import decode

ProgressFunction = Callable[[Optional[str], Optional[float]], object]


@contextmanager
def reporting_to(function: ProgressFunction | None, struct: _c.Source | _c.Options) -> Iterator[None]:
    """Around one call. An exception cannot pass through the library, so it cancels the call, and is raised here."""
    raised: list[BaseException] = []

    def report(context: int | None, progress: Any) -> bool:
        stage, share = progress.contents.stage, progress.contents.share
        try:
            if function and not raised:
                function(stage and decode(stage), share if stage and share >= 0 else None)
        except BaseException as exception:
            raised.append(exception)
        return not raised

    if function:
        struct.on_progress = _c.ProgressCallback(report)
    yield
    if raised:
        raise raised[0]
