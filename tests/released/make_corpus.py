#!/usr/bin/python3
"""make_corpus.py OVERFLY FOLDER writes a new corpus into FOLDER, with the program of release 0.1.0 (commit b0b1def).

tests/released/corpus came from this, with tests/cli and tests/reference on PYTHONPATH. It is a record of what users
have on their disks, so never write it again to make a test pass. Where a wrong result is corrected, change that one
value, and say why in the commit.
"""
import json
import os
import shutil
import sys
from pathlib import Path

import inputs
import runs
from scripts import LOOSE_SCRIPT, SCRIPTS

POINT_KEYS = {"position", "look_at", "fly_to", "around", "path", "at"}
FOLDERS = ["plain/pose_list", "plain/spelt_out_defaults", "plain/placed", "natural/natural"]

# Run in this order. All that they write is under out/.
COMMANDS = """\
--version
--help
schema
init
init inputs/utm.tif --texture inputs/picture.png --follow inputs/hike.gpx --seconds 2 --palette desert --samples 8
info plain/png.json --threads 2 --simd baseline -q
poses plain/ntsc.json --frames 0,2- --every 2 --shard 0/2 --format jsonl --json
preview plain/routes.json --frames 0-3 -o out/preview.png
render plain/ntsc.json --output out/frames --passes color,depth,normal --shard 1/2 --backend cpu --json
render plain/ntsc.json -o out/frames --verify --json
render plain/ntsc.json --from out/frames -o out/film.mp4
render plain/ntsc.json -o out/frames --resume --json
render plain/ntsc.json -o out/frames --verify --json
render plain/ntsc.json -o out/frames --verify --frames 0 --set camera.yaw=6 --json
render plain/ntsc.json --from out/frames -o out/film.mp4
render plain/ntsc.json -o out/shot_%04d.png --passes color,depth,normal --frames 2 --json
render plain/ntsc.json -o out/view.png --passes color,depth,normal --frames 2 --json
render plain/ntsc.json -o out/film.mov
render plain/ntsc.json -o out/film.mkv
render plain/ntsc.json -o out/film.webm
render plain/ntsc.json -o out/film.gif
render plain/ntsc.json -o -
render inputs/utm.tif --frames 360 --size 16x10 -o out/orbit.png
render inputs/utm.tif --follow inputs/hike.gpx --frames 600 --size 16x10 -o out/chase.png
compare out/view.png out/shot_0002.png --json
compare out/view_depth.pfm out/shot_0002_depth.pfm --json
compare out/view.png out/frames/frame_000000.png --diff out/diff.png --junit out/junit.xml --report out/report --json
compare out/view.png out/frames/frame_000000.png --tolerance 3 --max-pixels 100%
compare frames/placed frames/placed
test plain/png.json --golden out/golden -o out/failures
test plain/png.json --golden out/golden -o out/failures --update
test plain/png.json --golden out/golden -o out/failures --junit out/junit.xml --report out/report --json
test plain/png.json --golden out/golden -o out/failures --set camera.yaw=9 --json
no-such-command
render
render plain/png.json --no-such-option
render plain/png.json --frames 1
render plain/png.json --size 0x0
info missing.json
info plain/png.json --set camera.no_such_key=1
info plain/png.json --set camera.fov_y=180
compare out/view.png missing.png
render plain/png.json -o inputs/hills.png/view.png
""".splitlines()

ORBIT_SETS = """\
camera.yaw=40
camera.pitch=-50
camera.roll=5
camera.fov_y=60
camera.position=[400,1800,-300]
camera.clearance=50
camera.near=5
camera.far=9000
camera.smoothing=1
camera.bank=true
camera.yaw=null camera.pitch=null camera.look_at=[400,1000,300]
camera={}
steps[0].orbit=90
steps[0].seconds=3
steps[0].seconds=null steps[0].frames=7
steps[0].around=[400,1000,300] steps[0].climb=200 steps[0].ease=in_out steps[0].name=end
steps[1]={}
steps=[]
image.fps=24 image.lod=1 image.samples=8 image.width=64
terrain.exaggeration=2 terrain.voids=fill terrain.crop=[0,0,20,20] terrain.cell_size=20
appearance.style=plain
appearance.sun.azimuth=90 appearance.sun.elevation=10
appearance.sun.time=2025-06-21T18:30+02:00
appearance.palette=desert
appearance.palette.snow_line=1100 appearance.palette.tree_line=1000
appearance.water=1000
appearance.water.level=1000 appearance.water.clarity=5
appearance.haze=0 appearance.exposure=-1 appearance.detail=false appearance.shadows=false appearance.edge=block
appearance.contours=50 appearance.texture=inputs/picture.png
""".splitlines()

CHASE_SETS = """\
steps[0].behind=300 steps[0].above=200
steps[0].draw=false steps[0].ease=linear
steps[0].seconds=2
camera.fov_y=40 camera.clearance=30 camera.smoothing=1
appearance.sun.elevation=10
""".splitlines()

CHASE = "inputs/utm.tif --follow inputs/hike.gpx"
STARTERS = ["inputs/hills.png", "inputs/square.r16", "inputs/utm.tif", "inputs/utm.tif --seconds 2", CHASE,
            *(start + "".join(f" --set {assignment}" for assignment in line.split())
              for start, lines in (("inputs/utm.tif", ORBIT_SETS), (CHASE, CHASE_SETS)) for line in lines)]


def write_table(path, table):
    """An entry to a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in table.items())
    Path(path).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def write_scripts(overfly):
    for name, script in SCRIPTS.items():
        style = script.get("appearance", {}).get("style", "natural")
        write_table(f"{style}/{name}.json", script)
    Path("plain/loose.json").write_text(LOOSE_SCRIPT)
    os.chdir("natural")
    short = ["../inputs/utm.tif", "--size", "48x30", "--seconds", "2", "--set", "image.fps=1"]
    Path("saved_orbit.json").write_text(runs.output(overfly, "init", *short))
    Path("saved_chase.json").write_text(runs.output(overfly, "init", *short, "--follow", "../inputs/hike.gpx"))
    os.chdir("..")


def schema_words(schema, owner=""):
    """Each key as (the key or definition that holds it, its name), and each choice as (its key, the choice)."""
    if isinstance(schema, list):
        return {word for part in schema for word in schema_words(part, owner)}
    words = {(owner, choice) for choice in schema.get("enum", [])}
    for name, part in schema.get("properties", {}).items():
        words |= {(owner, name)} | schema_words(part, name)
    for name, part in schema.get("definitions", {}).items():
        words |= schema_words(part, name)
    return words | schema_words([schema[key] for key in ("anyOf", "items") if key in schema], owner)


def script_words(value, owner=""):
    if isinstance(value, list):
        return {word for item in value for word in script_words(item, owner)}
    if not isinstance(value, dict):
        return {(owner, value), ("name", value) if owner == "palette" else None}
    owner = "step" if owner == "steps" else "point" if owner in POINT_KEYS else owner
    return {word for name, part in value.items() for word in {(owner, name)} | script_words(part, name)}


def main(overfly, folder):
    assert runs.output(overfly, "--version").split()[1] == "0.1.0"
    unused = schema_words(json.loads(runs.output(overfly, "schema"))) - script_words(list(SCRIPTS.values()))
    assert not unused, f"no script uses {unused}"
    for part in "inputs", "plain", "natural", "answers":
        (folder / part).mkdir(parents=True)
    os.chdir(folder / "inputs")
    inputs.write_all()
    os.chdir(folder)
    write_scripts(overfly)
    for question, ask in runs.QUESTIONS.items():
        write_table(f"answers/{question}.json", {str(script): ask(overfly, script) for script in runs.all_scripts()})
    runs.output(overfly, "test", "plain", "--update")
    for script in runs.all_scripts():
        runs.output(overfly, "render", script, *runs.AS_PLAIN_STILL, "-o", f"stills/{script.stem}.png")
    for script in FOLDERS:
        runs.output(overfly, "render", f"{script}.json", *runs.PASSES, "-o", f"frames/{Path(script).name}")
    write_table("answers/options.json", runs.options(overfly))
    write_table("answers/commands.json", {f"{number}: {command}": runs.command_result(overfly, command)
                                          for number, command in enumerate(COMMANDS, 1)})
    write_table("answers/starters.json", {starter: runs.starter_result(overfly, starter) for starter in STARTERS})
    shutil.rmtree("out")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
