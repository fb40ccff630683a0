"""Checks for manual.bats: the commands and links of the README and the manual."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from osgeo import gdal

import by_name
from fixtures import hills, save, script
from geo_fixtures import geo, lon_lat

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
# These have tests of their own, in tests/install, tests/cluster and tests/d3d11.
TESTED_ELSEWHERE = "cc ", "docs/cluster/", "build/overfly "
SHRINKING = """
overfly() {
    case $1 in
    render) "$OVERFLY" "$@" --size 32x18 --frames 0 ;;
    test) "$OVERFLY" "$@" --size 16x10 --set appearance.style=plain --quiet ;;
    *) "$OVERFLY" "$@" ;;
    esac
}
make() { env -u MAKEFLAGS make --dry-run -C "$ROOT" $(printf '%s\\n' "$@" | grep -v '^-C$\\|^overfly$') >/dev/null; }
"""


def write_named_files():
    place = 500000, 30, 0, 5200000, 0, -30
    ground = 300 * hills(40, 40)
    Path("tiles").mkdir()
    for name in "dem.tif", "2019.tif", "2024.tif", "tiles/a.tif":
        geo(name, ground, place)
    geo("ortho.tif", ground / 2, place, dtype="u1")
    gdal.BuildVRT("continent.vrt", ["dem.tif"])
    (200 * ground).astype("<u2").tofile("dem.r16")
    for name, north in ("hike.gpx", 5199000), ("walk.gpx", 5200200):
        points = (lon_lat(500200 + 50 * i, north + 40 * i) for i in range(12))
        track = "".join(f'<trkpt lon="{lon}" lat="{lat}"/>' for lon, lat in points)
        Path(name).write_text(f'<gpx version="1.1"><trk><trkseg>{track}</trkseg></trk></gpx>')
    for name in "before.png", "after.png":
        save(name, ground)
    script("flight.json", terrain={"generate": {"size": 33}}, steps=[{"yaw": 9, "frames": 2}])
    Path("scenes").mkdir()
    shutil.copy("flight.json", "scenes")


def commands_of(page):
    blocks = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(), re.S))
    lines = (line.removeprefix("$ ").replace("overfly/build/overfly", "overfly") for line in blocks.splitlines())
    return [line for line in lines if not line.startswith(TESTED_ELSEWHERE)]


def every_command_runs():
    """Each page's in a folder of their own, on tiny files. Of `make`, only the goals are checked."""
    top, count = Path.cwd(), 0
    for page in filter(commands_of, PAGES):
        (top / page.name).mkdir()
        os.chdir(top / page.name)
        write_named_files()
        commands = commands_of(page)
        count += len(commands)
        preparing = "overfly render flight.json\n" if page.name == "video.md" else ""
        subprocess.run(["bash", "-exo", "pipefail", "-c", SHRINKING + preparing + "\n".join(commands)], check=True,
                       env=os.environ | {"ROOT": str(ROOT)}, stdin=subprocess.DEVNULL)
    assert count > 35


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def every_link_leads_somewhere():
    reached = set()
    for page in PAGES:
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / name).resolve() if name else page
            assert target.exists() and (not anchor or anchor in anchors_of(target)), (page.name, name, anchor)
            reached |= {target} if page.name == "README.md" else set()
    assert reached >= set(PAGES[1:]), set(PAGES[1:]) - reached


def the_recipes_for_ci_run_the_manuals_command():
    command = re.search(r"^overfly/build/overfly .*", (ROOT / "docs/golden-tests.md").read_text(), re.M)[0]
    assert [command in recipe.read_text() for recipe in ROOT.glob("docs/ci/*.yml")] == [True, True]


if __name__ == "__main__":
    by_name.call(globals())
