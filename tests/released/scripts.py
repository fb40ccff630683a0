"""The corpus's scripts. Between them they use every key, choice and kind of step of release 0.1.0."""

HILLS = {"heightmap": "../inputs/hills.png", "cell_size": 30, "height_range": [0, 300]}
UTM = {"heightmap": "../inputs/utm.tif"}
CAMERA = {"position": [420, 620, -350], "yaw": 5, "pitch": -35}
HIGH_CAMERA = {"position": [420, 1650, -350], "yaw": 5, "pitch": -40}


def script(terrain, camera=None, steps=None, image=None, **appearance):
    sections = {"terrain": terrain, "image": {"width": 48, "height": 30, **(image or {})}, "appearance": appearance,
                "camera": camera, "steps": steps}
    return {name: section for name, section in sections.items() if section}


def plain(*sections, **more):
    return script(*sections, style="plain", **more)


def terrain_file(name, **keys):
    """With the automatic camera, whose pose is released too."""
    return plain({"heightmap": f"../inputs/{name}", **keys})


TERRAINS = {
    "generated": plain({"generate": {"seed": 7, "size": 65}, "exaggeration": 2}, image={"samples": 16}),
    "coarse": plain({"generate": {"size": 200}}, image={"lod": 1.5, "samples": 1}),
    "png": terrain_file("hills.png"),
    "pgm": terrain_file("hills.pgm", cell_size=[10, 14], height_scale=0.4, height_offset=-20, crop=[2, 3, 25, 20]),
    "raw": terrain_file("big_endian.raw", raw={"size": [33, 25], "byte_order": "big", "south_first": True},
                        crop={"column": 1, "row": 2, "columns": 30, "rows": 20}),
    "r16": terrain_file("square.r16", raw={"byte_order": "little"}),
    "r32": terrain_file("square.r32", cell_size=40),
    "terrain_rgb": terrain_file("terrain_rgb.png", encoding="terrain-rgb", cell_size=30),
    "terrarium": terrain_file("terrarium.png", encoding="terrarium", cell_size=30),
    "voids_open": terrain_file("voids.png", nodata=0, voids="open"),
    "voids_filled": terrain_file("voids.png", nodata=0, voids="fill"),
    "voids_auto": terrain_file("utm_voids.tif", voids="auto", vertical_unit="m"),
    "degrees": terrain_file("degrees.tif", crop={"lat": [45.994, 45.9995], "lon": [8.001, 8.008]}),
    "feet": terrain_file("feet.tif", crs="EPSG:32632", vertical_unit="ft",
                         crop={"easting": [500100, 500900], "northing": [4999300, 4999900]}),
    "survey_feet": terrain_file("feet.tif", crs="EPSG:2927", vertical_unit="us-ft"),
}

FLIGHTS = {
    "basic_steps": {"$schema": "overfly.schema.json", "version": 1, **plain(
        HILLS, {**CAMERA, "roll": 4, "fov_y": 50, "near": 300, "far": 1100},
        [{"frames": 0, "name": "start"},
         {"walk": 120, "strafe": 40, "rise": 30, "climb": 25, "yaw": 12, "pitch": -6, "roll": 9, "frames": 2},
         {"yaw": -20, "frames": 0},
         {"fov_y": 70, "seconds": 0.8, "ease": "in", "name": "zoomed"},
         {"repeat": 2, "steps": [{"strafe": 50, "frames": 2, "ease": "out", "name": "side"}]},
         {"seconds": 0.3}],
        image={"fps": 2.5, "samples": 4}, sun={"azimuth": 120, "elevation": 25})},
    "routes": plain(
        HILLS, {"position": {"x": 100, "y": 600, "z": -200}, "look_at": [480, 100, 360], "up": [0.1, 1, 0]},
        [{"fly_to": {"x": 200, "z": 50, "above_ground": 350}, "look_at": {"x": 480, "z": 360}, "frames": 3,
          "ease": "in_out", "name": "flown"},
         {"orbit": 50, "around": {"x": 480, "z": 360}, "climb": 60, "roll": 5, "frames": 2, "name": "circled"},
         {"orbit": -30, "fov_y": 55, "frames": 2},
         {"look_at": {"x": 700, "z": 500, "altitude": 50}},
         {"path": [[300, 560, 300], [600, 420, 380]], "frames": 3, "name": "curved"},
         {"path": [[900, 600, 100]], "look_at": [480, 100, 360], "frames": 2},
         {"fly_to": [800, 600, -50], "yaw": 10, "pitch": -5, "name": "turned"}]),
    "filters": plain(
        HILLS, {"position": [60, 200, 60], "yaw": 30, "pitch": -25, "smoothing": 1, "bank": 0.7, "clearance": 150},
        [{"walk": 300, "climb": 120, "yaw": 40, "seconds": 2},
         {"walk": 300, "climb": 120, "yaw": -50, "seconds": 2, "name": "end"}], image={"fps": 2}),
    "pose_list": plain(HILLS, None, [{"poses": "../inputs/poses.jsonl", "name": "last"}]),
    "ntsc": plain(HILLS, {**CAMERA, "bank": True}, [{"walk": 1, "yaw": 0.5, "seconds": 0.1, "name": "end"}],
                  image={"fps": 29.97, "samples": 8}),
    "follow_geojson": plain(
        HILLS, None, [{"follow": "../inputs/way.geojson", "behind": 250, "above": 200, "frames": 4, "name": "end"}]),
    "spelt_out_defaults": {"version": 1, **plain(
        {**HILLS, "exaggeration": 1, "voids": "auto"},
        {"position": [480, 350, -700], "yaw": 0, "pitch": 0, "roll": 0, "fov_y": 45, "near": 1, "smoothing": 0,
         "bank": False},
        [{"walk": 100, "strafe": 0, "frames": 1, "ease": "linear"}], image={"fps": 30, "samples": 1, "lod": 0},
        sun={"azimuth": 315, "elevation": 45}, shadows=True, palette="alpine", detail=1, haze=1, exposure=0,
        edge="fade")},
    "placed": plain(
        UTM, {"position": {"easting": 500200, "northing": 4999000, "altitude": 1700},
              "look_at": {"lat": 45.150, "lon": 9.006}},
        [{"follow": "../inputs/hike.gpx", "seconds": 1, "draw": True}], image={"fps": 2},
        sun={"time": "2025-06-21T16:30+02:00"}, texture="../inputs/picture.png"),
}

LABEL = {"text": "TOP", "at": {"x": 400, "z": 400, "above_ground": 20}, "size": 120, "color": "#ff0"}
NATURAL = {
    "natural": script(HILLS, CAMERA, [{"orbit": 40, "frames": 2}]),
    "natural_block": script(
        HILLS, {"yaw": 30, "pitch": -25}, style="natural", edge="block", shadows=False, detail=False, haze=0,
        water={"level": 120, "color": "#124", "clarity": 10}, exposure=0.5, contours=50,
        palette={"name": "alpine", "tree_line": 180, "snow_line": 240}),
    "natural_sea": script(HILLS, {**CAMERA, "pitch": -15}, water=230, palette="desert", detail=2),
    "natural_voids": script({"heightmap": "../inputs/utm_voids.tif", "voids": "open"}, HIGH_CAMERA, edge="block",
                            palette="atlas", water=1000),
    "natural_stops": script(HILLS, CAMERA, palette=[[0, "#355e3b"], {"height": 300, "color": "#c2b280"}],
                            tracks=["../inputs/way.geojson"]),
    "natural_overlays": script(
        UTM, HIGH_CAMERA, [{"follow": "../inputs/hike.gpx", "frames": 2, "draw": True}],
        palette={"stops": [{"height": 900, "color": "#253"}, {"height": 1200, "color": "#eee"}]},
        texture="../inputs/picture.png", font="../inputs/font.ttf", labels=[LABEL],
        contours={"interval": 40, "major": 2, "width": 9, "color": "#000", "opacity": 0.5},
        tracks=[{"file": "../inputs/hike.gpx", "color": "#00f", "width": 20}]),
}

SCRIPTS = {**TERRAINS, **FLIGHTS, **NATURAL}

# What JSON proper does not allow.
LOOSE_SCRIPT = """\ufeff// A byte-order mark, comments, null and trailing commas.
{
  "terrain": { "generate": { "size": 17, }, "crop": null }, /* left out */
  "image": { "width": 31, "height": 17 },
  "appearance": { "style": "plain" },
}
"""
