"""installed_package.py SCENE PICTURE FOLDER: the package is all in that folder, and draws that picture."""
import importlib.metadata
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import overfly

scene, picture, folder = sys.argv[1:]
package = Path(overfly.__file__).parent
assert package.is_relative_to(folder) and (package / "py.typed").exists()
assert importlib.metadata.version("overfly") == overfly.__version__
assert [requirement[:5] for requirement in importlib.metadata.requires("overfly")] == ["numpy"]

mapped = [line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()]
for library in "libcjson", "libisal":
    assert {Path(file).parent for file in mapped if library in file} == {package / "lib"}
    assert (package / "lib" / f"{library}.copyright").exists()

frame = overfly.Scene(scene, overrides={"appearance.style": "natural"}).render()
assert (frame.color == np.asarray(Image.open(picture))).all()
