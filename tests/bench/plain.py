"""The plain style in each SIMD tier, against the peers and against the release."""
import statistics
import subprocess
from functools import partial

import scenes
from runs import race, with_frames
from tables import at_least, ratio, row, same_bits, table, text

FRAMES_OF_TIER = {"avx512": 60, "avx2": 40, "baseline": 20}  # so that the runs are about equally long
SLOWNESS = {"large": 2, "overview": 4}  # these get so many times fewer


def tiers_of_this_cpu(program):
    """The best first."""
    return [tier for tier in FRAMES_OF_TIER
            if subprocess.run([program.path, "info", "--simd", tier, "--version"], capture_output=True).stdout]


def frame_times(bench, scene, tiers):
    """Milliseconds, by the name of a peer, or by "ours" or "release" and a tier."""
    is_large = scene in SLOWNESS
    bench.write_peers_job(scene, every=10 if is_large else 5)
    contestants = {"embree": partial(bench.peer_ms, "embree"),
                   "llvmpipe": None if is_large else partial(bench.peer_ms, "llvmpipe")}
    for tier in tiers:
        options = "--simd", tier, *with_frames(FRAMES_OF_TIER[tier] // SLOWNESS.get(scene, 1))
        for who, program in ("ours", bench.ours), ("release", bench.release):
            contestants[who, tier] = program and partial(program.frame_ms, scene, *options)
    times = race(contestants, 2 if is_large or scene in bench.real_scenes else 3)
    if is_large:  # there, llvmpipe is ten times as slow as Embree, and draws one pose
        bench.write_peers_job(scene, every=scenes.FRAMES)
        times["llvmpipe"] = bench.peer_ms("llvmpipe")
    return times


def has_released_bits(bench, scene, tiers):
    ends = "--frames", f"0,{scenes.FRAMES - 1}"
    released = bench.release.digest(scene, *ends)
    return all(bench.ours.digest(scene, *ends, "--simd", tier) == released for tier in tiers)


def against_peers(bench, tiers):
    """Returns the frame_times of each scene."""
    table("Milliseconds for a plain 1920 × 1080 frame, and in brackets how many times as fast as the faster peer",
          "scene", "llvmpipe", "Embree", *tiers, f"target for {tiers[0]}")
    times, gains = {}, {}
    for scene in *scenes.WORKLOADS, *bench.real_scenes:
        ms = times[scene] = frame_times(bench, scene, tiers)
        gain = gains[scene] = {tier: min(ms["llvmpipe"], ms["embree"]) / ms["ours", tier] for tier in tiers}
        row(scene, ms["llvmpipe"], ms["embree"], *(f"{text(ms['ours', tier])} ({gain[tier]:.1f})" for tier in tiers),
            at_least(f"plain `{scene}`, times as fast as the faster peer", gain[tiers[0]], 8))
    means = [statistics.geometric_mean(gains[scene][tier] for scene in scenes.WORKLOADS) for tier in tiers]
    row("geometric mean of the first four", "", "", *(f"({mean:.1f})" for mean in means),
        at_least("plain, geometric mean against the faster peer", means[0], 10))
    return times


def against_release(bench, tiers, times):
    table("Release 0.1.0's milliseconds in the same turns, and in brackets how many times as fast this build is",
          "scene", *tiers, "bits of every tier")
    gains, are_same = {}, {}
    for scene, ms in times.items():
        gain = gains[scene] = {tier: ratio(ms["release", tier], ms["ours", tier]) for tier in tiers}
        are_same[scene] = has_released_bits(bench, scene, tiers)
        row(scene, *(f"{text(ms['release', tier])} ({gain[tier]:.2f})" for tier in tiers),
            "same" if are_same[scene] else "DIFFERENT")
    means = {tier: statistics.geometric_mean(gains[scene][tier] for scene in scenes.WORKLOADS) for tier in tiers}
    row("geometric mean of the first four", *(f"({mean:.2f})" for mean in means.values()), "")
    row("target", *(at_least("plain avx2, times as fast as the release's", mean, 1.3) if tier == "avx2" else ""
                    for tier, mean in means.items()),
        same_bits("plain bits, against the release's", all(are_same.values())))


def speed(bench):
    tiers, has_release = tiers_of_this_cpu(bench.ours), bool(bench.release)
    times = against_peers(bench, tiers)
    if has_release:
        against_release(bench, tiers, times)
    else:
        same_bits("plain bits and speed, against the release's", None)
