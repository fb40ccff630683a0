"""The part `data_set`: random views from Python, each with its own sun and every pass, against the release."""
import json
import random
import subprocess
import sys
import time

import library
import scenes
import tables

VIEWS = 20 if scenes.IS_SMOKE else 2000
ALL_PASSES = "color", "depth", "normal", "class", "flow"


def random_views(scene, seed):
    """Each is a camera over the terrain, that looks down at it, and a sun."""
    terrain, draw = scene.info()["terrain"], random.Random(seed).uniform
    width, length = terrain["columns"] * terrain["cell_size"][0], terrain["rows"] * terrain["cell_size"][1]
    return [{"position": {"x": draw(0.1, 0.9) * width, "z": draw(0.1, 0.9) * length, "above_ground": draw(200, 2500)},
             "yaw": draw(0, 360), "pitch": draw(-50, -5),
             "appearance": {"sun": {"azimuth": draw(0, 360), "elevation": draw(5, 70)}}} for _ in range(VIEWS)]


def write_flight(path, script, lines):
    path.with_suffix(".jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    path.write_text(json.dumps(script | {"camera": {}, "steps": [{"poses": path.with_suffix(".jsonl").name}]}))
    return path


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def random_views_from_python(bench):
    sys.path.insert(0, str(bench.build / "python"))
    import overfly

    path, terrain = library.write_scene(bench.data, bench.work)
    script = json.loads(path.read_text())
    with overfly.Scene(path) as scene:
        views = random_views(scene, seed=1)
    listed = write_flight(bench.work / "suns.json", script, views)
    with overfly.Scene(listed) as scene:
        poses = [{key: scene.pose(number + 1)[key] for key in ("position", "yaw", "pitch")} for number in range(VIEWS)]
    one_sun = write_flight(bench.work / "one_sun.json", script, poses)

    def from_a_list():
        with overfly.Scene(listed) as scene:
            for _ in scene.frames(slice(1, None), passes=ALL_PASSES):
                pass

    def one_by_one():
        with overfly.Scene(path) as scene:
            for pose, view in zip(poses, views):
                scene.render(camera=pose, appearance=view["appearance"], passes=ALL_PASSES)

    def by_the_release():
        subprocess.run([bench.release.path, "render", one_sun, "--frames", "1-", "--passes", "color,depth,normal",
                        "--quiet", "-o", bench.scratch / "data_set"], check=True, stderr=subprocess.DEVNULL)

    release = seconds_of(by_the_release) if bench.release else None
    tables.table(f"{VIEWS} random 640 × 480 views of {terrain}, each with its own sun and all five passes", "by",
                 "seconds", "0.1.0's colour, depth and normals under one sun", "ratio", "target")
    for name, work in ("`frames()`, from a list of poses", from_a_list), ("`render()`, one by one", one_by_one):
        seconds = seconds_of(work)
        ratio = tables.ratio(seconds, release)
        tables.row(name, seconds, release, ratio, tables.at_most(f"a data set by {name}", ratio, 3))
