"""Checks for words.bats. Words are red, over level ground under a black sky, so that they can be told from the rest."""
import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import by_name
from geo_fixtures import geo, geojson, lon_lat
from runs import complaints_of, frames_of, overfly

DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
NOTO = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf"
RED = {"color": "#ff0000"}


def scene(*steps, size=(320, 180), heights=np.zeros((41, 41)), **appearance):
    geo("dem.tif", heights)
    dark = {"exposure": -10, "detail": 0, "shadows": False, "edge": "block", "lakes": False}
    return {"terrain": {"heightmap": "dem.tif"}, "appearance": dark | appearance, "steps": list(steps),
            "image": {"width": size[0], "height": size[1], "samples": 1, "fps": 10},
            "camera": {"position": [600, 1000, 600], "pitch": -90}}


def ink(*steps, **keys):
    frames = frames_of(scene(*steps, **keys))
    return np.maximum(frames[..., 0] - frames[..., 1] - 8, 0) / 247


def label(text="Hut", x=600, z=600, **keys):
    return {"text": text, "at": {"x": x, "z": z}, "size": 72} | RED | keys


def caption(text, **keys):
    return ink(captions=[{"text": text, "size": 120, "place": "center"} | RED | keys])[0]


def bounds(mask):
    return Image.fromarray(mask > 0.3).getbbox()


def cropped(mask):
    return np.asarray(Image.fromarray(np.float32(mask)).crop(bounds(mask)).resize((64, 16), Image.BOX))


def files_give_labels():
    name = "Café & Bär"
    lon, lat = lon_lat(500615, 4999385)
    point = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [lon, lat]}}
    route = f'<rte><rtept lat="{lat}" lon="{lon + 0.002}"><name>RPT1</name></rtept><rtept lat="1" lon="1"/></rte>'
    files = {
        "a.gpx": f'<gpx><wpt lat="{lat}" lon="{lon}"><name> Café &amp; Bär\n</name></wpt>{route}</gpx>'.encode(),
        "bare.gpx": f'<gpx><wpt lat="{lat}" lon="{lon}"><name>{name}</name></wpt></gpx>'.encode(),
        "latin.gpx": f'<?xml version="1.0" encoding="ISO-8859-1"?><gpx><wpt lat="{lat}" lon="{lon}">'
                     f'<name><![CDATA[{name}]]></name></wpt></gpx>'.encode("latin-1"),
        "a.kml": f"<kml><Document><name>Trip</name><Placemark><Point><coordinates>{lon},{lat},0</coordinates></Point>"
                 "<name>Café &amp; Bär</name></Placemark></Document></kml>".encode(),
        "a.csv": f"Name;lat;lon\n{name};{lat};{lon}\nFar away;{lat + 1};{lon}\n".encode(),
        "a.geojson": json.dumps(point | {"properties": {"name:en": "Other", "name": name}}).encode(),
    }
    expected = ink(labels=[label(name)])
    assert expected.sum() > 100
    for path, content in files.items():
        Path(path).write_bytes(content)
        assert np.abs(ink(labels=[{"file": path, "size": 72} | RED]) - expected).max() < 0.05, path
    geojson("line.geojson", [[lon, lat], [lon + 0.001, lat]])
    assert "no point with a name" in complaints_of(scene(labels=["line.geojson"]))
    Path("excel.csv").write_bytes(f"name,lat,lon\n{name},{lat},{lon}\n".encode("cp1252"))
    assert 'after "Caf" is not UTF-8' in complaints_of(scene(labels=["excel.csv"]))


def strength(frames):
    amounts = frames.sum(axis=(1, 2))
    return amounts / amounts.max()


def words_fade():
    times = {"from": 1, "to": 4}
    for keys in {"labels": [label(**times)]}, {"captions": [{"text": "Hut", "size": 99} | RED | times]}:
        shown = strength(ink({"seconds": 5}, **keys))
        assert not shown[:10].any() and (shown[15:36] == 1).all() and not shown[40:].any()
        assert np.abs(np.diff(shown)).max() < 0.35
    shown = strength(ink({"climb": 500, "frames": 25}, labels=[label(within=1400)]))
    assert shown[0] == 1 and shown[-1] == 0 and np.abs(np.diff(shown)).max() < 0.2
    assert "must be later" in complaints_of(scene(captions=[{"text": "a", "from": 2, "to": 1}]), 2)


def labels_stay_whole_and_sharp():
    gliding = ink({"strafe": 1, "rise": 1, "frames": 4}, labels=[label("Klapatche Park", size=21)], size=(720, 720))
    sharpness = (gliding ** 2).sum(axis=(1, 2))
    assert np.ptp(sharpness) < 0.03 * sharpness.max() and not np.array_equal(gliding[0], gliding[1])
    for move in {"strafe": 900}, {"strafe": -900}, {"rise": -500}:
        leaving = ink({"frames": 60} | move, labels=[label("Klapatche Park")])
        shown = strength(leaving)
        assert shown[-1] == 0 and np.abs(np.diff(shown)).max() < 0.45
        assert not leaving[:, :1].any() and not (leaving[:, :, [0, -1]] > 0).sum(axis=1).max() > 10  # only the stalk


def crowded_labels_all_show():
    alone = ink(labels=[label("Crowded")]).sum()
    assert ink(labels=[label("Crowded", 600 + 5 * i, 500 + 3 * i) for i in range(4)]).sum() > 3.9 * alone


def scripts_are_shaped():
    """Against Pillow, which sets text by Raqm."""
    for text, path in ("جبل رينييه", DEJAVU), ("הר 4392 גבוה", DEJAVU), ("क्षेत्र हिमालय", NOTO):
        picture = Image.new("L", (900, 200))
        ImageDraw.Draw(picture).text((20, 20), text, 255, ImageFont.truetype(path, 100))
        expected = cropped(np.asarray(picture) / 255)
        for fonts in [path], [DEJAVU, NOTO]:
            drawn = ink(captions=[{"text": text, "size": 120, "place": "center"} | RED], font=fonts)[0]
            assert np.corrcoef(cropped(drawn).ravel(), expected.ravel())[0, 1] > 0.8, (text, fonts)
    assert complaints_of(scene(captions=["हिमालय"])) == ""
    assert "no font has the letter U+10FFFD" in complaints_of(scene(labels=[label("a\U0010fffd")]))


def lines_break():
    _, top, _, bottom = bounds(caption("Hill"))
    for text in "Hill\nHill", "Hill " * 8:
        left, first, right, last = bounds(caption(text))
        assert last - first > 2 * (bottom - top) and left > 8 and right < 312


def text_stays_text():
    def width(text):
        left, _, right, _ = bounds(caption(text))
        return right - left
    assert np.array_equal(caption("{altitude} {time}"), caption("1000 m 0:00"))
    assert width("{{time}}") > 1.3 * width("time") and width("{{time}}") < 0.9 * width("{{timo}}")
    assert width("<b>a</b>") > 5 * width("a") and width("&amp;") > 3 * width("&") and width("%s%n") > 3 * width("s")
    assert not np.array_equal(ink(labels=[label("{time}")]), ink(labels=[label("0:00")]))


def captions_take_their_places():
    places = "top_left top top_right left center right bottom_left bottom bottom_right".split()
    for index, place in enumerate(places):
        left, top, right, bottom = bounds(caption("A", place=place))
        assert ((top + bottom) // 120, (left + right) * 3 // 640) == divmod(index, 3), place
    two = ink(captions=[{"text": "A", "size": 120} | RED] * 2)
    assert abs(two.sum() / caption("A").sum() - 2) < 0.05


def insets_follow_the_walker():
    geojson("way.geojson", [lon_lat(500100, 4999400), lon_lat(501100, 4999400)])
    chase = {"follow": "way.geojson", "frames": 4, "draw": {"width": 0.01} | RED}
    slope = np.tile(np.arange(41) * 5, (41, 1))
    for size in (640, 360), (360, 640):
        for kind, is_low in ("profile", True), ("map", False):
            boxes = [bounds(frame) for frame in ink(chase, insets=[kind], heights=slope, size=size)]
            _, tops, rights, _ = np.transpose(boxes)
            assert (np.diff(rights) > 10).all() and np.ptp(np.diff(rights)) < 3
            assert ((tops > size[1] / 2) == is_low).all() and (np.diff(tops) < -3).all() == is_low
    frames_of(scene(insets=["profile", "map"]))  # a camera that goes nowhere
    assert "no captions or insets" in overfly("info", "scene.json", "--set", "appearance.style=plain").stderr


if __name__ == "__main__":
    by_name.call(globals())
