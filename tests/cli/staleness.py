"""Whatever can change a pixel makes a frame stale, and a default that is spelled out does not."""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

import by_name
from fixtures import hills, load, save, script
from geo_fixtures import geo, geojson, gpx, lon_lat
from schema_keys import all_keys, members_of

FONTS = Path("/usr/share/fonts/truetype/dejavu")
HEIGHTS = hills(24, 20)
EAST, NORTH = 500000, 5000000
LON, LAT = lon_lat(EAST + 360, NORTH - 300)


def placed(east=0, cell=30):
    return EAST + east, cell, 0, NORTH, 0, -cell


def write_pose(yaw):
    Path("poses.jsonl").write_text(json.dumps({"position": [300, 500, -200], "yaw": yaw, "pitch": -35}))


def write_flight(last_time):
    Path("flight.csv").write_text(f"x,y,height,time\n100,100,300,0\n300,400,330,9\n600,450,300,{last_time}\n")


def write_names(name):
    Path("names.csv").write_text(f"x,y,name\n340,200,{name}\n")


def write_area(east):
    geojson("area.geojson", [[[100, 100], [east, 100], [300, 400], [100, 100]]], "Polygon")


def write_hike(bend):
    gpx("hike.gpx", [lon_lat(EAST + x, NORTH - y) for x, y in ((100, 500), (300, bend), (600, 100))])


def write_picture(seed=1, east=100):
    pixels = np.random.RandomState(seed).randint(0, 255, (3, 6, 6))
    save("picture.png", np.dstack(pixels), np.uint8)
    geo("ortho.tif", pixels, placed(east, cell=60), dtype="u1")


def write_files():
    save("hills.png", HEIGHTS * 65535)
    save("fine.png", hills(257, 257) * 65535)
    save("other.png", HEIGHTS[::-1] * 65535)
    save("lake.png", np.maximum(HEIGHTS, 0.45) * 65535)
    save("holed.png", np.where(np.hypot(*np.mgrid[-9:11, -12:12]) < 4, 0, HEIGHTS * 60000 + 1))
    save("bitten.png", np.where(np.hypot(*np.mgrid[0:20, 0:24]) < 7, 0, HEIGHTS * 60000 + 1))
    save("coded.png", np.dstack([HEIGHTS * 0 + 128, HEIGHTS * 200, HEIGHTS * 0]), np.uint8)
    (HEIGHTS[:, :20] * 65535).astype("<u2").tofile("square.r16")
    geo("dem.tif", HEIGHTS * 200, placed())
    write_picture()
    write_hike(300)
    write_pose(0)
    write_flight(10)
    write_names("Top")
    write_area(400)
    geojson("way.geojson", [[100, 100], [300, 400], [600, 450]])
    geojson("other.geojson", [[100, 400], [300, 200], [600, 100]])
    Path("hills.pgw").write_text(f"30\n0\n0\n-30\n{EAST}\n{NORTH}\n")
    shutil.copy(FONTS / "DejaVuSans.ttf", "font.ttf")
    script("scene.json", terrain={"heightmap": "hills.png", "cell_size": 30, "height_range": [0, 200]},
           image={"width": 48, "height": 32}, camera={"position": {"x": 340, "y": 520, "z": -250}, "pitch": -38},
           steps=[{"frames": 2}])


def terrain(**keys):
    return {"terrain": keys}


def step(**keys):
    return {"steps": [{"frames": 2} | keys]}


def position(**keys):
    return {"camera.position": keys}


DEM = terrain(heightmap="dem.tif")
GENERATED = terrain(generate={"size": 24}, cell_size=30, height_range=[0, 200])
RAW = terrain(heightmap="square.r16", cell_size=30, height_range=[0, 200], raw={})
HOLED = {"terrain.heightmap": "holed.png"}
BY_DEGREES = DEM | {"terrain.crop": {"lat": [LAT - 1, LAT + 1], "lon": [LON - 1, LON + 1]}}
BY_METRES = DEM | {"terrain.crop": {"easting": [EAST, EAST + 999], "northing": [NORTH - 999, NORTH]}}
AT_DEGREES = DEM | position(lat=LAT - 0.004, lon=LON, altitude=520)
AT_METRES = DEM | position(easting=EAST + 340, northing=NORTH - 800, altitude=520)
LOOKING = {"camera.pitch": None, "camera.look_at": [340, 100, 300]}
TIMED_SUN = DEM | {"appearance.sun.time": "2025-06-21T16:30+02:00"}
STOPS = {"appearance.palette": {"stops": [{"height": 0, "color": "#208020"}, {"height": 200, "color": "#f0f0f0"}]}}
WATER = {"appearance.water": {"level": 90}}
CLOUDS = {"appearance.clouds": {"cover": 0.5, "base": 100}}
CONTOURS = {"appearance.contours": {"interval": 40, "width": 20}}
TRACK = {"appearance.tracks": [{"file": "way.geojson", "width": 40}]}
LABEL = {"appearance.labels": [{"text": "Top", "at": {"x": 340, "z": 200}, "size": 200}]}
CORNER = {"image.fps": 2, "steps": [{"walk": 90, "frames": 2}, {"walk": 90, "yaw": 40, "frames": 2}]}
ORBIT = step(orbit=30, around=[340, 100, 300])
FOLLOW = step(follow="way.geojson", behind=300) | {"image.height": 200}
FLIGHT = FOLLOW | step(follow="flight.csv", behind=300, draw={"width": 20})
CAPTION = {"appearance.captions": [{"text": "Top", "size": 200}]}
INSET = {"appearance.insets": [{"kind": "map", "size": 500}]}
ORTHOGRAPHIC = {"camera.projection": "orthographic", "camera.view_height": 600}
LENS = {"camera.intrinsics": {"fx": 40, "fy": 40, "cx": 24, "cy": 16}}
DATA = {"appearance.layers": [{"file": "hills.png"}]}
RAMP = {"appearance.layers": [{"file": "hills.png", "ramp": [{"value": 0, "color": "#000"}, [60000, "#f00"]]}]}
AREA = {"appearance.layers": [{"file": "area.geojson"}]}
SPLAT = {"appearance.layers": [{"file": "coded.png", "materials": [{"file": "picture.png"}, {"color": "#00f"}]}]}
REPEAT = {"steps": [{"repeat": 1, "steps": [{"yaw": 5}]}, {"frames": 2}]}

# For each key: the overrides that give it an effect, and a value that changes a pixel.
CHANGES = {
    "camera.projection": ({}, "cylindrical"),
    "camera.view_height": (ORTHOGRAPHIC, 500),
    "camera.view_width": (ORTHOGRAPHIC, 500),
    "camera.fov_x": ({"camera.projection": "cylindrical"}, 90),
    **{f"camera.intrinsics.{key}": (LENS, 30) for key in ("fx", "fy", "cx", "cy")},
    "camera.intrinsics.distortion": (LENS, [0.2, 0, 0, 0, 0]),
    "appearance.background": ({}, "#ffffff"),
    "appearance.contours.heights": (ORTHOGRAPHIC | {"camera.view_height": 150, "image.width": 200, "image.height": 200,
                                                    "appearance.contours": 10}, False),
    "appearance.layers.file": (DATA, "other.png"),
    "appearance.layers.opacity": (DATA, 0.5),
    "appearance.layers.range": (DATA, [0, 9000]),
    "appearance.layers.title": (DATA | {"appearance.insets": [{"kind": "legend", "size": 900}]}, "Slope"),
    "appearance.layers.color": (AREA, "#0000ff"),
    "appearance.layers.ramp.name": (DATA, "magma"),
    "appearance.layers.ramp.stops.value": (RAMP, 30000),
    "appearance.layers.ramp.stops.color": (RAMP, "#00ff00"),
    "appearance.layers.ramp.stops.opacity": (RAMP, 0),
    "appearance.layers.materials.file": (SPLAT, "coded.png"),
    "appearance.layers.materials.size": (SPLAT, 90),
    "appearance.layers.materials.color": (SPLAT | {"appearance.layers[0].materials[0]": {"color": "#f00"}}, "#ffffff"),
    "terrain.heightmap": ({}, "other.png"),
    "terrain.generate.seed": (GENERATED, 2),
    "terrain.generate.size": (GENERATED, 25),
    "terrain.cell_size": ({}, [30, 32]),
    "terrain.height_range": ({}, [0, 220]),
    "terrain.height_scale": (DEM, 1.1),
    "terrain.height_offset": (DEM, 20),
    "terrain.exaggeration": ({}, 1.1),
    "terrain.nodata": (HOLED, 0),
    "terrain.voids": (HOLED | {"terrain.nodata": 0}, "open"),
    "terrain.hold_corners": ({"terrain.heightmap": "bitten.png", "terrain.nodata": 0, "terrain.voids": "fill"}, True),
    "terrain.encoding": (terrain(heightmap="coded.png", cell_size=30, encoding="terrarium"), "terrain-rgb"),
    "terrain.band": (terrain(heightmap="coded.png", cell_size=30, height_range=[0, 200], band=2), 1),
    "terrain.origin": (RAW | position(easting=340, northing=-250, y=520) | {"terrain.origin": [0, 0]}, [60, 0]),
    "terrain.world_file": ({"terrain.cell_size": None, "terrain.world_file": "use"}, "ignore"),
    "terrain.paged": (RAW | {"image.lod": 8}, True),
    "terrain.raw.size": (RAW, [25, 16]),
    "terrain.raw.byte_order": (RAW, "big"),
    "terrain.raw.south_first": (RAW, True),
    "terrain.crs": (TIMED_SUN, "EPSG:32634"),
    "terrain.vertical_unit": (DEM, "ft"),
    "terrain.crop.column": ({}, 2),
    "terrain.crop.row": ({}, 2),
    "terrain.crop.columns": ({}, 18),
    "terrain.crop.rows": ({}, 15),
    "terrain.crop.lat": (BY_DEGREES, [LAT, LAT + 1]),
    "terrain.crop.lon": (BY_DEGREES, [LON, LON + 1]),
    "terrain.crop.easting": (BY_METRES, [EAST, EAST + 400]),
    "terrain.crop.northing": (BY_METRES, [NORTH - 400, NORTH]),
    "terrain.curvature.radius": ({"terrain.curvature": True}, 5000),
    "terrain.curvature.refraction": ({"terrain.curvature.radius": 5000}, 0.5),
    "image.width": ({}, 50),
    "image.height": ({}, 34),
    "image.fps": ({"steps": [{"yaw": 30, "seconds": 0.1}]}, 20),
    "image.lod": ({"terrain.heightmap": "fine.png", "terrain.cell_size": 2.5, "appearance.style": "plain"}, 100),
    "image.samples": ({}, 8),
    "image.shutter": (step(yaw=30), 1),
    "image.geometry": ({"--passes": "normal"}, "visible"),
    "appearance.style": ({"image.samples": 4, "appearance.sun.elevation": 30}, "plain"),
    "appearance.sun.azimuth": ({}, 100),
    "appearance.sun.elevation": ({}, 10),
    "appearance.sun.time": (TIMED_SUN, "2025-06-21T09:30+02:00"),
    "appearance.shadows": ({"appearance.sun.elevation": 8}, False),
    "appearance.palette.name": ({}, "desert"),
    "appearance.palette.stops.height": (STOPS, 100),
    "appearance.palette.stops.color": (STOPS, "#802020"),
    "appearance.palette.tree_line": ({}, 10),
    "appearance.palette.snow_line": ({}, 40),
    "appearance.detail": ({}, 0),
    "appearance.trees": ({"image.height": 200, "appearance.palette.tree_line": 900}, 0),
    "appearance.haze": ({}, 50),
    "appearance.clouds.cover": (CLOUDS, 0.9),
    "appearance.clouds.base": (CLOUDS, 900),
    "appearance.clouds.thickness": (CLOUDS, 300),
    "appearance.clouds.wind": (CLOUDS, [3000, 0]),
    "appearance.clouds.seed": (CLOUDS, 2),
    "appearance.mist": ({}, 100),
    "appearance.exposure": ({}, 1),
    "appearance.edge": ({}, "block"),
    "appearance.water.level": (WATER, 0),
    "appearance.water.color": (WATER, "#c02020"),
    "appearance.water.clarity": (WATER, 1),
    "appearance.water.sea": (WATER | {"appearance.water.sea": True}, False),
    "appearance.lakes": ({"terrain.heightmap": "lake.png"}, True),
    "appearance.texture": ({}, "picture.png"),
    "appearance.contours.interval": (CONTOURS, 50),
    "appearance.contours.major": (CONTOURS, 2),
    "appearance.contours.width": (CONTOURS, 40),
    "appearance.contours.color": (CONTOURS, "#ff0000"),
    "appearance.contours.opacity": (CONTOURS, 0.2),
    "appearance.tracks.file": (TRACK, "other.geojson"),
    "appearance.tracks.color": (TRACK, "#0000ff"),
    "appearance.tracks.width": (TRACK, 90),
    "appearance.tracks.heights": (TRACK | {"appearance.tracks[0].file": "flight.csv"}, "recorded"),
    "appearance.labels.file": ({"appearance.labels": [{"size": 200}], "appearance.labels[0].file": "way.geojson"},
                               "names.csv"),
    "appearance.labels.text": (LABEL, "Pit"),
    "appearance.labels.at": (LABEL, {"x": 250, "z": 200}),
    "appearance.labels.size": (LABEL, 150),
    "appearance.labels.color": (LABEL, "#ff0000"),
    "appearance.labels.within": (LABEL, 100),
    **{f"appearance.{kind}.{key}": (base, 0.05) for key in ("from", "to")
       for kind, base in (("labels", LABEL), ("captions", CAPTION), ("insets", INSET))},
    "appearance.captions.text": (CAPTION, "Pit"),
    "appearance.captions.place": (CAPTION, "top"),
    "appearance.captions.size": (CAPTION, 150),
    "appearance.captions.color": (CAPTION, "#ff0000"),
    "appearance.captions.box": (CAPTION, True),
    "appearance.insets.kind": (INSET, "profile"),
    "appearance.insets.place": (INSET, "left"),
    "appearance.insets.size": (INSET, 400),
    "appearance.font": (LABEL, str(FONTS / "DejaVuSerif.ttf")),
    "camera.position": ({}, [300, 520, -250]),
    "camera.yaw": ({}, 5),
    "camera.pitch": ({}, -30),
    "camera.roll": ({}, 5),
    "camera.look_at": (LOOKING, [300, 100, 300]),
    "camera.up": (LOOKING, [1, 1, 0]),
    "camera.fov_y": ({}, 50),
    "camera.near": ({}, 650),
    "camera.far": ({}, 650),
    "camera.eye_height": (position(x=340, y=300, z=50), 200),
    "camera.clearance": (position(x=340, y=300, z=50), 400),
    "camera.smoothing": (CORNER, 1),
    "camera.bank": (CORNER, 1),
    "point.x": ({}, 300),
    "point.y": ({}, 560),
    "point.z": ({}, -200),
    "point.lat": (AT_DEGREES, LAT - 0.005),
    "point.lon": (AT_DEGREES, LON + 0.001),
    "point.easting": (AT_METRES, EAST + 300),
    "point.northing": (AT_METRES, NORTH - 850),
    "point.altitude": (AT_METRES, 560),
    "point.above_ground": (position(x=340, z=50, above_ground=200), 250),
    "steps": ({}, [{"yaw": 9, "frames": 2}]),
    **{f"step.{key}": ({}, 20) for key in ("walk", "strafe", "rise", "climb", "yaw", "pitch", "roll", "fov_y")},
    "step.view_height": (ORTHOGRAPHIC, 500),
    "step.fly_to": ({}, [300, 500, -200]),
    "step.look_at": ({}, [200, 100, 300]),
    "step.orbit": (ORBIT, 40),
    "step.around": (ORBIT, [300, 100, 300]),
    "step.path": (step(path=[[340, 400, 0]]), [[300, 400, 0]]),
    "step.follow": (FOLLOW, "other.geojson"),
    "step.behind": (FOLLOW, 400),
    "step.above": (FOLLOW, 300),
    "step.blend": (FOLLOW, 0.06),
    "step.pace": (FLIGHT, "recorded"),
    "step.heights": (FLIGHT, "recorded"),
    "step.draw.color": (FOLLOW | {"steps[0].draw": True}, "#0000ff"),
    "step.draw.width": (FOLLOW | {"steps[0].draw": True}, 30),
    "step.appearance.sun.azimuth": ({}, 100),
    "step.appearance.sun.elevation": ({"appearance.style": "plain"}, 10),
    "step.appearance.sun.time": (TIMED_SUN, "2025-06-21T09:30+02:00"),
    "step.appearance.water.level": ({}, 90),
    "step.appearance.palette.snow_line": ({}, 40),
    "step.appearance.haze": ({}, 50),
    "step.appearance.clouds.cover": (CLOUDS, 0.9),
    "step.appearance.mist": ({}, 100),
    "step.appearance.exposure": ({}, 1),
    "step.poses": ({"steps": [{}]}, "poses.jsonl"),
    "step.frames": (step(yaw=30), 3),
    "step.seconds": ({"steps": [{"yaw": 30, "seconds": 0.1}]}, 0.07),
    "step.ease": (step(yaw=30), "in"),
    "step.repeat": (REPEAT, 2),
    "step.steps": (REPEAT, [{"yaw": 9}]),
}
WITHOUT_EFFECT = {"$schema": "overfly.schema.json", "version": 1, "step.name": "shot"}

# Those that the schema does not give, because they depend on something else.
OTHER_DEFAULTS = [
    ({}, "camera.yaw", 0),
    ({"camera.pitch": None}, "camera.pitch", 0),
    ({"camera": {}}, "camera.pitch", -30),
    (LOOKING, "camera.up", [0, 1, 0]),
    ({"steps": [{"yaw": 5}]}, "step.frames", 1),
    ({}, "image.samples", 4),
    ({"appearance.style": "plain"}, "image.samples", 1),
    ({}, "appearance.sun.elevation", 30),
    ({"appearance.style": "plain"}, "appearance.sun.elevation", 45),
    ({}, "appearance.tracks", []),
    (WATER, "appearance.water.clarity", 25),
    ({}, "appearance.lakes", False),
    (DEM, "appearance.lakes", True),
    (LABEL, "appearance.font", "font.ttf"),
    (FOLLOW, "step.above", 135),
    ({"terrain.height_range": None}, "terrain.height_range", [0, 150]),
    (terrain(heightmap="hills.png") | {"appearance.style": "plain"}, "terrain.cell_size", 1),
    (RAW, "terrain.raw.size", [20, 20]),
    ({}, "terrain.crop", [0, 0, 24, 20]),
    ({}, "terrain.curvature", False),
    ({"terrain.curvature": True}, "terrain.curvature", {"radius": 6371000, "refraction": 0.13}),
    (DEM, "terrain.cell_size", 30),
    (DEM, "terrain.height_scale", 1),
    (DEM, "terrain.height_offset", 0),
    (DEM, "terrain.vertical_unit", "m"),
    (DEM, "terrain.crs", "EPSG:32632"),
]


def override_path(key):
    if key.startswith(("point.", "step.")):
        return key.replace("point.", "camera.position.").replace("step.", "steps[0].")
    return re.sub(r"(stops|tracks|labels|captions|insets|layers|materials)\.", r"\1[0].", key)


def as_options(overrides):
    return [f"{key}={value}" if key.startswith("--") else f"--set={key}={json.dumps(value)}"
            for key, value in overrides.items()]


def with_key(overrides, key, value):
    return as_options(overrides) + as_options({override_path(key): value})


def render(folder, *options):
    result = subprocess.run([os.environ["OVERFLY"], "render", "scene.json", "-o", folder, "--threads=1", *options],
                            capture_output=True, text=True)
    assert result.returncode == 0, (options, result.stdout, result.stderr)


def render_afresh(folder, options):
    shutil.rmtree(folder, ignore_errors=True)
    render(folder, *options)
    return Path(folder)


class Baselines(dict):
    """The folder of frames for some overrides, rendered once."""

    def of(self, overrides):
        options = tuple(as_options(overrides))
        if options not in self:
            self[options] = render_afresh(f"baseline_{len(self)}", options)
        return self[options]


def assert_resume_catches_up(before, options, what):
    shutil.rmtree("resumed", ignore_errors=True)
    shutil.copytree(before, "resumed")
    render("resumed", "--resume", *options)
    frames = list(render_afresh("fresh", options).iterdir())
    assert any(not np.array_equal(load(frame), load(before / frame.name))
               for frame in frames if (before / frame.name).exists()), f"{what} changed no pixel, so it tests nothing"
    assert all(frame.read_bytes() == Path("resumed", frame.name).read_bytes() for frame in frames), f"{what} is missed"


def every_key():
    leaves = {key for key, schema in all_keys().items() if not members_of(schema)}
    assert leaves == {*CHANGES, *WITHOUT_EFFECT}, f"give each key a change: {leaves ^ {*CHANGES, *WITHOUT_EFFECT}}"
    write_files()
    baselines = Baselines()
    for key, (overrides, value) in CHANGES.items():
        assert_resume_catches_up(baselines.of(overrides), with_key(overrides, key, value), key)


def every_default():
    write_files()
    cases = OTHER_DEFAULTS + [({}, key, value) for key, value in WITHOUT_EFFECT.items()]
    for key, schema in all_keys().items():
        if "default" in schema and key in CHANGES:
            cases.append((CHANGES[key][0] | {override_path(key): None}, key, schema["default"]))
    assert len(cases) > 60
    baselines = Baselines()
    for overrides, key, value in cases:
        render(baselines.of(overrides), "--verify", *with_key(overrides, key, value))


def every_kind_of_file():
    world_file = {"terrain": {"heightmap": "hills.png", "crs": "EPSG:32632", "height_scale": 0.003}}
    edits = {
        "a heightmap": ({}, lambda: save("hills.png", HEIGHTS * 60000)),
        "an elevation file": (DEM, lambda: geo("dem.tif", HEIGHTS * 190, placed())),
        "a world file": (AT_METRES | world_file,
                         lambda: Path("hills.pgw").write_text(f"30\n0\n0\n-30\n{EAST + 60}\n{NORTH}\n")),
        "the terrain's place, under the camera": (AT_METRES, lambda: geo("dem.tif", HEIGHTS * 200, placed(60))),
        "the terrain's place, under a texture": (DEM | {"appearance.texture": "ortho.tif"},
                                                 lambda: geo("dem.tif", HEIGHTS * 200, placed(60))),
        "the terrain's zone, under the sun": (TIMED_SUN, lambda: geo("dem.tif", HEIGHTS * 200, placed(), "EPSG:32634")),
        "the terrain's latitude": (DEM, lambda: geo("dem.tif", HEIGHTS * 200, (EAST, 30, 0, 9300000, 0, -30))),
        "a texture": ({"appearance.texture": "picture.png"}, lambda: write_picture(seed=2)),
        "a texture's place": (DEM | {"appearance.texture": "ortho.tif"}, lambda: write_picture(east=160)),
        "a layer": ({"appearance.layers": ["picture.png"]}, lambda: write_picture(seed=2)),
        "a material": (SPLAT, lambda: write_picture(seed=2)),
        "polygons": (AREA, lambda: write_area(600)),
        "a track": (DEM | {"appearance.tracks": [{"file": "hike.gpx", "width": 40}]}, lambda: write_hike(200)),
        "a followed track": (DEM | step(follow="hike.gpx", draw=True), lambda: write_hike(200)),
        "a track's times": (FLIGHT | CAPTION | {"appearance.captions[0].text": "{time}"}, lambda: write_flight(90)),
        "a file of names": ({"appearance.labels": [{"file": "names.csv", "size": 200}]}, lambda: write_names("Pit")),
        "a list of poses": ({"steps": [{"poses": "poses.jsonl"}]}, lambda: write_pose(5)),
        "a font": (LABEL | {"appearance.font": "font.ttf"}, lambda: shutil.copy(FONTS / "DejaVuSerif.ttf", "font.ttf")),
    }
    for what, (overrides, edit) in edits.items():
        write_files()
        before = render_afresh("before", as_options(overrides))
        edit()
        assert_resume_catches_up(before, as_options(overrides), what)


if __name__ == "__main__":
    by_name.call(globals())
