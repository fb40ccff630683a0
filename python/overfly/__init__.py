"""Terrain and a camera -> pixels, the same as the `overfly` command's.

    scene = overfly.Scene("flight.json")
    frame = scene.render(7, passes=("color", "depth"))
    for frame in scene.frames(): ...
"""
from ._c import library as _library
from ._errors import Error, SceneWarning, SystemFailure
from ._frame import Frame
from ._scene import Scene

__all__ = ["PIXEL_REVISION", "Error", "Frame", "Scene", "SceneWarning", "SystemFailure", "__version__"]

__version__: str = _library.overfly_version().decode()
PIXEL_REVISION: int = _library.overfly_pixel_revision()

for _public in Error, Frame, Scene, SceneWarning, SystemFailure:
    _public.__module__ = __name__  # as tracebacks and pickles name them
