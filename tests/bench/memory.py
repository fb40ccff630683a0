"""Peaks of memory, and runs that are long or large."""
import scenes
from runs import NATURAL, with_frames
from tables import at_most, row, table

MEBIBYTE = 1 << 20
TINY = "--size", "64x36"


def peaks(bench):
    """The program and its frame buffers are what the same frames take on a terrain of next to no samples."""
    scenes.write_memory_scenes(bench.work)
    table("Peak memory", "run", "peak, MiB", "`--memory`, MiB", "program and frame buffers, MiB",
          "the rest, in bytes a sample", "target")
    long_flight = *NATURAL, *with_frames(150)
    for what, scene, size, cache_mib, options in (
            ("4097², a tiny plain frame", "large", 4097, 0, (*TINY, "--frames", 0)),
            ("4097², a tiny natural frame", "large", 4097, 16, (*TINY, *NATURAL, "--frames", 0)),
            ("1025², 150 natural 1080p frames right across it", "crossing", 1025, 64, long_flight)):
        limit = ("--memory", f"{cache_mib}M") if cache_mib else ()
        peak = bench.ours.peak_bytes(scene, *options, *limit, "-o", "-")
        fixed = bench.ours.peak_bytes("speck", *options, "--set", "appearance.style=plain", "-o", "-")
        per_sample = max(0, peak - fixed - cache_mib * MEBIBYTE) / scenes.side(size) ** 2
        row(what, peak / MEBIBYTE, cache_mib or "", fixed / MEBIBYTE, per_sample,
            at_most(f"bytes a sample: {what}", per_sample, 16))


def long_runs(bench):
    def least_ms(*command, rounds):
        return 1000 * min(bench.ours.timed(*command).seconds for _ in range(rounds))
    table("Long runs of 32 × 18 frames of `coarse`", "run", "figure")
    small = "--size", "32x18", "-o", "-"
    for frames in 1000, 100000:
        peak = bench.ours.peak_bytes("coarse", *small, *with_frames(frames))
        row(f"peak memory over {frames:,} frames", f"{peak / 1e6:.1f} MB")
    for frame in 0, 999999:
        command = "coarse", *small, "--set", "steps[0].frames=999999", "--frames", frame
        row(f"frame {frame:,} of 1,000,000, alone", f"{least_ms(*command, rounds=9):.1f} ms")
    for count in 10000, 100000:
        scenes.write_variant(bench.work, "steps", "coarse", steps=[{"walk": 0.1, "yaw": 0.01, "climb": 0.1}] * count)
        command = "steps", *small, "--frames", count
        row(f"the last frame of {count:,} steps",
            f"{least_ms(*command, rounds=3):.0f} ms, {bench.ours.peak_bytes(*command) / 1e6:.0f} MB")


def huge_terrain(bench):
    table("One ground at three sizes, from RAW files, seen as in `overview`", "terrain", "loading, s",
          "peak bytes a sample, plain", "natural", "ms a frame", "with `lod` 0.5")
    ours, tiny_still = bench.ours, (*TINY, "--frames", 0)
    for size in scenes.write_huge_scenes(bench.work):
        name = f"overview_{size}"
        timings = min((ours.summary(name, *tiny_still) for _ in range(2)), key=lambda run: run["seconds"])
        row(f"{size}²", timings["load_seconds"] + timings["prepare_seconds"],
            *(ours.peak_bytes(name, *tiny_still, "-o", "-", *style) / size ** 2 for style in ((), NATURAL)),
            ours.frame_ms(name, *with_frames(6)),
            min(ours.frame_ms(name, "--set", "image.lod=0.5") for _ in range(2)))
    table("A very large picture", "run", "peak memory")
    peak = ours.peak_bytes("medium", *NATURAL, *scenes.sized(16384, 16384), "--frames", 0, "-o",
                           bench.scratch / "frame.png")
    row("a natural PNG of 16,384² at 4 samples", f"{peak / 1e9:.2f} GB")
