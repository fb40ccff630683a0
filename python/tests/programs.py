"""Checks that need a process of their own: programs.py NAME."""
import locale
import multiprocessing
import os
import signal
import sys
import threading

import numpy as np

import overfly
from overfly import _sequence
from support import HILLS_SCRIPT, LONG_SCRIPT, SCRIPT, SIZE, assert_same, command_passes, draw, hills, write_json

kept = []


def interrupt_frames():
    """The frame would take minutes, were it finished."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    scene = overfly.Scene(SCRIPT, size=(16384, 16384), overrides={"image.samples": 16}, threads=1)
    frames = scene.frames()
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        next(frames)
    except KeyboardInterrupt:
        assert not _sequence._running
        assert scene.render(size=SIZE).color.any()
    else:
        raise AssertionError("it was not interrupted")


def exit_with_frames_left():
    kept.append(overfly.Scene(LONG_SCRIPT).frames())
    next(kept[0])


def exit_while_daemons_draw():
    scene, started = overfly.Scene(LONG_SCRIPT), threading.Barrier(3)

    def drain(frames):
        next(frames)
        started.wait()
        for _ in frames:
            pass

    for frames in scene.frames(), map(scene.render, range(len(scene))):
        threading.Thread(target=drain, args=(frames,), daemon=True).start()
    started.wait()


def in_forked_child(check):
    child = multiprocessing.get_context("fork").Process(target=check)
    child.start()
    child.join()
    assert child.exitcode == 0


def fork_idle_and_in_use():
    scene = overfly.Scene(LONG_SCRIPT)
    expected = draw(scene, 1)
    in_forked_child(lambda: assert_same(draw(scene, 1), expected))

    frames, parents_handle = scene.frames(), scene._handle
    next(frames)

    def check():
        assert (next(scene.frames([1])).color == expected["color"]).all()
        assert scene._handle is not parents_handle
        with np.testing.assert_raises_regex(overfly.Error, "parent process"):
            next(frames)

    in_forked_child(check)
    assert (next(frames).color == expected["color"]).all()


def pass_a_scene_to_a_new_process():
    scene = overfly.Scene(HILLS_SCRIPT, heights=hills(), overrides={"camera.yaw": 30})
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert_same(pool.apply(draw, (scene,)), draw(scene))


def check_geotiff():
    assert_same(draw(overfly.Scene("hills.tif", size=SIZE)), command_passes("hills.tif", 0, "--size", "48x30"))


def rasterio_first():
    import rasterio
    from rasterio.env import get_gdal_config

    names = ("GDAL_NUM_THREADS", "GDAL_HTTP_MAX_RETRY", "GTIFF_REPORT_COMPD_CS", "CPL_VSIL_CURL_ALLOWED_FILENAME")
    with rasterio.Env(GDAL_NUM_THREADS="2", GDAL_HTTP_MAX_RETRY="7") as environment, rasterio.open("hills.tif") as file:
        def state():
            return environment.drivers(), [get_gdal_config(name) for name in names]

        before = state()
        check_geotiff()
        with np.testing.assert_raises(overfly.Error):
            overfly.Scene("broken.tif")
        assert state() == before and "HTTP" in before[0]
        assert (file.read(1) == hills()).all()
        with np.testing.assert_raises_regex(rasterio.RasterioIOError, "broken.tif"):
            rasterio.open("broken.tif")


def rasterio_afterwards():
    check_geotiff()
    assert "rasterio" not in sys.modules
    rasterio_first()


def place_a_camera_in_britain():
    camera = {"position": {"lat": 56.79, "lon": -5.005, "altitude": 2900}}
    east, _, _ = overfly.Scene({"terrain": {"heightmap": "britain.tif"}, "camera": camera}).pose(0)["position"]
    assert 0 < east < 1000


def in_the_users_locale():
    locale.setlocale(locale.LC_ALL, "")
    assert locale.str(0.5) == "0,5"
    check_geotiff()
    scene = overfly.Scene(write_json("flight.json", SCRIPT), overrides=["camera.yaw=0.5"])
    assert_same(draw(scene, 3, appearance={"haze": 1.5}),
                command_passes("flight.json", 3, "--set", "camera.yaw=0.5", "--set", "appearance.haze=1.5"))
    assert (scene.pose(0)["pitch"], scene.info()["sun"]["azimuth"]) == (-15.5, 200.5)
    assert overfly.Scene("HILLS.TIF").info()["terrain"]["cell_size"] == [30.5, 30.5]  # Turkish has no capital of i
    with np.testing.assert_raises_regex(overfly.Error, r"200\.5"):
        scene.render(camera={"fov_y": 200.5})
    assert locale.str(0.5) == "0,5"


if __name__ == "__main__":
    globals()[sys.argv[1]]()
