"""What is asked of a program, in the corpus's folder. make_corpus.py asks the release, and checks.py asks this one."""
import hashlib
import json
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

PASSES = ["--passes", "color,depth,normal"]
AS_PLAIN_STILL = ["--set", "appearance.style=plain", "--frames", "0"]
SENTENCES = {"found", "assumed", "warnings", "message"}
MEASUREMENTS = {"threads", "drawn_by", "load_seconds", "prepare_seconds", "render_seconds", "seconds"}


def run(overfly, *arguments):
    return subprocess.run([overfly, *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True)


def output(overfly, *arguments):
    result = run(overfly, *arguments)
    assert result.returncode == 0, f"{shlex.join(map(str, arguments))}: {result.stderr.decode()}"
    return result.stdout.decode()


def parse(text):
    """Every number is a float, so that -0 keeps its sign."""
    return json.loads(text, parse_int=float)


def parse_lines(text):
    return [parse(line) for line in text.splitlines()]


def promised(value):
    """What is printed, with only the type of the fields whose values are free to change."""
    if isinstance(value, list):
        return [promised(item) for item in value]
    if not isinstance(value, dict):
        return value
    free = SENTENCES | (MEASUREMENTS if "summary" in value else set())
    return {key: type(part).__name__ if key in free else promised(part) for key, part in value.items()}


def is_plain(script):
    return script.parent.name == "plain"


def all_scripts():
    return sorted([*Path("plain").glob("*.json"), *Path("natural").glob("*.json")])


def samples(path):
    """Of a picture or a depth map, without what the file says of itself."""
    if path.suffix != ".pfm":
        return np.asarray(Image.open(path))
    data = path.read_bytes()
    kind, width, height, scale = data.split(maxsplit=4)[:4]
    assert kind == b"Pf" and float(scale) < 0, f"{path} is not a grey, little-endian PFM"
    return np.frombuffer(data[-4 * int(width) * int(height):], "<u4").reshape(int(height), int(width))


def digest(path):
    values = samples(path)
    return hashlib.sha256(repr(values.shape).encode() + values.tobytes()).hexdigest()[:16]


def pass_digests(overfly, script):
    """Of every frame. Natural colours are drawn beside the other passes, but may change."""
    with tempfile.TemporaryDirectory() as folder:
        output(overfly, "render", script, *PASSES, "-o", folder)
        return {path.name: digest(path) for path in sorted(Path(folder).iterdir())
                if is_plain(script) or not path.name.startswith("frame_")}


def colmap(overfly, script):
    with tempfile.TemporaryDirectory() as folder:
        output(overfly, "poses", script, "--format", "colmap", "-o", folder)
        return {path.name: [line for line in path.read_text().splitlines() if not line.startswith("#")]
                for path in sorted(Path(folder).iterdir())}


def info(overfly, *arguments):
    return promised(parse(output(overfly, "info", "--json", *arguments)))


# Each takes the program and a script, and is kept in the corpus as answers/QUESTION.json.
QUESTIONS = {
    "poses": lambda overfly, script: parse_lines(output(overfly, "poses", script)),
    "nerfstudio": lambda overfly, script: parse(output(overfly, "poses", script, "--format", "nerfstudio")),
    "colmap": colmap,
    "info": info,
    "passes": pass_digests,
}


def options(overfly):
    """{command: {option: whether it takes a value}}, from the help."""
    commands = re.search(r"^Commands:\n(.*?)\n\n", output(overfly, "--help"), re.M | re.S)[1]
    found = {}
    for command in re.findall(r"^  (\w+)", commands, re.M):
        listed = re.findall(r"^  (?:(-\w), )?(--[\w-]+)( \S)?", output(overfly, command, "--help"), re.M)
        found[command] = {name: bool(value) for *names, value in listed for name in names if name}
    return found


def command_result(overfly, command):
    """The exit status, and what --json prints."""
    result = run(overfly, *shlex.split(command))
    printed = result.stdout.decode() if "--json" in command else ""
    lines = [parse(printed)] if printed.startswith("{\n") else parse_lines(printed)
    return {"status": result.returncode, "printed": promised(lines)}


def starter_result(overfly, arguments):
    """What a terrain file in place of a script must give. Its camera and appearance are free to change."""
    words = shlex.split(arguments)
    script = parse(output(overfly, "init", *words))
    facts = info(overfly, *words)
    kept = {}
    for option, assignment in zip(words, words[1:]):
        if option == "--set":
            key = assignment.split("=")[0]
            kept[key] = value_at(script, key)
    moves = [move for step in script["steps"][:1] for move in ("orbit", "follow") if move in step]
    return {"frames": facts["frames"], "seconds": facts["seconds"], "terrain": facts["terrain"], "moves": moves,
            "set": kept}


def value_at(script, key):
    """None for a key that is not there."""
    for part in re.findall(r"[^.\[\]]+", key):
        script = script[int(part)] if isinstance(script, list) else (script or {}).get(part)
    return script
