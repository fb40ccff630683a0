#!/usr/bin/python3
"""bench.py BUILD DATA [PART...] times Overfly beside its peers, and prints Markdown tables. Run nothing else meanwhile.

The parts are speed, png, natural, threads, start, long and huge. DATA is a folder with real terrain, if there is one.
"""
import json
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections import namedtuple
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "reference"))
import reference  # noqa: E402
import scenes  # noqa: E402

BUILD, DATA = map(Path, sys.argv[1:3]) if len(sys.argv) > 2 else sys.exit(__doc__)
WORK = BUILD / "bench"
NATURAL = ("--set", "appearance.style=natural", "--samples", 4)
Run = namedtuple("Run", "seconds cpu_seconds")


def timed(*command, **options):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start, cpu_start = time.perf_counter(), cpu()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)
    return Run(time.perf_counter() - start, cpu() - cpu_start)


def render(scene, *options):
    return BUILD / "overfly", "render", WORK / f"{scene}.json", "--quiet", *options


def peak_bytes(*command):
    timed("/usr/bin/time", "-f", "%M", "-o", WORK / "memory", *command)
    return 1024 * int((WORK / "memory").read_text())


def summary(scene, *options):
    """The timings that Overfly reports of a run to files."""
    shutil.rmtree(WORK / "frames", ignore_errors=True)
    lines = subprocess.check_output(list(map(str, render(scene, "-o", WORK / "frames", "--json", *options))))
    return json.loads(lines.splitlines()[-1])


def frame_ms(scene, *options, frames=60):
    """Rendering to -o -, without loading, which the peers' times leave out too."""
    command = [str(word) for word in render(scene, "-o", "-", "--set", f"steps[0].frames={frames - 1}", *options)]
    command.remove("--quiet")
    report = subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    return 1000 / float(report.split("(")[-1].split()[0])


def race(contestants, rounds):
    """The least time of each. They take turns, so that a busy spell on a shared machine falls on all alike."""
    times = [[measure() for measure in contestants] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def peer(name):
    """Times the scene of the last write_job."""
    return lambda: float(subprocess.check_output([BUILD / "tests" / name, WORK / "job"]))


def write_job(scene):
    reference.write_job(WORK / f"{scene}.json", WORK / "job", every=5)


def table(title, *columns):
    print(f"\n{title}:\n\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)


def row(*cells):
    print("| " + " | ".join(f"{cell:.3g}" if isinstance(cell, float) and cell < 1000 else
                            f"{cell:.0f}" if isinstance(cell, float) else cell for cell in cells) + " |", flush=True)


def speed():
    tiers = [tier for tier in ("avx512", "avx2", "baseline")
             if subprocess.run([BUILD / "overfly", "info", "--simd", tier, "--version"], capture_output=True).stdout]
    table("Milliseconds for a plain 1920 × 1080 frame, and in brackets how many times as fast as the faster peer",
          "scene", "llvmpipe", "Embree", *tiers)
    ratios = {tier: [] for tier in tiers}
    for name in [*scenes.WORKLOADS, *scenes.copy_real_scenes(DATA, WORK)]:
        write_job(name)
        is_large = name in ("large", "overview")  # there, llvmpipe is ten times as slow as Embree, and is run once
        contestants = [lambda: frame_ms(name), peer("embree")] + ([] if is_large else [peer("llvmpipe")])
        best, embree, *llvmpipe = race(contestants, 3 if is_large else 5)
        llvmpipe, = llvmpipe or race([peer("llvmpipe")], 1)
        times = [best] + [frame_ms(name, "--simd", tier, frames=30) for tier in tiers[1:]]
        for tier, ours in zip(tiers, times):
            ratios[tier].append(min(llvmpipe, embree) / ours)
        row(name, llvmpipe, embree, *(f"{ours:.3g} ({ratios[tier][-1]:.1f})" for tier, ours in zip(tiers, times)))
    row("geometric mean of the first four", "", "",
        *(f"({statistics.geometric_mean(ratios[tier][:4]):.1f})" for tier in tiers))


def png():
    table("Encoding one plain frame as PNG, on one core",
          "scene", "stock stb, ms", "Overfly, ms", "times as fast", "size against stock")
    for name in scenes.WORKLOADS:
        timed(*render(name, "-o", WORK / "frame.png"))
        figures = subprocess.check_output([BUILD / "tests" / "png_cost", WORK / "frame.png"]).split()
        ours, our_size, stock, stock_size = map(float, figures)
        row(name, stock, ours, stock / ours, our_size / stock_size)


def natural():
    table("The natural style, at 1920 × 1080 with 4 samples", "what", "ms", "against", "ms", "ratio")
    write_job("medium")
    ours, embree = race([lambda: 1000 * summary("medium", *NATURAL)["render_seconds"] / 30, peer("embree")], 5)
    row("a frame of `medium`, written as PNG", ours, "Embree's plain, unsaved frame", embree, ours / embree)
    bake = min(1000 * summary("large", *NATURAL, "--frames", 0)["prepare_seconds"] for _ in range(2))
    row("baking the light for 4097²", bake, "one such frame", ours, bake / ours)


def threads():
    table("Two threads against one, on `medium`", "work", "1 thread, ms", "2 threads, ms", "speed-up")
    single = ("--size", "7680x4320", "--frames", 0)
    for work, measure in (("a frame of a sequence, to `-o -`", lambda *o: frame_ms("medium", *o)),
                          ("one 8K frame, to `-o -`", lambda *o: frame_ms("medium", *single, *o)),
                          ("one 8K frame, as PNG",
                           lambda *o: 1000 * summary("medium", *single, *o)["render_seconds"])):
        one, two = race([lambda: measure("--threads", 1), lambda: measure("--threads", 2)], 5)
        row(work, one, two, one / two)


def start():
    table("From start to exit, for the first frame as PNG", "run", "ms")
    scenes.write_povray_scene(WORK)
    povray = min(timed("povray", "large.pov", "+W1920", "+H1080", "-D", "-A", "+Opovray.png", cwd=WORK,
                       stderr=subprocess.DEVNULL).seconds for _ in range(2))
    ours = min(timed(*render("large", "-o", WORK / "frame.png")).seconds for _ in range(3))
    row("POV-Ray, `large`", 1000 * povray)
    row("Overfly, `large`", f"{1000 * ours:.0f} ({ours / povray:.2f} of that)")
    small = render("coarse", "--size", "320x180", "-o", WORK / "frame.png")
    row("Overfly, `coarse` at 320 × 180, CPU time", 1000 * min(timed(*small).cpu_seconds for _ in range(9)))


def long():
    table("Long runs of 32 × 18 frames of `coarse`", "run", "figure")
    for frames in 1000, 100000:
        peak = peak_bytes(*render("coarse", "--size", "32x18", "--set", f"steps[0].frames={frames - 1}", "-o", "-"))
        row(f"peak memory over {frames:,} frames", f"{peak / 1e6:.1f} MB")
    for frame in 0, 999999:
        command = render("coarse", "--size", "32x18", "--set", "steps[0].frames=999999", "--frames", frame, "-o", "-")
        row(f"frame {frame:,} of 1,000,000, alone", f"{1000 * min(timed(*command).seconds for _ in range(9)):.1f} ms")
    for count in 10000, 100000:
        scene = json.loads((WORK / "coarse.json").read_text())
        scene["steps"] = [{"walk": 0.1, "yaw": 0.01, "climb": 0.1}] * count
        (WORK / "steps.json").write_text(json.dumps(scene))
        command = render("steps", "--size", "32x18", "--frames", count, "-o", "-")
        seconds = min(timed(*command).seconds for _ in range(3))
        row(f"the last frame of {count:,} steps", f"{1000 * seconds:.0f} ms, {peak_bytes(*command) / 1e6:.0f} MB")


def huge():
    table("One ground at three sizes, from RAW files, seen as in `overview`", "terrain", "loading, s",
          "peak bytes a sample, plain", "natural", "ms a frame", "with `lod` 0.5")
    if not (WORK / "overview_16385.json").exists():
        scenes.write_huge_scene(WORK)
    for size in 4097, 8193, 16385:
        name, tiny = f"overview_{size}", ("--size", "64x36", "--frames", 0)
        timings = min((summary(name, *tiny) for _ in range(2)), key=lambda run: run["seconds"])
        row(f"{size}²", timings["load_seconds"] + timings["prepare_seconds"],
            *(peak_bytes(*render(name, *tiny, "-o", "-", *style)) / size ** 2 for style in ((), NATURAL)),
            frame_ms(name, frames=6), min(frame_ms(name, "--set", "image.lod=0.5", frames=30) for _ in range(2)))
    table("Other peaks of memory", "run", "figure")
    peak = peak_bytes(*render("large", *tiny, "-o", "-"))
    row("4097² from a 16-bit PNG, plain", f"{peak / 4097 ** 2:.1f} B a sample")
    peak = peak_bytes(*render("medium", *NATURAL, "--size", "16384x16384", "-o", WORK / "frame.png"))
    row("a natural PNG of 16,384² at 4 samples", f"{peak / 1e9:.2f} GB")


if __name__ == "__main__":
    scenes.write_scenes(WORK)
    for part in speed, png, natural, threads, start, long, huge:
        if part.__name__ in sys.argv[3:] or len(sys.argv) == 3:
            part()
    (WORK / "job").unlink(missing_ok=True)  # hundreds of megabytes
    print(f"\nMeasured on {len(os.sched_getaffinity(0))} cores.")
