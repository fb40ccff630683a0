import pickle

import numpy as np
import pytest

import overfly
from support import SCRIPT, command, write_json

UNDERGROUND = SCRIPT | {"camera": {"position": [15000, -100, 15000]}}


@pytest.mark.parametrize("script", [{"terrain": {"cell_sise": 3}}, {"terrain": {"heightmap": "missing.tif"}},
                                    SCRIPT | {"camera": {"fov_y": 200}}])
def test_the_message_is_the_commands(script):
    with pytest.raises(overfly.Error) as of_file:
        overfly.Scene(write_json("bad.json", script))
    assert command("info", "bad.json", status=2).stderr.endswith(f": {of_file.value}\n")
    with pytest.raises(overfly.Error) as of_dict:
        overfly.Scene(script)
    assert str(of_dict.value) == str(of_file.value).removeprefix("bad.json: ")
    assert repr(pickle.loads(pickle.dumps(of_dict.value))) == repr(of_dict.value)


@pytest.mark.parametrize("arguments, message", [
    ({"source": "missing.json"}, "missing.json"), ({"source": ""}, "empty"), ({"source": "a\0b"}, "NUL"),
    ({"source": np.ones((9, 9))}, "heights=array"),
    ({"source": {"steps": [{"walk": np.nan}]}}, r"^steps\[0\].walk: expected a finite"),
    ({"source": {"terrain": {"crop": {1, 2}}}}, "^terrain.crop: .* set"),
    ({"overrides": ["camera"]}, "KEY=VALUE"), ({"size": (0, 9)}, "size"), ({"size": 640}, "width, height"),
    ({"threads": 2 ** 32 + 1}, "threads"), ({"seconds": 0}, "seconds"), ({"memory": -1}, "memory"),
    ({"source": SCRIPT, "heights": np.ones((9, 9))}, "terrain.generate")])
def test_bad_arguments_of_a_scene(arguments, message):
    with pytest.raises(overfly.Error, match=message):
        overfly.Scene(**arguments)


@pytest.mark.parametrize("arguments, message", [
    ({"frame": 9}, "no frame 9;"), ({"frame": -10}, "no frame -10;"), ({"frame": 2 ** 32}, "no frame 4294967296"),
    ({"passes": ["colour"]}, "no pass 'colour'; choose from color"), ({"passes": ()}, "at least one"),
    ({"camera": {"jaw": 1}}, "camera.*jaw"), ({"appearance": {"haze": "thick"}}, "appearance.haze"),
    ({"size": (20000, 1)}, "16,?384"), ({"size": (2 ** 31 - 1, 2 ** 31 - 1)}, "16,?384")])
def test_bad_arguments_of_a_frame(arguments, message):
    scene = overfly.Scene(SCRIPT)
    with pytest.raises(overfly.Error, match=message):
        scene.render(**arguments)
    assert scene.render(-9).number == 0


def test_frames_refuses_before_it_is_iterated():
    scene = overfly.Scene(SCRIPT)
    with pytest.raises(overfly.Error, match="no frame 9"):
        scene.frames([0, 9])
    with pytest.raises(overfly.Error, match="appearance.haze"):
        scene.frames(appearance={"haze": -1})


@pytest.mark.parametrize("use", [lambda scene: scene.render(), lambda scene: list(scene.frames()),
                                 lambda scene: next(scene.frames())])
def test_a_warning_is_the_commands_and_comes_once_from_the_users_line(use, capfd):
    scene = overfly.Scene(write_json("under.json", UNDERGROUND))
    with pytest.warns(overfly.SceneWarning) as caught:
        use(scene)
    [warning] = caught
    assert f"{warning.message}\n" in command("render", "under.json").stderr
    assert warning.filename == __file__
    assert capfd.readouterr() == ("", "")


def test_a_warning_on_opening():
    with pytest.warns(overfly.SceneWarning) as caught:
        scene = overfly.Scene(SCRIPT | {"camera": {"position": [590000, 3000, 5190000]}})
    assert [str(warning.message) for warning in caught] == scene.info()["warnings"]


def test_a_closed_scene():
    with overfly.Scene(SCRIPT) as scene:
        frame, started, waiting = scene.render(), scene.frames(), scene.frames()
        next(started)
    scene.close()
    for use in scene.render, scene.frames, scene.pose, scene.info, started.__next__, waiting.__next__:
        with pytest.raises(overfly.Error, match="closed"):
            use()
    assert repr(scene) == "<overfly.Scene: 9 frames of 48 x 30, closed>"
    assert (frame.color == overfly.Scene(SCRIPT).render().color).all()
