"""Fixtures and checks for the tests of goldens and of stamps."""
import html.parser
import json
import re
import xml.etree.ElementTree as tree
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

import by_name
from fixtures import hills, load, save, script


def suite():
    save("scenes/h.png", hills(40, 30) * 65535)
    common = dict(terrain={"heightmap": "h.png"}, image={"width": 96, "height": 54}, appearance={"style": "plain"})
    steps = [{"yaw": 5, "frames": 3, "name": "one"}, {"walk": 2, "name": "two"}, {}]
    script("scenes/named.json", **common, steps=steps)
    script("scenes/unnamed.json", **common, steps=[{"walk": 1}])


def recode_as_grey(path):
    Image.open(path).convert("L").save(path)


def raise_sample(path, row, column, by):
    heights = load(path)
    heights[int(row), int(column)] += int(by)
    save(path, heights)


def darken(path, *changed_texts):
    """Keeps the stamp, but for each KEYWORD=TEXT."""
    image, info = Image.open(path), PngInfo()
    for keyword, text in (image.text | dict(change.split("=") for change in changed_texts)).items():
        info.add_text(keyword, text)
    image.point(lambda value: value // 2).save(path, pnginfo=info)


def name_stays_text(name):
    root = tree.parse("results.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert root.find(".//testcase[failure]").get("name") == name
    sources, texts, parser = [], [], html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: sources.extend(v for k, v in attributes if k in ("src", "href"))
    parser.handle_data = texts.append
    parser.feed(Path("report/index.html").read_text(encoding="utf-8"))
    pictures = [source for source in sources if not re.fullmatch(r"#c\d", source)]
    assert len(pictures) == 3 and all(source.startswith("data:image/png") for source in pictures)
    assert texts.index("named / " + name) < texts.index("named / one")


def stamps_tell_terrains_apart(first, second):
    a, b = Image.open(first).text, Image.open(second).text
    assert a["Software"].startswith("Overfly ") and a["overfly:pixel_revision"] == "2" and a["overfly:frame"] == "3"
    assert json.loads(a["overfly:pose"])["yaw"] == 5 and a["overfly:fingerprint"] != b["overfly:fingerprint"]


def print_revisions(folder):
    print(*(Image.open(path).text["overfly:pixel_revision"] for path in sorted(Path(folder).glob("frame_*.png"))))


def crowd(count):
    """Scripts in scenes/others, each with a folder of goldens."""
    Path("scenes/others").mkdir()
    for number in range(int(count)):
        Path(f"scenes/others/other_{number}.json").touch()
        Path(f"golden/other_{number}").mkdir()
        Path(f"golden/other_{number}/shot.png").touch()


if __name__ == "__main__":
    by_name.call(globals())
