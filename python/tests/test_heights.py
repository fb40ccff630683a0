import gc
import weakref

import numpy as np
import pytest

import overfly
from support import HILLS_SCRIPT, assert_same, draw, hills


def picture_of(heights, **terrain):
    return draw(overfly.Scene(HILLS_SCRIPT | {"terrain": HILLS_SCRIPT["terrain"] | terrain}, heights=heights))


def read_only_map(heights):
    np.save("hills.npy", heights)
    return np.load("hills.npy", mmap_mode="r")


LAYOUTS = {
    "fortran": np.asfortranarray,
    "bottom_up": lambda heights: heights[::-1].copy()[::-1],
    "every_other_column": lambda heights: heights.repeat(2, axis=1)[:, ::2],
    "window": lambda heights: np.pad(heights, 3)[3:-3, 3:-3],
    "unaligned": lambda heights: np.frombuffer(b"-" + heights.tobytes(), np.float32, offset=1).reshape(heights.shape),
    "read_only_map": read_only_map,
    "nothing_masked": np.ma.array,
    "lists": np.ndarray.tolist,
}


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i2", "u8", "f2", ">f4", "f8", "longdouble"])
def test_any_real_dtype(dtype):
    assert_same(picture_of(hills().astype(dtype)), picture_of(hills()))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout):
    assert_same(picture_of(LAYOUTS[layout](hills())), picture_of(hills()))


@pytest.mark.parametrize("dtype", ["i2", "f4"])
def test_masked_samples_are_voids(dtype):
    is_void = hills() > 95
    masked = np.ma.array(hills().astype(dtype), mask=is_void)
    expected = picture_of(np.where(is_void, np.nan, hills()), voids="open")
    assert_same(picture_of(masked, voids="open"), expected)
    assert (masked.data == hills()).all()
    assert_same(picture_of(np.where(is_void, np.finfo(float).min, hills().astype(float)), voids="open"), expected)


def test_they_are_borrowed_and_kept_alive_until_the_scene_closes():
    heights = hills()
    reference = weakref.ref(heights)
    scene = overfly.Scene(HILLS_SCRIPT, heights=heights)
    del heights
    gc.collect()
    assert reference() is not None
    assert_same(draw(scene), picture_of(hills()))
    scene.close()
    assert reference() is None


def test_alone_they_get_the_starter():
    assert len(overfly.Scene(heights=hills(), overrides={"terrain.cell_size": 30})) == 361


@pytest.mark.parametrize("heights, message", [
    (np.zeros(9), r"2-D array, but its shape is \(9,\)"), (np.zeros((1, 9, 9)), r"heights\[0\]"),
    (np.zeros((9, 9), complex), "complex128"), ([["a", "b"], ["c", "d"]], "real numbers"), ([[1, 2], [3]], "heights"),
    (np.zeros((1, 9)), "2 x 2"), (np.zeros((0, 0)), "2 x 2"), (np.full((9, 9), np.nan), "void")])
def test_what_is_no_grid_of_heights(heights, message):
    with pytest.raises(overfly.Error, match=message):
        overfly.Scene(HILLS_SCRIPT, heights=heights)
