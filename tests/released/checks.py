"""checks.py NAME [ARGUMENTS] holds the program in OVERFLY against the corpus in the working folder."""
import json
import os
import sys
from pathlib import Path

import jsonschema
import numpy as np
from PIL import Image

import runs
import by_name

OVERFLY = os.environ["OVERFLY"]


def differences(released, now, where):
    """New fields are allowed. Numbers must have the same bits, but for the degrees that PROJ works out."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from differences(value, now[key], f"{where}.{key}") if key in now else [f"{where}.{key} is lost"]
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now)):
            yield from differences(*pair, f"{where}[{index}]")
    elif where[:-len("[0]")].endswith((".terrain.lat", ".terrain.lon")) and abs(released - now) < 1e-12:
        return
    elif repr(released) != repr(now):
        yield f"{where} was {released!r:.200}, and is {now!r:.200}"


def hold(question, ask):
    released = json.loads(Path(f"answers/{question}.json").read_text())
    assert released, "there is nothing to compare"
    found = [line for key, answer in released.items() for line in list(differences(answer, ask(key), key))[:5]]
    if found:
        sys.exit("\n".join(found))


def scripts(question):
    hold(question, lambda script: runs.QUESTIONS[question](OVERFLY, Path(script)))


def options():
    hold("options", runs.options(OVERFLY).get)


def commands():
    hold("commands", lambda numbered: runs.command_result(OVERFLY, numbered.split(": ", 1)[1]))


def starters():
    hold("starters", lambda arguments: runs.starter_result(OVERFLY, arguments))


def stills_are_done():
    for script in runs.all_scripts():
        runs.output(OVERFLY, "render", script, *runs.AS_PLAIN_STILL, "-o", f"stills/{script.stem}.png", "--verify")


def schema_takes_scripts():
    validator = jsonschema.Draft7Validator(json.loads(runs.output(OVERFLY, "schema")))
    for script in runs.all_scripts():
        if script.stem != "loose":
            validator.validate(json.loads(script.read_text()))


def same_samples(*paths):
    assert len({runs.digest(Path(path)) for path in paths}) == 1, f"{paths} differ"


def only_hems_are_gone(*paths):
    released, now, exact = (np.asarray(Image.open(path)) for path in paths)
    assert released[exact == 0].any() and (now == np.where(exact == 0, 0, released)).all()


if __name__ == "__main__":
    by_name.call(globals())
