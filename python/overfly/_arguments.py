"""Python's values, as the library takes them. Only what would be lost on the way is checked here."""
from __future__ import annotations

import datetime
import json
import math
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import Error

FilePath = Union[str, "os.PathLike[str]"]
FilePaths = Union[FilePath, Iterable[FilePath]]
Keys = Mapping[str, Any]
Size = tuple[int, int]
LARGEST_INT = 2 ** 31 - 1


def positive_int(value: SupportsIndex, name: str, largest: int = LARGEST_INT) -> int:
    """ctypes would wrap a larger number around, and the library takes 0 for its default."""
    number = operator.index(value)
    if not 1 <= number <= largest:
        raise Error(f"{name}: {number} is too {'small; the least is 1' if number < 1 else 'large'}")
    return number


def width_and_height(size: Size) -> Size:
    if np.shape(size) != (2,):
        raise Error(f"size: expected (width, height), not {size!r}")
    return positive_int(size[0], "size"), positive_int(size[1], "size")


def file_name(path: FilePath, name: str) -> bytes:
    encoded = os.fsencode(path)
    if not encoded:
        raise Error(f"{name}: the file's name is empty")
    return _without_nul(encoded, name)


def file_names(paths: FilePaths, name: str) -> list[bytes]:
    """One name, or several."""
    if isinstance(paths, (str, bytes, os.PathLike)):
        return [file_name(paths, name)]
    names = [file_name(path, name) for path in paths]
    if not names:
        raise Error(f"{name}: the list names no file")
    return names


def json_text(value: object, name: str) -> bytes:
    """`name` is the value's place in a script, for errors."""
    return utf8_text(json.dumps(_plain(value, name), ensure_ascii=False), name)


def assignments(overrides: Keys | Iterable[str]) -> list[bytes]:
    """As for --set."""
    if isinstance(overrides, Mapping):
        return [utf8_text(key, "overrides") + b"=" + json_text(value, key) for key, value in overrides.items()]
    return [utf8_text(line, "overrides") for line in ([overrides] if isinstance(overrides, str) else overrides)]


def height_grid(heights: ArrayLike) -> NDArray[np.float32]:
    """The caller's own memory if the library can read it as it is, or else a copy."""
    try:
        array = np.asarray(heights)
    except ValueError as error:
        raise Error(f"heights: {error}") from None
    if array.ndim != 2:
        remedy = "; choose a band, as in heights[0]" if array.ndim == 3 and len(array) == min(array.shape) else ""
        raise Error(f"heights: expected a 2-D array, but its shape is {array.shape}{remedy}")
    if array.dtype.kind not in "fiu":
        raise Error(f"heights: expected real numbers, but its dtype is {array.dtype}")
    if max(array.shape) > LARGEST_INT:
        raise Error(f"heights: the shape {array.shape} is too large")
    with np.errstate(over="ignore"):  # float64's usual nodata becomes infinite, which is a void
        grid: NDArray[np.float32] = np.require(array, np.float32, ["C_CONTIGUOUS", "ALIGNED"])
    if isinstance(heights, np.ma.MaskedArray) and heights.mask.any():
        return np.ascontiguousarray(np.where(heights.mask, np.float32("nan"), grid))
    return grid


def _without_nul(text: bytes, name: str) -> bytes:
    if b"\0" in text:
        raise Error(f"{name}: it has a NUL character")
    return text


def utf8_text(text: str, name: str) -> bytes:
    return _without_nul(text.encode(errors="surrogateescape"), name)


def _plain(value: object, place: str) -> object:
    """The value in JSON's own types."""
    if isinstance(value, (float, np.floating)):
        if not math.isfinite(value):
            raise Error(f"{place}: expected a finite number, not {value}; None leaves a key out")
        return float(value)
    if isinstance(value, (np.ndarray, np.generic)):
        return _plain(value.tolist(), place)
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (os.PathLike, bytes)):
        return file_name(os.fsdecode(value), place).decode(errors="surrogateescape")
    if isinstance(value, datetime.datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, Mapping):
        return {str(key): _plain(item, f"{place}.{key}" if place else str(key)) for key, item in value.items()}
    if isinstance(value, Sequence):
        return [_plain(item, f"{place}[{index}]") for index, item in enumerate(value)]
    raise Error(f"{place}: a script cannot hold a value of type {type(value).__name__}")
