"""The benchmark's part `library`: Python against the command. RELEASE may name release 0.1.0's program."""
import json
import os
import subprocess
import sys
import time

FRAMES, ROUNDS = 80, 5  # the command's frame is a difference of two runs, so starting must be a small part of one
SUN = {"azimuth": 250, "elevation": 22}


def write_scene(data, work):
    """One view, held for FRAMES frames. Returns its file, and the terrain's name."""
    if (data / "rainier.json").exists():
        name, script = "Rainier", json.loads((data / "rainier.json").read_text())
        script["terrain"]["heightmap"] = str((data / script["terrain"]["heightmap"]).resolve())
    else:
        name, script = "generated mountains", {"terrain": {"generate": {}},
                                               "camera": {"position": [15000, 4500, 0], "pitch": -15}}
    script |= {"image": {"width": 640, "height": 480}, "appearance": {"sun": SUN}, "steps": [{"frames": FRAMES - 1}]}
    (work / "library.json").write_text(json.dumps(script))
    return work / "library.json", name


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def command_ms(program, path, *options):
    """From its start to its exit, with no PNG to encode."""
    command = [program, "render", path, "--quiet", "-o", "-", *options]
    return milliseconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))


def least_times(program, release, path, scene):
    """They take turns, so that a busy spell on a shared machine falls on all alike."""
    azimuths = (SUN["azimuth"] + step / 4 for step in range(1, FRAMES * ROUNDS + 1))
    another_sun = ("--frames", "0", "--set", "appearance.sun.azimuth=200")
    contestants = {
        "command, all": lambda: command_ms(program, path),
        "command, one": lambda: command_ms(program, path, *another_sun),
        "release, all": lambda: command_ms(release, path),
        "release, one": lambda: command_ms(release, path, *another_sun),
        "frames": lambda: milliseconds(lambda: [None for _ in scene.frames()]) / FRAMES,
        "render": lambda: milliseconds(lambda: [scene.render().number for _ in range(FRAMES)]) / FRAMES,
        "new sun": lambda: milliseconds(lambda: [scene.render(appearance={"sun": {"azimuth": next(azimuths)}}).number
                                                 for _ in range(FRAMES)]) / FRAMES}
    least = dict.fromkeys(contestants, float("inf"))
    for _ in range(ROUNDS):
        for name, measure in contestants.items():
            scene.render()  # the script's own sun is ready
            least[name] = min(least[name], measure())
    return least


def measure(build, data, work, table, row):
    sys.path.insert(0, str(build / "python"))
    import overfly

    path, terrain = write_scene(data, work)
    release = os.environ.get("RELEASE")
    with overfly.Scene(path) as scene:
        times = least_times(build / "overfly", release or build / "overfly", path, scene)
    frame, release_frame = ((times[f"{who}, all"] - times[f"{who}, one"]) / (FRAMES - 1)
                            for who in ("command", "release"))
    sun, restart = times["new sun"] - times["render"], times["release, one"] - release_frame

    table(f"A natural 640 × 480 view of {terrain}, from Python", "what", "ms", "against", "ms", "ratio")
    row("`render()`", times["render"], "a frame of the command, to `-o -`", frame, times["render"] / frame)
    row("a frame of `frames()`", times["frames"], "the same", frame, times["frames"] / frame)
    row("what a new sun adds", sun, f"what starting {'release 0.1.0' if release else 'the command'} again adds",
        restart, sun / restart)
