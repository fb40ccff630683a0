"""overfly.h in ctypes, which releases the GIL for every call."""
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, c_bool, c_char_p, c_double, c_int, c_size_t, c_ssize_t, c_uint,
                    c_void_p, sizeof)
from pathlib import Path
from typing import Any

OK, CANCELLED, BAD_INPUT, SYSTEM_FAILED = range(4)


class Growable(Structure):
    """A struct that starts with its own size."""

    def __init__(self, **members: Any) -> None:
        super().__init__(struct_size=sizeof(self), **members)


class Progress(Structure):
    _fields_ = [("stage", c_char_p), ("share", c_double), ("seconds", c_double)]


ProgressCallback = CFUNCTYPE(c_bool, c_void_p, POINTER(Progress))


class Source(Growable):
    _fields_ = [("struct_size", c_size_t), ("path", c_char_p), ("script", c_char_p),
                ("overrides", POINTER(c_char_p)), ("override_count", c_int),
                ("texture", c_char_p), ("follow", c_char_p), ("seconds", c_double),
                ("heights", c_void_p), ("columns", c_int), ("rows", c_int), ("heights_stride", c_size_t),
                ("threads", c_int), ("simd", c_int), ("memory", c_size_t),
                ("paths", POINTER(c_char_p)), ("path_count", c_int),
                ("textures", POINTER(c_char_p)), ("texture_count", c_int),
                ("on_progress", ProgressCallback), ("progress_context", c_void_p), ("title", c_char_p),
                ("map", c_bool)]


class Pose(Structure):
    _fields_ = [("position", c_double * 3), ("yaw", c_double), ("pitch", c_double), ("roll", c_double),
                ("fov_y", c_double)]


class Options(Growable):
    _fields_ = [("struct_size", c_size_t), ("width", c_int), ("height", c_int), ("samples", c_int), ("plain", c_bool),
                ("pose", POINTER(Pose)), ("camera", c_char_p), ("appearance", c_char_p), ("gpu", c_void_p),
                ("on_progress", ProgressCallback), ("progress_context", c_void_p)]


class Buffer(Structure):
    _fields_ = [("pixels", c_void_p), ("stride", c_ssize_t)]


class Images(Growable):
    _fields_ = [("struct_size", c_size_t), ("color", Buffer), ("depth", Buffer), ("normal", Buffer),
                ("classes", Buffer), ("flow", Buffer), ("alpha", Buffer), ("normal_vectors", Buffer)]


class Frame(Structure):
    _fields_ = [("number", c_int), ("index", c_int), ("count", c_int), ("width", c_int), ("height", c_int),
                ("pose", Pose), ("spare_threads", c_int), ("images", POINTER(Images))]


FrameCallback = CFUNCTYPE(c_bool, c_void_p, POINTER(Frame))
CancelCallback = CFUNCTYPE(c_bool, c_void_p)


class Sequence(Growable):
    _fields_ = [("struct_size", c_size_t), ("frames", POINTER(c_int)), ("poses", POINTER(Pose)), ("count", c_int),
                ("passes", c_uint), ("on_drawn", FrameCallback), ("on_frame", FrameCallback),
                ("is_cancelled", CancelCallback), ("context", c_void_p)]


_SCENE = _LOG = c_void_p
_STATUS = c_int
_RESULT_AND_PARAMETERS: dict[str, list[Any]] = {
    "overfly_version": [c_char_p],
    "overfly_pixel_revision": [c_int],
    "overfly_log_new": [_LOG],
    "overfly_log_free": [None, _LOG],
    "overfly_log_error": [c_char_p, _LOG],
    "overfly_log_warning_count": [c_int, _LOG],
    "overfly_log_warning": [c_char_p, _LOG, c_int],
    "overfly_open": [_STATUS, POINTER(Source), POINTER(_SCENE), _LOG],
    "overfly_close": [None, _SCENE],
    "overfly_frame_count": [c_int, _SCENE],
    "overfly_frame_rate": [c_double, _SCENE],
    "overfly_image_width": [c_int, _SCENE],
    "overfly_image_height": [c_int, _SCENE],
    "overfly_info_json": [_STATUS, _SCENE, POINTER(c_char_p), _LOG],
    "overfly_pose_json": [_STATUS, _SCENE, c_int, POINTER(c_char_p), _LOG],
    "overfly_free": [None, c_void_p],
    "overfly_render": [_STATUS, _SCENE, c_int, POINTER(Options), POINTER(Images), _LOG],
    "overfly_prepare": [_STATUS, _SCENE, c_uint, POINTER(Options), _LOG],
    "overfly_render_sequence": [_STATUS, _SCENE, POINTER(Sequence), POINTER(Options), _LOG],
    "overfly_encode_png": [_STATUS, Buffer, c_int, c_int, POINTER(c_void_p), POINTER(c_size_t), _LOG],
    "overfly_python_set_flag": [None, POINTER(c_bool)],
}


def _load() -> CDLL:
    try:
        loaded = CDLL(str(Path(__file__).absolute().with_name("lib") / "liboverfly-python.so"))
    except OSError as error:
        raise ImportError(f"Overfly's library did not load ({error}); build it for this machine, with `pip install .` "
                          "in Overfly's source folder") from None
    for name, (result, *parameters) in _RESULT_AND_PARAMETERS.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, parameters
    return loaded


library = _load()
is_flag_set = CancelCallback(("overfly_python_is_flag_set", library))
