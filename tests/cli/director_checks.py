"""Checks for director.bats: eye height, the chase, and the film that --title makes."""
import json
from pathlib import Path

import numpy as np

import by_name
from fixtures import script
from geo_fixtures import UTM, geo, lon_lat
from runs import complaints_of, frames_of, overfly, poses_of, seen_at

SIDE, CELL = 201, 30
SUMMIT = [3000, 1600, 3000]
TRAIL_COLOR = [0, 0, 255]


def cone_height(x, z):
    return 100 + np.maximum(0, 1500 - 0.6 * np.hypot(x - 3000, z - 3000))


def scene(*steps, ground=cone_height, size=(160, 90), appearance=None, **camera):
    geo("dem.tif", ground(*np.meshgrid(np.arange(SIDE) * CELL, np.arange(SIDE)[::-1] * CELL)))
    return {"terrain": {"heightmap": "dem.tif"}, "image": {"width": size[0], "height": size[1], "fps": 10},
            "appearance": appearance or {}, "camera": camera, "steps": list(steps)}


def ramp(x, z):
    return x / 5


def on_map(x, z):
    return UTM[0] + CELL / 2 + x, UTM[3] - CELL / 2 - (SIDE - 1) * CELL + z


def write_gpx(points, waypoints=()):
    """A point is x, z, a height or None, and seconds or None."""
    def point(tag, x, z, inner):
        lon, lat = lon_lat(*on_map(x, z))
        return f'<{tag} lat="{lat:.8f}" lon="{lon:.8f}">{inner}</{tag}>'

    def details(height, seconds):
        return (f"<ele>{height}</ele>" if height else "") + (
            "" if seconds is None else f"<time>2025-06-21T08:{seconds // 60:02}:{seconds % 60:02}Z</time>")
    names = "".join(point("wpt", x, z, f"<name>{name}</name>") for x, z, name in waypoints)
    way = "".join(point("trkpt", x, z, details(*rest)) for x, z, *rest in points)
    Path("way.gpx").write_text(f"<gpx>{names}<trk><trkseg>{way}</trkseg></trk></gpx>")


def write_circuit():
    angles = np.radians(np.arange(0, 361, 6))
    write_gpx([(3000 + 2200 * np.sin(angle), 3000 - 2200 * np.cos(angle), None, None) for angle in angles],
              [(3000, 800, "Start"), (5200, 3000, "Hut")])


def walkers(poses, key):
    return np.array([pose["walker"][key] for pose in poses])


def eyes_stay_over_the_ground():
    steps = ({"walk": 300, "pitch": -70, "frames": 3}, {"strafe": 100, "roll": 40}, {"fly_to": {"x": 900, "z": 900}},
             {"path": [{"x": 1200, "z": 1500}], "frames": 2}, {"walk": 2000, "yaw": 360, "frames": 4})
    walk = scene(*steps, ground=ramp, position={"x": 100, "z": 500}, yaw=90, pitch=20, eye_height=1.7)
    places = np.array([pose["position"] for pose in poses_of(walk)])
    assert np.allclose(places[:, 1], places[:, 0] / 5 + 1.7)
    assert np.allclose(places[[1, 3, 4, 5, 7, 11]][:, [0, 2]],
                       [[200, 500], [400, 500], [400, 400], [900, 900], [1200, 1500], [1200, 1500]])
    smooth = np.array([pose["position"] for pose in poses_of(walk, "--set", "camera.smoothing=1")])
    assert np.allclose(smooth[:, 1], smooth[:, 0] / 5 + 1.7)
    [pose] = poses_of(scene(eye_height=2, position={"x": 3000, "z": 900}, look_at=SUMMIT))
    assert np.allclose(seen_at(pose, SUMMIT), 0)
    assert "do nothing" in complaints_of(scene({"climb": 5}, eye_height=2))


def lines_take_any_point():
    lon, lat = lon_lat(*on_map(1500, 600))
    easting, northing = on_map(1500, 600)
    points = ({"lat": lat, "lon": lon, "altitude": 350}, {"x": 1500, "z": 600, "above_ground": 50},
              {"easting": easting, "northing": northing, "y": 350})
    lines = [{"position": point, "look_at": {"x": 3000, "z": 3000}} for point in points]
    Path("list.jsonl").write_text("\n".join(map(json.dumps, lines)))
    listed = scene({"poses": "list.jsonl"}, ground=ramp)
    for pose in poses_of(listed):
        assert np.allclose(pose["position"], [1500, 350, 600], atol=0.01)
        assert np.allclose(seen_at(pose, [3000, 600, 3000]), 0)
    assert complaints_of(listed) == ""
    Path("list.jsonl").write_text('{"position": {"x": 1, "z": 1}, "yaw": 0}')
    assert "line 1: position: a place for the camera needs a height" in complaints_of(listed, 2)


def the_walker_is_measured():
    write_gpx([(500, 3000, None, 0), (2500, 3000, None, 600), (2500, 3000, None, 900), (1500, 3000, None, 1000)])
    poses = poses_of(scene({"follow": "way.gpx", "frames": 6}, {"frames": 1}, ground=ramp))
    assert "walker" not in poses.pop()
    assert np.allclose(walkers(poses, "distance"), np.arange(7) * 500, atol=1)
    assert np.allclose(walkers(poses, "altitude"), [100, 200, 300, 400, 500, 400, 300], atol=0.5)
    assert np.allclose(walkers(poses, "ascent"), [0, 100, 200, 300, 400, 400, 400], atol=0.5)
    recorded = poses_of(scene({"follow": "way.gpx", "frames": 10, "pace": "recorded"}, ground=ramp))
    assert np.allclose(walkers(recorded, "distance")[[3, 6, 8, 9, 10]], [1000, 2000, 2000, 2000, 3000], atol=2)
    write_circuit()
    assert "has no times" in complaints_of(scene({"follow": "way.gpx", "frames": 9, "pace": "recorded"}), 2)
    assert "has no heights" in complaints_of(scene({"follow": "way.gpx", "frames": 9, "heights": "recorded"}), 2)


def every_format_has_heights_and_times():
    places = [lon_lat(*on_map(x, 3000)) for x in (500, 1500, 2500)]
    rows = [(*place, height, f"2025-06-21T08:{minute:02}:00Z")
            for place, height, minute in zip(places, (900, 1400, 900), (0, 10, 40))]

    def each(form):
        return "".join(form.format(*row) for row in rows)
    files = {
        "a.gpx": "<gpx><trk>" + each('<trkpt lon="{}" lat="{}"><ele>{}</ele><time>{}</time></trkpt>') + "</trk></gpx>",
        "a.csv": "lon,lat,Altitude (m),time\n" + each("{},{},{},{}\n"),
        "a.kml": "<kml><Placemark><Track>" + each("<when>{3}</when>") + each("<coord>{} {} {}</coord>")
                 + "</Track></Placemark></kml>",
        "a.tcx": "<TrainingCenterDatabase><Activity>" + each(
            "<Trackpoint><Time>{3}</Time><Position><LatitudeDegrees>{1}</LatitudeDegrees><LongitudeDegrees>{0}"
            "</LongitudeDegrees></Position><AltitudeMeters>{2}</AltitudeMeters></Trackpoint>")
        + "</Activity></TrainingCenterDatabase>",
        "a.geojson": json.dumps({"type": "Feature", "properties": {"coordTimes": [row[3] for row in rows]},
                                 "geometry": {"type": "LineString", "coordinates": [row[:3] for row in rows]}}),
    }
    for name, text in files.items():
        Path(name).write_text(text)
        poses = poses_of(scene({"follow": name, "frames": 4, "pace": "recorded", "heights": "recorded"}, ground=ramp))
        assert np.allclose(walkers(poses, "position")[1], [1500, 1400, 3000], atol=1), name
    for heights, altitude in ("ground", 300), ("above_ground", 1700), ("above_start", 1500):
        step = {"follow": "a.gpx", "frames": 4, "pace": "recorded", "heights": heights}
        assert abs(poses_of(scene(step, ground=ramp))[1]["walker"]["altitude"] - altitude) < 1, heights


def pixel_at(frame, pose, point):
    x, y = seen_at(pose, point)
    return list(frame[int((1 - y) / 2 * frame.shape[0]), int((1 + x) / 2 * frame.shape[1])])


def tracks_hang_in_the_air():
    write_gpx([(500, 900, 1500, None), (5500, 900, 1500, None)])
    for heights, is_there in ("recorded", True), ("ground", False):
        track = {"file": "way.gpx", "heights": heights, "color": "#00f", "width": 30}
        view = scene(appearance={"tracks": [track]}, position=[3000, 1200, -3000])
        assert (pixel_at(frames_of(view)[0], poses_of(view)[0], [2000, 1500, 900]) == TRAIL_COLOR) == is_there
    starter = "init", "dem.tif", "--follow", "way.gpx"
    assert "heights=recorded flies it" in overfly(*starter).stderr
    assert json.loads(overfly(*starter, "--title", "Aloft").stdout)["steps"][1]["heights"] == "recorded"


def the_chase_faces_its_sight():
    write_circuit()
    for size in (160, 90), (90, 160):
        for pose in poses_of(scene({"follow": "way.gpx", "seconds": 20, "look_at": SUMMIT}, size=size, fov_y=56)):
            assert np.abs(seen_at(pose, SUMMIT)).max() < 0.5
            assert np.abs(seen_at(pose, pose["walker"]["position"])).max() < 0.9


def the_marker_is_never_lost():
    write_circuit()
    labels = [{"text": "\u2588" * 6, "at": {"x": 3000, "z": z}, "size": 200} for z in (800, 2000, 5200)]
    step = {"follow": "way.gpx", "frames": 8, "draw": {"color": "#00f", "width": 12}, "behind": 6000, "above": 100}
    chase = scene(step, appearance={"labels": labels, "captions": [{"text": "\u2588" * 3, "place": "center"}]})
    for frame, pose in zip(frames_of(chase), poses_of(chase)):
        assert pixel_at(frame, pose, pose["walker"]["position"]) == TRAIL_COLOR


def a_blend_flies_into_the_chase():
    write_circuit()
    start = {"position": [3000, 900, 7000], "yaw": 180}  # the mountain is in the way
    blended, cut = (poses_of(scene({"follow": "way.gpx", "seconds": 20, "blend": blend}, **start)) for blend in (5, 0))
    assert blended[0]["position"] == start["position"] and blended[50:] == cut[50:]
    places = np.array([pose["position"] for pose in blended[:60]])
    strides = np.linalg.norm(np.diff(places, axis=0), axis=1)
    assert strides[0] < strides.max() / 5 and np.abs(np.diff(strides)).max() < strides.max() / 5
    assert (places[:, 1] > cone_height(places[:, 0], places[:, 2])).all()
    assert "longer than the step" in complaints_of(scene({"follow": "way.gpx", "seconds": 2, "blend": 3}), 2)


def a_title_makes_a_film():
    write_circuit()
    scene()
    command = "init", "dem.tif", "--follow", "way.gpx"
    [chase] = json.loads(overfly(*command).stdout)["steps"]
    assert chase["seconds"] == 20 and "blend" not in chase
    for size in "160x90", "90x160":
        options = "--title", "A {time} <b>", "--size", size, "--seconds", 24, "--set", "steps[0].draw.width=5"
        film = json.loads(overfly(*command, *options).stdout)
        _, chase, _ = film["steps"]
        assert chase["blend"] > 0 and "look_at" in chase and chase["draw"] == {"width": 5}
        assert film["appearance"]["captions"][-1]["text"] == "A {{time}} <b>"
        assert film["appearance"]["labels"][0]["file"] == "way.gpx"
        poses = poses_of(film)
        assert len(poses) == 24 * 30 + 1
        for pose in filter(lambda pose: "walker" in pose, poses):
            for view in poses[0], pose, poses[-1]:
                assert np.abs(seen_at(view, pose["walker"]["position"])).max() < 0.95
        direct = overfly("render", *command[1:], *options, "--every", 360, "-o", "-").stdout
        assert direct == overfly("render", "scene.json", "--every", 360, "-o", "-").stdout
    script("scene.json", **scene())
    assert not np.array_equal(frames_of(scene()), frames_of(scene(), "--title", "Hello"))


if __name__ == "__main__":
    by_name.call(globals())
