import gc
import io
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import overfly
from overfly import _sequence
from support import (ALL_PASSES, LONG_SCRIPT, SCRIPT, assert_same, draw, passes_of, read_png, run_program,
                     thread_count)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def copied(monkeypatch):
    """The numbers of the frames that the library has handed over. Afterwards, no thread may be left."""
    numbers, copy_of, before = [], _sequence._copy_of, thread_count()
    monkeypatch.setattr(_sequence, "_copy_of", lambda *given: numbers.append(given[0].number) or copy_of(*given))
    yield numbers
    wait_until(lambda: thread_count() <= before)


@pytest.mark.parametrize("threads", [1, 5])
def test_they_come_in_order_and_stay_valid(threads):
    scene = overfly.Scene(SCRIPT, threads=threads)
    options = {"appearance": {"sun": {"elevation": 9}}, "size": (37, 23)}
    frames = list(scene.frames(passes=ALL_PASSES, **options))
    assert [frame.number for frame in frames] == list(range(9))
    for frame in frames:
        assert_same(passes_of(frame), draw(scene, frame.number, **options))


@pytest.mark.parametrize("selection, numbers", [
    ([5, -1, 5, 0], [5, 8, 5, 0]), (range(0, 9, 4), [0, 4, 8]), (slice(None, 5, -1), [8, 7, 6]),
    (np.array([2, 1]), [2, 1]), ([], [])])
def test_a_selection(selection, numbers):
    assert [frame.number for frame in overfly.Scene(SCRIPT).frames(selection)] == numbers


def test_a_few_are_drawn_ahead_and_the_scene_can_be_used_meanwhile(copied):
    scene = overfly.Scene(LONG_SCRIPT, threads=3)
    for frame in scene.frames():
        wait_until(lambda: len(copied) > frame.number + _sequence.FRAMES_READY)
        assert (scene.render(frame.number).color == frame.color).all()
        assert (scene.render(frame.number, appearance={"sun": {"azimuth": frame.number}}).color != frame.color).any()
        assert len(copied) == frame.number + 1 + _sequence.FRAMES_READY
        if frame.number == 5:
            break
    assert not _sequence._running and len(copied) == 6 + _sequence.FRAMES_READY


def test_an_exception_in_the_loop_stops_the_drawing(copied):
    with pytest.raises(KeyError):
        for _ in overfly.Scene(LONG_SCRIPT).frames():
            raise KeyError
    assert not _sequence._running and len(copied) <= 1 + _sequence.FRAMES_READY


def test_an_iterator_may_be_collected_on_the_librarys_own_thread(copied, monkeypatch):
    dropped, copy_of = threading.Event(), _sequence._copy_of

    def collect_then_copy(frame, passes):
        if frame.number > 0:
            dropped.wait()
            gc.collect()
        return copy_of(frame, passes)

    monkeypatch.setattr(_sequence, "_copy_of", collect_then_copy)
    cycle = [overfly.Scene(LONG_SCRIPT, threads=3).frames()]
    cycle.append(cycle)
    next(cycle[0])
    del cycle
    dropped.set()
    wait_until(lambda: not _sequence._running)
    assert len(copied) <= 2


def test_a_failure_in_the_callback_reaches_the_loop(monkeypatch):
    def no_memory(*arguments):
        raise MemoryError

    monkeypatch.setattr(_sequence, "new_images", no_memory)
    with pytest.raises(MemoryError):
        list(overfly.Scene(SCRIPT).frames())


@pytest.mark.parametrize("program", ["interrupt_frames", "exit_with_frames_left", "exit_while_daemons_draw"])
def test_the_process_ends_cleanly(program):
    run_program(program)


def test_one_scene_and_several_from_several_threads():
    shared = overfly.Scene(SCRIPT)

    def work(number):
        scene = shared if number % 3 else overfly.Scene(SCRIPT)
        options = {"appearance": {"sun": {"azimuth": 40 * number}}}
        [frame] = scene.frames([number], passes=ALL_PASSES, **options)
        return draw(scene, number, **options), passes_of(frame), scene.info(), scene.pose(number)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(work, range(9)))
    alone = overfly.Scene(SCRIPT, threads=1)
    for number, (still, frame, info, pose) in enumerate(results):
        assert_same(still, draw(alone, number, appearance={"sun": {"azimuth": 40 * number}}))
        assert_same(frame, still)
        assert (info, pose) == (alone.info(), alone.pose(number))


def test_python_runs_during_a_render_and_may_close_the_scene_under_it():
    scene = overfly.Scene(SCRIPT, size=(1920, 1080), threads=1)
    expected, calls = draw(scene), scene._handle._callers
    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(draw, scene)
        wait_until(lambda: calls)
        scene.close()
        assert_same(drawing.result(), expected)


def test_a_frame_shows_itself_and_can_be_pickled():
    scene = overfly.Scene(SCRIPT)
    frame = scene.render(3, passes=ALL_PASSES)
    assert (read_png(io.BytesIO(frame._repr_png_())) == frame.color).all()
    assert (read_png(io.BytesIO(scene.render(3, passes="normal")._repr_png_())) == frame.normal).all()
    assert_same(passes_of(pickle.loads(pickle.dumps(frame))), passes_of(frame))

    depth_only = scene.render(3, passes="depth")
    assert (depth_only._repr_png_(), repr(depth_only)) == (None, "<overfly.Frame 3: 48 x 30, depth>")
    with pytest.raises(AttributeError, match=r"passes=\('depth', 'color'\)"):
        depth_only.color


def test_a_long_load_reports_its_stage_and_an_exception_cancels_it():
    reports = []

    def give_up(stage, share):
        reports.append((stage, share))
        raise TimeoutError

    with pytest.raises(TimeoutError):
        overfly.Scene({"terrain": {"generate": {"size": 4097}}}, threads=1, progress=give_up)
    assert len(reports) == 1 and reports[0][0].endswith("the terrain")
