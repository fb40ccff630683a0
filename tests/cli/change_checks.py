"""Checks for changes.bats: the appearance over time, and the shutter."""
import json
from pathlib import Path

import numpy as np

import by_name
from fixtures import hills, read_pfm
from geo_fixtures import geo
from runs import complaints_of, frames_of, overfly, poses_of

START = {"sun": {"azimuth": 100, "elevation": 4}, "water": {"level": 40, "sea": False}, "haze": 1, "mist": 20,
         "exposure": 0, "clouds": {"cover": 0.25}, "palette": {"snow_line": 400}}
END = {"sun": {"azimuth": 180, "elevation": 36}, "water": 120, "haze": 5, "mist": 100, "exposure": 1, "clouds": 0.75,
       "palette": {"snow_line": 80}}
QUARTER = {"sun": {"azimuth": 120, "elevation": 12}, "water": {"level": 60, "sea": False}, "haze": 2, "mist": 40,
           "exposure": 0.25, "clouds": 0.375, "palette": {"snow_line": 320}}


def scene(appearance, *steps, **image):
    geo("dem.tif", hills(48, 40) * 300)
    return {"terrain": {"heightmap": "dem.tif"}, "image": {"width": 96, "height": 54} | image, "appearance": appearance,
            "camera": {"position": [700, 600, -400], "pitch": -22}, "steps": list(steps)}


def appearances(*arguments):
    return [pose["appearance"] for pose in poses_of(scene(*arguments))]


def frames_equal_stills():
    film = scene(START, {"frames": 2, "ease": "in", "appearance": END}, {"frames": 1})
    frames = frames_of(film)
    for number, values in enumerate([START, QUARTER, END | {"water": {"level": 120, "sea": False}}]):
        assert np.array_equal(frames[number], frames_of(scene(values))[0]), number
    assert np.array_equal(frames[2], frames[3]) and not np.array_equal(frames[0], frames[1])
    assert np.array_equal(frames[1], frames_of(film, "--frames", 1, "--threads", 1)[0])


def poses_carry_appearance():
    film = scene(START, {"walk": 100, "frames": 3, "appearance": END})
    Path("list.jsonl").write_text("".join(json.dumps(pose) + "\n" for pose in poses_of(film)))
    assert np.array_equal(frames_of(scene(START, {"poses": "list.jsonl"}))[1:], frames_of(film))

    line = {"position": [0, 900, 0], "yaw": 0}
    lines = line | {"appearance": {"haze": 3}}, line, line | {"appearance": "another program's"}
    Path("list.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert [now["haze"] for now in appearances({}, {"poses": "list.jsonl"})] == [1, 3, 3, 3]
    Path("list.jsonl").write_text(json.dumps(line | {"appearance": {"haze": 3, "edge": "block"}}))
    assert "line 1: appearance.edge: it cannot change" in complaints_of(scene({}, {"poses": "list.jsonl"}), 2)


def the_sun_keeps_to_its_arc():
    def at(time):
        return {"sun": {"time": f"2025-06-21T{time}+02:00"}}
    day = frames_of(scene(at("06:00"), {"frames": 2, "appearance": at("20:00")}))
    assert np.array_equal(day[1], frames_of(scene(at("13:00")))[0])
    for start, end, middle in (350, 10, 0), (60, 300, 180), (0, 360, 180):
        step = {"frames": 2, "appearance": {"sun": {"azimuth": end}}}
        assert appearances({"sun": {"azimuth": start}}, step)[1]["sun"] == {"azimuth": middle, "elevation": 30}


def changes_take_their_own_time():
    steps = ({"frames": 0, "appearance": {"haze": 2}}, {"frames": 1},
             {"repeat": 2, "steps": [{"frames": 2}], "appearance": {"haze": 6}})
    assert [now["haze"] for now in appearances({}, *steps)] == [1, 2, 3, 4, 5, 6]
    twice = {"repeat": 2, "steps": [{"appearance": {"haze": 2}}], "appearance": {"haze": 6}}
    assert "steps[0].appearance: a value that it changes is also" in complaints_of(scene({}, twice), 2)


def nothing_pops():
    """From none at all, and through the angles at which a sweep changes its axis."""
    low_sun = {"sun": {"azimuth": 120, "elevation": 8}}
    for start, end in (({}, {"water": 280}), ({}, {"clouds": 0.6}), ({}, {"palette": {"snow_line": 0}}),
                       (low_sun, {"sun": {"azimuth": 190}}), ({"clouds": 0.5}, {"sun": {"elevation": 12}})):
        frames = frames_of(scene(start, {"frames": 60, "appearance": end}))
        steps = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2, 3))
        beside = np.maximum(np.r_[steps[1], steps[:-1]], np.r_[steps[1:], steps[-2]])
        assert steps.sum() > 5 and (steps < 1.5 * beside + 0.1).all(), (end, steps)


def a_flood_stays_a_flood():
    flood = frames_of(scene({"water": 10}, {"appearance": {"water": 250}}))[1]
    within, sea = (frames_of(scene({"water": {"level": 250} | keys}))[0] for keys in ({"sea": False}, {}))
    assert np.array_equal(flood, within) and not np.array_equal(flood, sea)


def resume_redraws_what_changed():
    frames_of(scene({}, {"frames": 2}, {"frames": 2, "appearance": {"haze": 4}}))
    for shard in "0/2", "1/2":
        overfly("render", "scene.json", "--shard", shard)
    overfly("render", "scene.json", "--verify")
    stale = overfly("render", "scene.json", "--verify", "--json", "--set", "steps[1].appearance.haze=5", status=1)
    assert [json.loads(line)["frame"] for line in stale.stdout.splitlines()] == [3, 4]


def linear(frames):
    return np.where(frames <= 10, frames / 255 / 12.92, ((frames / 255 + 0.055) / 1.055) ** 2.4)


def the_shutter_averages():
    plain = {"style": "plain"}
    blurred = frames_of(scene(plain, {"yaw": 24, "frames": 2}, shutter=0.5, samples=4))[1]
    instants = frames_of(scene(plain, {"yaw": 24, "frames": 128}, samples=4))
    mean = linear(instants[48:81]).mean(axis=0)
    assert np.abs(linear(blurred) - mean).mean() < np.abs(linear(instants[64]) - mean).mean() / 4

    cut = {}, {"frames": 1}, {"yaw": 40, "frames": 0}, {"frames": 1}
    assert np.array_equal(frames_of(scene(*cut, shutter=1)), frames_of(scene(*cut)))
    for shutter in 0, 1:
        frames_of(scene({}, {"yaw": 24, "frames": 2}, shutter=shutter), "--frames", 0)
        overfly("render", "scene.json", "--frames", 1, "--passes", "color,depth", "-o", f"{shutter}.png")
    assert np.array_equal(read_pfm("0_depth.pfm"), read_pfm("1_depth.pfm"))


if __name__ == "__main__":
    by_name.call(globals())
