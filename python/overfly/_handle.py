"""An open overfly_scene, and how long it lives."""
from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from ctypes import c_char_p, c_void_p
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._c import library
from ._errors import Outcome, call
from ._progress import ProgressFunction, reporting_to


@dataclass(frozen=True)
class Source:
    """An overfly_source that can be pickled."""
    paths: list[bytes]
    script: bytes | None
    overrides: list[bytes]
    textures: list[bytes]
    follow: bytes | None
    title: bytes | None
    seconds: float
    map: bool
    heights: NDArray[np.float32] | None
    threads: int
    memory: int

    def as_struct(self) -> _c.Source:
        struct = _c.Source(script=self.script, follow=self.follow, title=self.title,
                           textures=(c_char_p * len(self.textures))(*self.textures), texture_count=len(self.textures),
                           overrides=(c_char_p * len(self.overrides))(*self.overrides),
                           override_count=len(self.overrides), seconds=self.seconds, threads=self.threads,
                           memory=self.memory, map=self.map)
        if len(self.paths) == 1:  # which may be a script
            struct.path = self.paths[0]
        else:
            struct.paths, struct.path_count = (c_char_p * len(self.paths))(*self.paths), len(self.paths)
        if self.heights is not None:
            struct.heights = self.heights.ctypes.data
            struct.rows, struct.columns = self.heights.shape
        return struct


class Handle:
    """Closes the scene when the last reference goes. A call holds one, so no thread can close it under another."""

    def __init__(self, source: Source, progress: ProgressFunction | None) -> None:
        self.progress = progress
        self.source = source  # the scene borrows its heights
        self._scene = c_void_p()
        self._callers: list[int] = []  # the process id of each call in progress
        closer = weakref.finalize(self, _close, self._scene, self._callers)
        closer.atexit = False  # a daemon thread may still be drawing then
        struct = source.as_struct()
        with reporting_to(progress, struct):
            call(library.overfly_open, struct, self._scene).report()
        self.frame_count: int = library.overfly_frame_count(self._scene)
        self.size: tuple[int, int] = library.overfly_image_width(self._scene), library.overfly_image_height(self._scene)
        self.fps: float = library.overfly_frame_rate(self._scene)

    def call(self, function: Callable[..., int], *arguments: object) -> Outcome:
        process = os.getpid()
        self._callers.append(process)
        try:
            return call(function, self._scene, *arguments)
        finally:
            self._callers.remove(process)

    def draw(self, function: Callable[..., int], *arguments: object) -> Outcome:
        """The same, for a function that takes options."""
        with reporting_to(self.progress, next(each for each in arguments if isinstance(each, _c.Options))):
            return self.call(function, *arguments)

    def was_forked_in_use(self) -> bool:
        """If so, its locks may be held for ever, by threads that only the parent process has."""
        return bool(set(self._callers) - {os.getpid()})


def _close(scene: c_void_p, callers: list[int]) -> None:
    if not callers:
        library.overfly_close(scene)
