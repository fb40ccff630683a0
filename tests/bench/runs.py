"""Running and timing the programs."""
import hashlib
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from collections import namedtuple
from functools import cached_property
from pathlib import Path

import release
import scenes

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "reference"))
import reference  # noqa: E402

NATURAL = ("--set", "appearance.style=natural", "--samples", 4)
Run = namedtuple("Run", "seconds cpu_seconds")


def run(*command, **options):
    """Standard error is kept, for the message if it fails."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    result = subprocess.run(list(map(str, command)), **options)
    result.stderr = result.stderr.decode(errors="replace")
    result.check_returncode()
    return result


def timed(*command, **options):
    """From start to exit. The CPU time takes in the program's own children, such as ffmpeg."""
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start, cpu_start = time.perf_counter(), cpu()
    run(*command, stdout=subprocess.DEVNULL, **options)
    return Run(time.perf_counter() - start, cpu() - cpu_start)


def race(contestants, rounds):
    """The least result of each, by name. They take turns, so that a busy spell on a shared machine falls on all alike.

    The two times of a Run count separately. A contestant that is None gives None.
    """
    def least(results):
        return Run(*map(min, zip(*results))) if isinstance(results[0], Run) else min(results)
    results = {name: [] for name, measure in contestants.items() if measure}
    for _ in range(1 if scenes.IS_SMOKE else rounds):
        for name in results:
            results[name].append(contestants[name]())
    return {name: least(results[name]) if name in results else None for name in contestants}


def with_frames(count):
    """The same flight, of a scene with one step, in so many frames."""
    return "--set", f"steps[0].frames={(3 if scenes.IS_SMOKE else count) - 1}"


class Overfly:
    """One build of the program. A scene is the name of a script in the folder `work`."""

    def __init__(self, path, work, scratch):
        self.path, self.work, self.scratch = path, work, scratch

    def command(self, scene, *options):
        return self.path, "render", self.work / f"{scene}.json", *options

    def timed(self, scene, *options):
        return timed(*self.command(scene, *options))

    def frame_ms(self, scene, *options):
        """Rendering to -o -, without loading, which the peers' times leave out too."""
        report = run(*self.command(scene, "-o", "-", *options), stdout=subprocess.DEVNULL).stderr
        return 1000 / float(report.split("(")[-1].split()[0])

    def summary(self, scene, *options):
        """The timings that it reports of a run to PNG files."""
        shutil.rmtree(self.scratch / "frames", ignore_errors=True)
        lines = run(*self.command(scene, "-o", self.scratch / "frames", "--json", *options)).stdout
        return json.loads(lines.splitlines()[-1])

    def pixels(self, scene, *options):
        """As a stream of PPM files."""
        return run(*self.command(scene, "-o", "-", *options)).stdout

    def digest(self, scene, *options):
        return hashlib.sha256(self.pixels(scene, *options)).digest()

    def peak_bytes(self, scene, *options):
        timed("/usr/bin/time", "-f", "%M", "-o", self.scratch / "memory", *self.command(scene, *options))
        return 1024 * int((self.scratch / "memory").read_text())


class Bench:
    """What the parts share. `work` is kept between runs, and `scratch` is not."""

    def __init__(self, build, data):
        self.build, self.data = build, data
        self.work = build / ("bench-smoke" if scenes.IS_SMOKE else "bench")
        self.scratch = self.work / f"scratch-{os.getpid()}"
        self.scratch.mkdir(parents=True, exist_ok=True)
        scenes.write_scenes(self.work)
        self.real_scenes = scenes.copy_real_scenes(data, self.work)
        self.ours = Overfly(build / "overfly", self.work, self.scratch)

    @cached_property
    def release(self):
        """None if it cannot be had."""
        path = release.find_or_build(self.build)
        return path and Overfly(path, self.work, self.scratch)

    def both(self, measure):
        """Contestants for a race of measure(program), by this build and by the release."""
        released = self.release
        return {"ours": lambda: measure(self.ours), "release": released and (lambda: measure(released))}

    def write_peers_job(self, scene, every=5):
        reference.write_job(self.work / f"{scene}.json", self.scratch / "job", every)

    def peer_ms(self, name):
        """For a frame of the last job written."""
        return float(run(self.build / "tests" / name, self.scratch / "job").stdout)
