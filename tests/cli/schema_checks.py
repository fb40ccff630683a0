"""Checks of schema.json in the working folder."""
import json
import os
import subprocess
from pathlib import Path

import jsonschema

import by_name
from fixtures import script

GOOD = [
    {"appearance": {"palette": [[0, "#123"], {"height": 9, "color": "#abcdef"}], "water": 5, "detail": False}},
    {"camera": {"position": {"x": 1, "z": 2, "above_ground": 3}, "bank": True}, "image": {"samples": 8}},
    {"steps": [{"repeat": 2, "steps": [{"path": [[1, 2, 3], [90, 2, 3]], "seconds": 1, "ease": "in"}]}]},
    *({"terrain": {"generate": {"size": 9}, "curvature": value}} for value in (True, False, {"radius": 1e6})),
]
BAD = [
    {"stpes": []}, {"version": 2}, {"image": {"samples": 3}}, {"image": {"width": 1.5}}, {"camera": {"fov_y": 180}},
    {"camera": {"position": [1, 2]}}, {"camera": {"yaw": 1, "look_at": [0, 0, 0]}}, {"steps": [{"walk": "5"}]},
    {"steps": [{"repeat": 2}]}, {"steps": [{"orbit": 9}]}, {"steps": [{"repeat": 1, "steps": [{"Walk": 1}]}]},
    {"appearance": {"water": {"color": "#123"}}}, {"appearance": {"contours": {"interval": 1, "color": "red"}}},
    *({"terrain": {"generate": {"size": 9}, "curvature": value}} for value in (5, {"radius": 0}, {"refraction": 2})),
]


def read(path):
    lines = Path(path).read_text().splitlines()
    return json.loads("".join(line for line in lines if not line.strip().startswith("//")))


def takes(*paths):
    validator = jsonschema.Draft7Validator(read("schema.json"))
    validator.check_schema(validator.schema)
    for path in paths:
        validator.validate(read(path))


def agrees_with_parser():
    validator = jsonschema.Draft7Validator(read("schema.json"))
    for keys in GOOD + BAD:
        script("scene.json", **{"terrain": {"generate": {"size": 9}}} | keys)
        status = subprocess.run([os.environ["OVERFLY"], "info", "scene.json"], capture_output=True).returncode
        assert status == (0 if keys in GOOD else 2), keys
        assert validator.is_valid(read("scene.json")) == (keys in GOOD), keys


if __name__ == "__main__":
    by_name.call(globals())
