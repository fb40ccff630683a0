"""Files and checks for the tests of flights and videos."""
import json
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

import by_name
from fixtures import hills, load, save
from geo_fixtures import geo, geojson, gpx, lon_lat


def write_hike():
    """6 km of hills, and a hike across them with all that receivers do: jitter, a pause, repeats, a spike,
    switchbacks, two segments, no elevations, and a start off the terrain."""
    geo("h.tif", 900 * hills(200, 200) * np.linspace(0.2, 1, 200))
    random, t = np.random.RandomState(1), np.linspace(0, 1, 1500)
    way = np.stack([499700 + 5500 * t, 4996000 + 1500 * t + 150 * np.abs(t * 30 % 2 - 1) * (t > 0.5)], axis=1)
    way = np.insert(way, 600, [way[600]] * 500, axis=0) + random.normal(0, 4, (2000, 2))
    way[300] += 900
    way[1300:1310] = way[1300]
    points = [lon_lat(*point) for point in way]
    gpx("hike.gpx", points[:1500], points[1520:])
    geojson("hike.geojson", points)


def write_useless_tracks():
    gpx("away.gpx", [(1, 1), (2, 2)])
    gpx("still.gpx", [lon_lat(501000, 4999000)] * 9)


def write_picture(path, width, height):
    save(path, hills(int(width), int(height)) * 255, np.uint8)


def write_hills_with_void(path, columns, rows):
    heights = 1 + hills(int(columns), int(rows)) * 60000
    heights[50:70, 50:70] = 0
    save(path, heights)


def glides(path):
    """The poses of a chase along the hike, 800 behind."""
    poses = [json.loads(line) for line in Path(path).read_text().splitlines()]
    position, yaw = (np.array([pose[key] for pose in poses]) for key in ("position", "yaw"))
    speed = np.linalg.norm(np.diff(position[:, ::2], axis=0), axis=1)
    assert len(poses) == 601
    assert speed.min() > 0.4 * speed.mean() and speed.max() < 1.6 * speed.mean()
    assert np.abs(np.diff(position, 2, axis=0)).max() < 0.5
    assert np.abs(np.diff(yaw)).max() < 0.3 and (np.abs(yaw - 73) < 15).all()
    assert abs(np.hypot(*(position[-1, ::2] - [5185, 3635])) - 800) < 30


def track_grows(folder):
    red = [(view[..., 0] > view[..., 2] + 90).sum() for view in map(load, sorted(Path(folder).iterdir()))]
    assert 5 < red[0] < 60 and red[1] > 3 * red[0], red


def same_colors(decoded, drawn):
    """The sky, which compression leaves alone, shows a wrong matrix."""
    off = load(decoded) - load(drawn)
    assert np.abs(off[:12].mean(axis=(0, 1))).max() < 1.5 and np.abs(off).mean() < 4


def frames_in(folder):
    return np.array([load(path) for path in sorted(Path(folder).iterdir())], float)


def ever_truer(folder, *videos):
    drawn, errors = frames_in(folder), []
    for video in videos:
        command = ["ffmpeg", "-v", "error", "-i", video, "-vf", "setpts=N/TB", "-r", "1", "-f", "rawvideo",
                   "-pix_fmt", "rgb24", "-"]
        shown = np.frombuffer(subprocess.check_output(command), np.uint8).reshape(drawn.shape)
        errors.append(((shown - drawn) ** 2).mean())
    assert (np.diff(errors) < 0).all(), errors


def is_bt709_of(path, folder):
    """Every sample is the nearest level to the standard's formula."""
    drawn = frames_in(folder) / 255
    count, height, width, _ = drawn.shape
    luma = drawn @ [0.2126, 0.7152, 0.0722]
    planes = [16 + 219 * luma]
    for difference in (drawn[..., 2] - luma) / 1.8556, (drawn[..., 0] - luma) / 1.5748:
        planes.append(128 + 224 * difference.reshape(count, height // 2, 2, width // 2, 2).mean(axis=(2, 4)))
    exact = np.concatenate([plane.reshape(count, -1) for plane in planes], axis=1)
    assert np.abs(np.fromfile(path, np.uint8).reshape(exact.shape) - exact).max() < 0.505


def gif_lasts(path, frames, fps):
    """As a browser plays it, which stretches a delay under 20 ms to 100."""
    delays = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(path))]
    played = sum(delay if delay >= 20 else 100 for delay in delays)
    assert abs(played - 1000 * int(frames) / float(fps)) <= 20, delays


def gif_runs_between(path, first, last):
    """Grey frames fit a GIF's palette, all but exactly."""
    shown = [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(path))]
    assert np.abs(shown[0] - load(first)).max() <= 8 and np.abs(shown[-1] - load(last)).max() <= 8


def preview_has_panels(path):
    page = load(path)
    route = (page == [255, 210, 60]).all(axis=2)
    assert route[:572, 1000:].sum() > 50, "the map"
    assert route[584:, 1000:].sum() > 300, "the plot of the height"
    assert len(np.unique(page[:, :990])) > 100, "the contact sheet"


if __name__ == "__main__":
    by_name.call(globals())
