import inspect
import json
import re
from pathlib import Path

import numpy as np

import overfly
from support import ROOT, command_passes, read_png, write_json

PAGE = (ROOT / "docs/python.md").read_text()


def run_example(heading):
    names = {}
    exec(re.search(rf"## {heading}\n.*?```python\n(.*?)```", PAGE, re.S)[1], names)
    return names


def test_the_still_shows_the_volcano():
    names = run_example("A still")
    depth = names["scene"].render(camera={"position": [1920, 2000, 1920], "pitch": -90}, passes="depth").depth
    assert np.isclose(depth.min(), 500, atol=1) and names["frame"].color.std() > 10


def test_the_data_set_is_the_commands():
    script = write_json("orbit.json", run_example("A data set")["script"])
    expected = command_passes(script, 5, "--size", "160x120")
    assert len(list(Path("dataset").iterdir())) == 3 * 13
    assert (read_png("dataset/0005.png") == expected["color"]).all()
    assert (np.load("dataset/0005.npy") == expected["depth"]).all()
    assert json.loads(Path("dataset/0005.json").read_text())["intrinsics"][0][2] == 79.5


def test_every_argument_and_member_is_in_a_table():
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", PAGE, re.M))
    names = [*inspect.signature(overfly.Scene).parameters, *vars(overfly.Scene), *vars(overfly.Frame)]
    assert not [name for name in names if not name.startswith("_") and not re.search(rf"`{name}\b", first_cells)]
