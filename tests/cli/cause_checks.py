"""Checks for causes.bats."""
import json
import re
import shutil
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import by_name
from fixtures import hills, load, save, script
from geo_fixtures import geo
from runs import overfly

GROUND = (200 * hills(60, 80)).astype("f4")
PLACED = 500000, 10, 0, 5000000, 0, -10
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"


def with_mound(height=25):
    ground = GROUND.copy()
    ground[20:24, 50:55] += height
    return ground


def make_goldens(*options, **appearance):
    np.save("ground.npy", GROUND)
    save("texture.png", np.full((8, 8, 3), 90), np.uint8)
    script("scene.json", terrain={"heightmap": "ground.npy", "cell_size": 10}, image={"width": 160, "height": 120},
           appearance={"trees": 0} | appearance, camera={"position": [400, 1100, 100], "pitch": -80},
           steps=[{"walk": 50, "name": "top"}])
    overfly("test", "scene.json", "--update", *options)


def failures(*options):
    results = json.loads(overfly("test", "scene.json", "--json", *options, status=1).stdout)["results"]
    assert not any("changed" in result for result in results if result["match"])
    return [result for result in results if not result["match"]]


def each_part_is_named():
    make_goldens(texture="texture.png", sun={"elevation": 30})
    for setting, parts, words in (
            ("appearance.sun.elevation=12", ["appearance"], "appearance.sun.elevation from 30 to 12"),
            ("appearance.palette=desert", ["appearance"], None),
            ("appearance.background=#102030", ["appearance"], "from its default to #102030"),
            ('steps[0].appearance={"exposure": 1}', ["appearance"], "steps[0].appearance.exposure"),
            ("steps[0].walk=80", ["camera"], "steps[0].walk from 50 to 80; the camera has moved by 30 "),
            ("steps[0].yaw=5", ["camera"], "turned by 5 degrees"),
            ("camera.fov_y=50", ["camera"], "zoomed from 45 to 50"),
            ("camera.near=950", ["camera"], "camera.near from its default to 950"),
            ("image.samples=1", ["image"], "image.samples from 4 to 1"),
            ("image.width=100", ["image"], "image.width from 160 to 100"),
            ("terrain.exaggeration=1.1", ["terrain"], "terrain.exaggeration from its default to 1.1")):
        spelt_out = "--set", "appearance.haze=1", "--set", "camera.roll=0" if "camera" in parts else "camera.yaw=0"
        failure, = failures("--set", setting, *spelt_out)
        assert failure["changed"] == parts and (words or "") in failure["message"], (setting, failure)
        assert len(failure["changed_keys"]) == 1, failure
    failure, = failures("--set", "camera.position=[403, 1104, 100]", "--set", "appearance.haze=3")
    assert failure["changed"] == ["camera", "appearance"] and abs(failure["camera_moved"] - 5) < 1e-9
    assert failure["camera_turned"] == 0

    save("texture.png", np.full((8, 8, 3), 190), np.uint8)
    failure, = failures()
    assert failure["changed"] == ["appearance"] and "appearance.texture (its pixels)" in failure["message"]
    assert not re.search(rb"texture\.png|ground\.npy", Path("golden/scene/top.png").read_bytes())


def changed_heights_are_found():
    labelled = {"labels": [{"text": "Top", "at": {"x": 520, "z": 380}}], "water": 20}
    for appearance in {"style": "plain"}, labelled:
        make_goldens(**appearance)
        np.save("ground.npy", with_mound())
        failure, = failures()
        where, most = failure["where"], failure["where"]["most"]
        assert failure["changed"] == ["terrain"] and failure["changed_keys"] == [], failure
        assert (where["columns"], where["rows"]) == ([50, 54], [20, 23])
        assert 50 <= most["column"] <= 54 and 20 <= most["row"] <= 23 and most["x"] == 10 * most["column"]
        assert f"most at column {most['column']}, row {most['row']}" in failure["message"]
        failure, = failures("--set", "camera.yaw=50")
        assert failure["changed"] == ["terrain", "camera"] and failure["where"]["columns"] == [50, 54]

    np.save("ground.npy", np.pad(with_mound(), ((0, 0), (0, 1)), mode="edge"))
    assert failures()[0]["where"]["columns"][1] > 54


def a_long_script_still_tells():
    make_goldens(style="plain")
    steps = [{"yaw": 0.001 * (i + 1), "frames": 0} for i in range(3000)] + [{"name": "top"}]
    Path("scene.json").write_text(json.dumps(json.loads(Path("scene.json").read_text()) | {"steps": steps}))
    overfly("test", "scene.json", "--update")
    failure, = failures("--set", "steps[2990].yaw=9")
    assert failure["changed"] == ["camera"] and failure["changed_keys"] == ["steps (its later keys)"]


def without_chunks(*keywords):
    golden, kept = Image.open("golden/scene/top.png"), PngInfo()
    for keyword, text in golden.text.items():
        if not keyword.endswith(keywords):
            kept.add_text(keyword, text)
    golden.save("golden/scene/top.png", pnginfo=kept)


def older_goldens_say_less():
    make_goldens(style="plain")
    without_chunks("recipe", "role")
    overfly("test", "scene.json")
    assert failures("--set", "appearance.sun.elevation=9")[0]["changed"] == []
    assert failures("--set", "steps[0].walk=9")[0]["changed"] == ["camera"]
    without_chunks("")
    assert failures("--set", "steps[0].walk=9")[0]["changed"] == []


def every_pass_has_goldens():
    passes = "--passes", "color,depth,normal,class,flow"
    make_goldens(*passes, background="transparent")
    overfly("render", "scene.json", *passes, "--frames", "1", "-o", "top.png")
    names = ["top.png", "top_class.png", "top_depth.pfm", "top_flow.flo", "top_normal.png"]
    assert sorted(path.name for path in Path("golden/scene").iterdir()) == names
    assert load("golden/scene/top.png").shape[2] == 4
    for name in names:
        overfly("compare", name, f"golden/scene/{name}")
    assert b"5 passed" in overfly("test", "scene.json", *passes).stdout
    colour_alone = overfly("test", "scene.json", "--update")
    assert b"1 passed, 0 failed\n" in colour_alone.stdout
    assert "goldens of depth,normal,class,flow" in colour_alone.stderr
    assert [failure["name"] for failure in failures(*passes, "--set", "appearance.sun.azimuth=9")] == ["top"]
    failure, = failures(*passes, "--set", 'steps[1]={"walk": 9}')
    assert (failure["name"], failure["changed"]) == ("top_flow", ["camera"])
    failures("--passes", "class", "--tolerance", "9", "--set", "camera.yaw=9")

    np.save("ground.npy", with_mound(0.25))
    failure, = failures("--passes", "depth", "--report", "report", "--set", "appearance.sun.azimuth=9")
    assert failure["changed"] == ["terrain"] and 0.2 < failure["max_difference"] < 1
    assert failure["actual"] == "failures/scene/top_depth.actual.pfm" and Path(failure["diff"]).exists()
    overfly("test", "scene.json", "--passes", "depth", "--tolerance", "1")
    assert not Path(failure["actual"]).exists()
    clash = "--set", 'steps[1]={"name": "top_normal"}'
    assert "share a golden" in overfly("test", "scene.json", *passes, *clash, status=2).stderr


def pointers_get_a_hint():
    make_goldens(texture="texture.png")
    for name in "golden/scene/top.png", "texture.png", "ground.npy", "scene.json":
        shutil.copy(name, "kept")
        Path(name).write_text(POINTER)
        assert re.search(f"{name}.*git lfs pull", overfly("test", "scene.json", status=2).stderr), name
        shutil.move("kept", name)
    for name in "a.png", "a.r16", "a.tif":
        Path(name).write_text(POINTER[:128])
        assert "git lfs pull" in overfly("info", name, status=2).stderr
        assert "git lfs pull" in overfly("compare", name, name, status=2).stderr


def the_report_stays_small():
    script("scene.json", terrain={"generate": {"size": 65}}, image={"width": 240, "height": 135},
           appearance={"style": "plain"}, steps=[{"orbit": 360, "frames": 499}])
    overfly("test", "scene.json", "--update")
    overfly("test", "scene.json", "--set", "appearance.sun.azimuth=90", "--report", "report", status=1)
    page = Path("report/index.html").read_text()
    assert len(page) < 10e6 and page.count("<img") == 1500 and page.count('class="wipe"') >= 10
    assert "500 of 500<td><code>appearance</code>" in page and re.search(r'href="#(c\d+)".*id="\1"', page, re.S)


def compared(*arguments, status=1):
    result, = json.loads(overfly("compare", *arguments, "--json", status=status).stdout)["results"]
    return result


def heights_compare_in_any_format():
    after = with_mound()
    after[40, 7] -= 4
    after[5, 5] = np.nan
    geo("before.tif", GROUND, PLACED)
    geo("after.tif", after, PLACED)
    geo("feet.tif", after / 0.3048, PLACED, unit="ft")
    np.save("after.npy", after)
    for name in "after.tif", "feet.tif", "after.npy":
        result = compared("before.tif", name, "--tolerance", "0.01", "--diff", "change.png", "--report", "report")
        heights = result["heights"]
        assert result["different_pixels"] == 22 and (heights["unit"], heights["new_voids"]) == ("m", 1), result
        assert np.allclose([heights["min_change"], heights["max_change"]], [-4, 25], atol=1e-3)
        assert np.allclose([heights["volume_gained"], heights["volume_lost"]], [50000, 400], atol=5)
        assert (result["where"]["columns"], result["where"]["rows"]) == ([5, 54], [5, 40])
        assert "from -4 to +25 m" in result["message"] and abs(result["where"]["most"]["lat"] - 45.15) < 0.01
    picture = load("change.png")
    mound_and_pit = [picture[int(7.5 * row + 3), int(7.5 * column + 3)] for row, column in ((21, 52), (40, 7))]
    red, _, blue = np.transpose(mound_and_pit)
    assert red[0] > blue[0] + 50 and blue[1] > red[1] and "<img" in Path("report/index.html").read_text()
    assert compared("after.tif", "after.npy", status=0)["message"] == "identical"
    compared("before.tif", "after.tif", "--tolerance", "30", "--max-pixels", "1", status=0)


def heights_are_lined_up():
    slope = np.add.outer(np.arange(60.0), 2 * np.arange(80.0))
    geo("whole.tif", slope, PLACED)
    geo("part.tif", slope[10:40, 20:] + 3, (500200, 10, 0, 4999900, 0, -10))
    result = compared("whole.tif", "part.tif")
    assert result["different_pixels"] == 1800
    assert result["heights"]["min_change"] == 3 == result["heights"]["max_change"]
    assert "covers only 37.5%" in result["message"] and result["heights"]["coverage"] == 0.375
    gdal.Warp("degrees.tif", "whole.tif", dstSRS="EPSG:4326", resampleAlg="bilinear", errorThreshold=0, dstNodata=-9999)
    assert compared("whole.tif", "degrees.tif")["heights"]["rms_change"] < 0.1
    geo("far.tif", slope, (600000, 10, 0, 5000000, 0, -10))
    assert "no ground in common" in overfly("compare", "whole.tif", "far.tif", status=2).stderr


def pictures_are_heights_on_request():
    save("a.png", 100 * GROUND)
    save("b.png", 100 * GROUND + 500)
    assert "heights" not in compared("a.png", "b.png")
    heights = compared("a.png", "b.png", "--heights", "--set", "terrain.height_scale=0.01")["heights"]
    assert abs(heights["mean_change"] - 5) < 1e-3
    save("small.png", GROUND[:9])
    assert "sizes differ" in compared("a.png", "small.png", "--heights")["message"]
    assert "overwritten" in overfly("compare", "a.png", "b.png", "--heights", "--diff", "a.png", status=2).stderr


if __name__ == "__main__":
    by_name.call(globals())
