#!/usr/bin/python3
"""bench.py BUILD times Overfly beside its peers, and prints Markdown tables. Run nothing else meanwhile."""
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "reference"))
import reference  # noqa: E402
import scenes  # noqa: E402

BUILD = Path(sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__))
WORK = BUILD / "bench"


def overfly(*arguments):
    """The seconds and peak bytes of one whole run."""
    memory = WORK / "memory"
    command = ["/usr/bin/time", "-f", "%M", "-o", memory, BUILD / "overfly", *map(str, arguments), "--quiet"]
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, 1024 * int(memory.read_text())


def frame_ms(scene, *options, frames=120):
    """What one more frame costs: the same route in many frames, less its first frame alone."""
    def best(*selection):
        return min(overfly("render", scene, "-o", "-", "--set", f"steps[0].frames={frames}", *selection, *options)[0]
                   for _ in range(3))
    return 1000 * (best() - best("--frames", 0)) / frames


def peer_ms(scene):
    job = WORK / "job"
    reference.write_job(scene, job, every=3)
    times = {name: min(float(subprocess.check_output([BUILD / "tests" / name, job])) for _ in range(2))
             for name in ("llvmpipe", "embree")}
    job.unlink()
    return times


def table(title, *columns):
    print(f"\n{title}\n\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def speed():
    table("Milliseconds per 1920 x 1080 plain frame", "scene", "llvmpipe", "Embree", "Overfly", "times the faster peer")
    ratios = []
    for name in scenes.WORKLOADS:
        peers, ours = peer_ms(WORK / f"{name}.json"), frame_ms(WORK / f"{name}.json")
        ratios.append(min(peers.values()) / ours)
        row(name, f"{peers['llvmpipe']:.1f}", f"{peers['embree']:.1f}", f"{ours:.2f}", f"{ratios[-1]:.1f}")
    row("geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.1f}")


def png_cost():
    table("Encoding one frame as PNG", "scene", "stock stb, ms", "Overfly, ms", "times as fast", "size against stock")
    for name in scenes.WORKLOADS:
        overfly("render", WORK / f"{name}.json", "-o", WORK / "frame.png")
        figures = subprocess.check_output([BUILD / "tests" / "png_cost", WORK / "frame.png"]).split()
        ours, our_size, stock, stock_size = map(float, figures)
        row(name, f"{stock:.0f}", f"{ours:.1f}", f"{stock / ours:.0f}", f"{our_size / stock_size:.2f}")


def memory():
    table("Peak memory, with frames of 64 x 36", "terrain", "MB", "bytes per sample")
    peak = overfly("render", WORK / "large.json", "-o", "-", "--size", "64x36")[1]
    row("4097 x 4097", f"{peak / 1e6:.0f}", f"{peak / 4097 ** 2:.1f}")


if __name__ == "__main__":
    scenes.write_scenes(WORK)
    print(f"{len(os.sched_getaffinity(0))} cores")
    speed()
    png_cost()
    memory()
