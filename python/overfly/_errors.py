"""The library's statuses and messages, as exceptions and warnings."""
from __future__ import annotations

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType

from . import _c
from ._c import library


class Error(Exception):
    """A file, a key or an argument needs putting right. The message is the command's."""


class SystemFailure(Error):
    """Memory, the disk or an optional library failed: the command's exit status 3."""


class SceneWarning(UserWarning):
    """What the command would print as a warning."""


@dataclass(frozen=True)
class Outcome:
    status: int
    error: str
    warnings: list[str]

    def report(self) -> None:
        for message in self.warnings:
            warnings.warn(message, SceneWarning, stacklevel=_level_of_user())
        if self.status == _c.BAD_INPUT:
            raise Error(self.error)
        if self.status == _c.SYSTEM_FAILED:
            raise SystemFailure(self.error)


def call(function: Callable[..., int], *arguments: object) -> Outcome:
    """Calls a function of the library whose last parameter is a log."""
    log = library.overfly_log_new()
    if not log:
        raise SystemFailure("out of memory")
    try:
        status = function(*arguments, log)
        count = library.overfly_log_warning_count(log)
        return Outcome(status, decode(library.overfly_log_error(log)),
                       [decode(library.overfly_log_warning(log, index)) for index in range(count)])
    finally:
        library.overfly_log_free(log)


def decode(text: bytes) -> str:
    return text.decode(errors="replace")  # it may quote a file's name that is not UTF-8


def _level_of_user() -> int:
    """The stack level, for our caller, of the nearest line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level
