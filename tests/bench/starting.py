"""Runs in which starting is most of the work."""
import scenes
from runs import NATURAL, Run, race, timed
from tables import at_least, at_most, ratio, row, same_bits, table


def still(bench):
    contestants = {scene: bench.both(lambda program, scene=scene: program.timed(scene, *NATURAL, "--frames", 0, "-o",
                                                                                bench.scratch / "still.png"))
                   for scene in ("medium", "rainier") if scene in ("medium", *bench.real_scenes)}
    table("Milliseconds for a lone natural still, as a 1920 × 1080 PNG with 4 samples, from start to exit",
          "scene", "time", "this build", "release 0.1.0", "ratio", "target")
    for scene in contestants:
        ours, release = race(contestants[scene], 5).values()
        for clock, our_seconds, seconds in zip(("wall", "CPU"), ours, release or Run(None, None)):
            cost = ratio(our_seconds, seconds)
            row(scene, clock, 1000 * our_seconds, seconds and 1000 * seconds, cost,
                at_most(f"a lone still of `{scene}`, against the release's {clock} time", cost, 1.5))


def generate(bench):
    scenes.write_generated_scene(bench.work)
    contestants = bench.both(lambda program: program.timed("generated", "--size", "64x36", "-o", "-"))
    table("Milliseconds for a tiny plain frame of the built-in terrain, from start to exit",
          "figure", "this build", "release 0.1.0", "times as fast", "target")
    ours, release = race(contestants, 4).values()
    for clock, our_seconds, seconds in zip(("wall", "CPU"), ours, release or Run(None, None)):
        gain = ratio(seconds, our_seconds)
        row(f"{clock} time", 1000 * our_seconds, seconds and 1000 * seconds, gain,
            at_least("the built-in terrain, times as quick as the release's", gain, 2) if clock == "wall" else "")
    are_same = bench.release and bench.ours.digest("generated") == bench.release.digest("generated")
    row("bits of a full-sized frame", "", "", "", same_bits("the built-in terrain, against the release's", are_same))


def first_frame(bench):
    table("From start to exit, for the first frame as PNG", "run", "ms")
    scenes.write_povray_scene(bench.work)
    output = "--frames", 0, "-o", bench.scratch / "frame.png"
    povray = timed("povray", "large.pov", f"+W{scenes.WIDTH}", f"+H{scenes.HEIGHT}", "-D", "-A", "+Opovray.png",
                   cwd=bench.work).seconds
    ours = min(bench.ours.timed("large", *output).seconds for _ in range(3))
    row("POV-Ray, `large`", 1000 * povray)
    row("Overfly, `large`", f"{1000 * ours:.0f} ({ours / povray:.2f} of that)")
    small = min(bench.ours.timed("coarse", "--size", "320x180", *output).cpu_seconds for _ in range(9))
    row("Overfly, `coarse` at 320 × 180, CPU time", 1000 * small)
