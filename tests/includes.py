"""Fails if an include runs against the project's one direction. Run it from the project's root."""
import graphlib
import re
import sys
from functools import cache
from pathlib import Path, PurePosixPath

LAYERS = ["core", "raster", "api", "cli"]  # each may include only those before it
SCRIPTS = ("core/script/", "core/json/", "cjson/")

# What a folder must not reach, even through other headers.
OUT_OF_REACH = {
    "raster/": SCRIPTS + ("core/flight/", "core/scene", "core/heightmap/", "core/os/signals", "core/os/file",
                          "core/os/output_file", "core/os/process", "signal.h"),
    "core/terrain/": SCRIPTS,
    "core/heightmap/": SCRIPTS,
    "core/geo/": SCRIPTS,
    "api/": ("core/os/signals", "signal.h"),
}

# What a folder must not name itself.
NOT_NAMED = {
    "cli/": ("raster/pipeline.h", "raster/renderer.h", "raster/depth_backend.h"),  # it draws through overfly.h
    **{f"cli/{part}/": ("cli/arguments/", "cli/commands/")
       for part in ("checks", "common", "d3d11", "output", "preview")},
}


@cache
def includes(path):
    text = Path(path).read_text() if Path(path).is_file() else ""
    return re.findall(r'^#include ["<](.*)[">]', text, re.MULTILINE)


def reach(path):
    found, waiting = set(), [path]
    while waiting:
        new = set(includes(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def layer(path):
    top = path.split("/")[0]
    return LAYERS.index(top) if top in LAYERS else -1


def complaints(path):
    yield from (f"{path} includes {name}, which is above it" for name in includes(path) if layer(name) > layer(path))
    for rules, names in (OUT_OF_REACH, reach(path)), (NOT_NAMED, includes(path)):
        for folder, forbidden in rules.items():
            if path.startswith(folder):
                yield from (f"{path} depends on {name}" for name in sorted(names) if name.startswith(forbidden))


def cycle_of_folders(paths):
    needs = {}
    for path in paths:
        folder = str(PurePosixPath(path).parent)
        others = {str(PurePosixPath(name).parent) for name in includes(path) if layer(name) >= 0}
        needs.setdefault(folder, set()).update(others - {folder})
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        yield "these folders form a cycle: " + " <- ".join(error.args[1])


if __name__ == "__main__":
    sources = sorted(path.as_posix() for top in LAYERS for path in Path(top).rglob("*.[ch]"))
    found = [complaint for path in sources for complaint in complaints(path)] + list(cycle_of_folders(sources))
    sys.exit("\n".join(found) or None)
