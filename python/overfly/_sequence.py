"""overfly_render_sequence pushes frames; an iterator pulls them. A thread stands between the two."""
from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Generator
from ctypes import addressof, c_bool, c_int, memmove
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

from . import _c
from ._c import library
from ._errors import Error, Outcome
from ._frame import PASSES, Frame, new_images, pass_bits
from ._handle import Handle

FRAMES_READY = 2  # besides those that the library has in flight


class Run:
    """The garbage collector may call `stop` from any line on any thread, so this takes no lock: SimpleQueue is safe
    to re-enter."""

    def __init__(self, handle: Handle, numbers: list[int], passes: list[str], options: _c.Options) -> None:
        self._handle: Handle | None = handle
        self._numbers = (c_int * len(numbers))(*numbers)
        self._passes = passes
        self._options = options
        self._process = os.getpid()
        self._thread: threading.Thread | None = None
        self._this_thread = threading.local()
        self._ready: SimpleQueue[Frame | Outcome | None] = SimpleQueue()  # None tells of an interruption
        self._room: SimpleQueue[None] = SimpleQueue()  # a token for each frame that may be made ready
        self._is_stopped = c_bool()
        self._interruption: BaseException | None = None

        # A run that is cancelled from the start tells its errors and warnings now, not after its last frame.
        self._trial = self._draw(handle, _c.FrameCallback(0), c_bool(True))
        self._trial.report()

    def frames(self) -> Generator[Frame, None, None]:
        try:
            self._start()
            while isinstance(item := self._next_item(), Frame):
                self._room.put(None)
                yield item
            replace(item, warnings=[text for text in item.warnings if text not in self._trial.warnings]).report()
        finally:
            self.stop(Error("the frames were stopped"))

    def stop(self, reason: BaseException) -> None:
        """Whoever asks for another frame gets `reason`."""
        self._interrupt(reason)
        # Only a thread that has taken frames is sure not to be one of those that it would be waiting for.
        if hasattr(self._this_thread, "takes_frames"):
            self._wait()

    def _interrupt(self, reason: BaseException) -> None:
        self._interruption = self._interruption or reason
        self._handle = None
        library.overfly_python_set_flag(self._is_stopped)
        self._room.put(None)
        self._ready.put(None)

    def _wait(self) -> None:
        if self._thread and self._thread.is_alive():
            self._thread.join()

    def _start(self) -> None:
        handle = self._handle
        if handle is None or self._process != os.getpid():
            return
        for _ in range(FRAMES_READY):
            self._room.put(None)
        # Python would wait for ever, at exit, for a thread that is not a daemon.
        self._thread = threading.Thread(target=self._produce, args=(handle,), name="overfly frames", daemon=True)
        self._thread.start()

    def _next_item(self) -> Frame | Outcome:
        if self._process != os.getpid():
            raise Error("these frames are being drawn by the parent process; call frames() again in this one")
        self._this_thread.takes_frames = True
        item = self._ready.get()
        if self._interruption:
            raise self._interruption
        assert item is not None
        return item

    def _draw(self, handle: Handle, on_frame: object, is_stopped: c_bool) -> Outcome:
        sequence = _c.Sequence(frames=self._numbers, count=len(self._numbers), passes=pass_bits(self._passes),
                               on_frame=on_frame, is_cancelled=_c.is_flag_set, context=addressof(is_stopped))
        return handle.draw(library.overfly_render_sequence, sequence, self._options)

    def _produce(self, handle: Handle) -> None:
        _running.add(self)
        try:
            self._ready.put(self._draw(handle, _c.FrameCallback(self._on_frame), self._is_stopped))
        except BaseException as error:
            self._interrupt(error)
        finally:
            _running.discard(self)

    def _on_frame(self, context: int, frame: Any) -> bool:
        try:
            self._room.get()
            if self._is_stopped:
                return False
            self._ready.put(_copy_of(frame.contents, self._passes))
            return True
        except BaseException as error:  # ctypes would print it and carry on
            self._interrupt(error)
            return False


def _copy_of(frame: _c.Frame, passes: list[str]) -> Frame:
    images = new_images(passes, frame.width, frame.height)
    for name, image in images.items():
        memmove(image.ctypes.data, getattr(frame.images.contents, PASSES[name].member).pixels, image.nbytes)
    return Frame(frame.number, images)


_running: set[Run] = set()


@atexit.register
def _stop_all() -> None:
    """The library's threads must not call back into an interpreter that is going."""
    for run in _running.copy():
        run._interrupt(SystemExit())  # which ends a daemon thread quietly
        run._wait()
