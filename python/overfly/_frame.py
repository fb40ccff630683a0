"""A frame's passes, as arrays."""
from __future__ import annotations

from collections.abc import Iterable
from ctypes import c_size_t, c_void_p, string_at
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _c
from ._c import library
from ._errors import Error, call


class Pass(NamedTuple):
    bit: int  # OVERFLY_PASS_
    member: str  # of overfly_images, and of Frame
    dtype: str
    pixel_shape: tuple[int, ...]


PASSES = {"color": Pass(1, "color", "uint8", (3,)), "depth": Pass(2, "depth", "float32", ()),
          "normal": Pass(4, "normal", "uint8", (3,)), "class": Pass(8, "classes", "uint8", ()),
          "flow": Pass(16, "flow", "float32", (2,)), "alpha": Pass(32, "alpha", "uint8", ()),
          "normal_vector": Pass(64, "normal_vectors", "float32", (3,))}


def pass_names(passes: str | Iterable[str]) -> list[str]:
    names = passes.split(",") if isinstance(passes, str) else list(passes)
    for name in names:
        if name not in PASSES:
            raise Error(f"passes: there is no pass {name!r}; choose from {', '.join(PASSES)}")
    if not names:
        raise Error(f"passes: choose at least one of {', '.join(PASSES)}")
    return [name for name in PASSES if name in names]


def pass_bits(names: list[str]) -> int:
    return sum(PASSES[name].bit for name in names)


def new_images(names: list[str], width: int, height: int) -> dict[str, NDArray[Any]]:
    return {name: np.empty((height, width, *PASSES[name].pixel_shape), PASSES[name].dtype) for name in names}


class Frame:
    """The passes of one frame, top row first. Its arrays are its own, and outlive the scene."""

    def __init__(self, number: int, images: dict[str, NDArray[Any]]) -> None:
        self.number = number
        self._images = images

    @property
    def color(self) -> NDArray[np.uint8]:
        """(height, width, 3): sRGB."""
        return self._image("color")

    @property
    def depth(self) -> NDArray[np.float32]:
        """(height, width): the distance along the camera's look, or in a panorama the ray; infinite for sky."""
        return self._image("depth")

    @property
    def normal(self) -> NDArray[np.uint8]:
        """(height, width, 3): 127.5 * (east, up, north) + 127.5, and 0 for sky."""
        return self._image("normal")

    @property
    def classes(self) -> NDArray[np.uint8]:
        """(height, width): 0 sky, 1 ground, 2 water, 3 tree, 4 rock, 5 snow, 6 cloud, 7 made-up country or wall."""
        return self._image("class")

    @property
    def flow(self) -> NDArray[np.float32]:
        """(height, width, 2): how far each pixel's point moves by the next frame, right and down; 1e10 if unknown."""
        return self._image("flow")

    @property
    def alpha(self) -> NDArray[np.uint8]:
        """(height, width): 255 but for a transparent background. The colour is not multiplied by it."""
        return self._image("alpha")

    @property
    def normal_vectors(self) -> NDArray[np.float32]:
        """(height, width, 3): east, up and north, and 0 for sky."""
        return self._image("normal_vector")

    def png(self, name: str = "color") -> bytes:
        """The pass "color" or "normal", as the bytes of a PNG file."""
        if name not in ("color", "normal"):
            raise Error(f"a PNG holds the pass color or normal, not {name!r}")
        image = self._image(name)
        height, width, _ = image.shape
        data, size = c_void_p(), c_size_t()
        try:
            call(library.overfly_encode_png, _c.Buffer(image.ctypes.data), width, height, data, size).report()
            return string_at(data, size.value)
        finally:
            library.overfly_free(data)

    def _repr_png_(self) -> bytes | None:
        """Jupyter shows this, or with None, the repr."""
        return next((self.png(name) for name in ("color", "normal") if name in self._images), None)

    def __repr__(self) -> str:
        height, width = next(iter(self._images.values())).shape[:2]
        return f"<overfly.Frame {self.number}: {width} x {height}, {', '.join(self._images)}>"

    def _image(self, name: str) -> NDArray[Any]:
        if name not in self._images:
            raise AttributeError(f"this frame has no {name}; draw it with passes={(*self._images, name)}")
        return self._images[name]
