from __future__ import annotations

import json
import math
import operator
import sys
import weakref
from collections.abc import Callable, Generator, Iterable, Mapping
from ctypes import c_char_p
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike

from . import _c
from ._arguments import (LARGEST_INT, FilePath, FilePaths, Keys, Size, assignments, file_name, file_names,
                         height_grid, json_text, positive_int, utf8_text, width_and_height)
from ._c import library
from ._errors import Error, decode
from ._frame import PASSES, Frame, new_images, pass_bits, pass_names
from ._handle import Handle, Source
from ._progress import ProgressFunction
from ._sequence import Run

CLOSED = "the scene is closed"


class Scene:
    """A terrain, a flight and an appearance. Several threads may use one at once.

    source: a script's file; a terrain file, a folder of tiles, or a list of those; or a dict shaped like a script,
        whose files are from the working folder.
    heights: in place of terrain.heightmap, a 2-D array of real heights, row 0 north, NaN or masked for a void.
        The scene may borrow it, so leave it as it is while the scene is open.
    overrides: as for --set, such as {"camera.fov_y": 60}.
    size, texture, follow, seconds, title, map, threads: as the command's options, with size as (width, height).
    memory: the most bytes that caches may hold.
    progress: called as progress(stage, share) during a long load or a slow frame, on another thread. The share may be
        None, and both are once the wait is over. An exception cancels the work, and is raised where that was asked for.
    """

    _handle: Handle | None  # None once it is closed

    def __init__(self, source: FilePaths | Keys | None = None, *, heights: ArrayLike | None = None,
                 overrides: Keys | Iterable[str] = (), size: Size | None = None, texture: FilePaths | None = None,
                 follow: FilePath | None = None, seconds: float | None = None, title: str | None = None,
                 map: bool = False, threads: int | None = None, memory: int | None = None,
                 progress: ProgressFunction | None = None) -> None:
        if hasattr(source, "__array__"):
            raise Error("source: give an array by its keyword, as in Scene(heights=array)")
        changes = assignments(overrides)
        if size is not None:
            changes += assignments(dict(zip(("image.width", "image.height"), width_and_height(size))))
        if seconds is not None and not 0 < seconds < math.inf:
            raise Error(f"seconds: expected a number above 0, not {seconds}")
        self._open(Source(paths=[] if source is None or isinstance(source, Mapping) else file_names(source, "source"),
                          script=json_text(source, "") if isinstance(source, Mapping) else None,
                          overrides=changes,
                          textures=[] if texture is None else file_names(texture, "texture"),
                          follow=None if follow is None else file_name(follow, "follow"),
                          title=None if title is None else utf8_text(title, "title"),
                          seconds=float(seconds or 0),
                          map=bool(map),
                          heights=None if heights is None else height_grid(heights),
                          threads=0 if threads is None else positive_int(threads, "threads"),
                          memory=0 if memory is None else positive_int(memory, "memory", sys.maxsize)),
                   progress)

    def __len__(self) -> int:
        """How many frames the flight has."""
        return self._frame_count

    @property
    def size(self) -> Size:
        """(width, height), in pixels."""
        return self._size

    @property
    def fps(self) -> float:
        return self._fps

    def info(self) -> dict[str, Any]:
        """What `overfly info --json` prints."""
        return self._json(library.overfly_info_json)

    def pose(self, frame: SupportsIndex = 0) -> dict[str, Any]:
        """The frame's line of `overfly poses`."""
        return self._json(library.overfly_pose_json, self._number(frame))

    def render(self, frame: SupportsIndex = 0, *, passes: str | Iterable[str] = ("color",), camera: Keys | None = None,
               appearance: Keys | None = None, size: Size | None = None) -> Frame:
        """Draws one frame, on every core. A negative number counts from the end.

        passes: any of "color", "depth", "normal", "class", "flow", "alpha" and "normal_vector".
        camera: stands for the script's "camera", in this still.
        appearance: the values that change, such as {"sun": {"elevation": 5}}.
        size: (width, height), in place of the scene's.
        """
        handle, number, names = self._usable_handle(), self._number(frame), pass_names(passes)
        options = _options(camera, appearance, size)
        try:
            images = new_images(names, options.width or self._size[0], options.height or self._size[1])
        except (MemoryError, ValueError):
            handle.call(library.overfly_prepare, pass_bits(names), options).report()  # it names any limit passed
            raise
        buffers = _c.Images(**{PASSES[name].member: _c.Buffer(image.ctypes.data) for name, image in images.items()})
        handle.draw(library.overfly_render, number, options, buffers).report()
        return Frame(number, images)

    def frames(self, numbers: Iterable[SupportsIndex] | slice = slice(None), *,
               passes: str | Iterable[str] = ("color",), appearance: Keys | None = None,
               size: Size | None = None) -> Generator[Frame, None, None]:
        """Yields those frames, or the whole flight, in order. A few are drawn ahead, on every core.

        The other arguments are as for `render`. Drawing stops when the iterator is closed or dropped.
        """
        chosen = range(len(self))[numbers] if isinstance(numbers, slice) else map(self._number, numbers)
        run = Run(self._usable_handle(), list(chosen), pass_names(passes), _options(None, appearance, size))
        self._runs[id(run)] = run
        return run.frames()

    def close(self) -> None:
        """Stops its iterators, and releases its memory once the calls in progress have returned."""
        self._handle = None
        for reference in self._runs.valuerefs():
            if run := reference():
                run.stop(Error(CLOSED))

    def __enter__(self) -> Scene:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        frames = f"{len(self)} frame{'' if len(self) == 1 else 's'} of {self._size[0]} x {self._size[1]}"
        return f"<overfly.Scene: {frames}{'' if self._handle else ', closed'}>"

    def __getstate__(self) -> Source:
        """A scene is pickled as its arguments, and opened again from them."""
        return self._usable_handle().source

    def __setstate__(self, source: Source) -> None:
        self._open(source, None)

    def _open(self, source: Source, progress: ProgressFunction | None) -> None:
        handle = Handle(source, progress)
        self._handle = handle
        self._runs: weakref.WeakValueDictionary[int, Run] = weakref.WeakValueDictionary()
        self._frame_count, self._size, self._fps = handle.frame_count, handle.size, handle.fps

    def _usable_handle(self) -> Handle:
        handle = self._handle
        if handle is None:
            raise Error(CLOSED)
        if handle.was_forked_in_use():
            handle = self._handle = Handle(handle.source, handle.progress)
        return handle

    def _number(self, frame: SupportsIndex) -> int:
        number = operator.index(frame)
        if abs(number) > LARGEST_INT:
            raise Error(f"there is no frame {number}")
        return number + len(self) if -len(self) <= number < 0 else number

    def _json(self, function: Callable[..., int], *arguments: object) -> dict[str, Any]:
        text = c_char_p()
        try:
            self._usable_handle().call(function, *arguments, text).report()
            parsed: dict[str, Any] = json.loads(decode(text.value or b""))
            return parsed
        finally:
            library.overfly_free(text)


def _options(camera: Keys | None, appearance: Keys | None, size: Size | None) -> _c.Options:
    width, height = (0, 0) if size is None else width_and_height(size)
    return _c.Options(width=width, height=height,
                      camera=None if camera is None else json_text(camera, "camera"),
                      appearance=None if appearance is None else json_text(appearance, "appearance"))
