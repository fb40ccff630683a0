"""Two threads against one, beside what the machine gives two processes that share nothing."""
import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import scenes
from runs import NATURAL, race, with_frames
from tables import at_least, row, table


def two_processes_ms(measure):
    """The time for each frame that the pair makes."""
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(measure, "--threads", 1) for _ in range(2)]
        return statistics.harmonic_mean([run.result() for run in runs]) / 2


def speed_up(bench):
    if len(os.sched_getaffinity(0)) < 2:
        at_least("two threads against one, which needs two cores", None, 1.8)
        return
    table("Two threads against one, on `medium`, to `-o -`", "work", "1 thread, ms", "2 threads, ms", "speed-up",
          "target", "speed-up of two one-thread processes")
    for work, options in (("plain", with_frames(90)), ("natural", (*NATURAL, *with_frames(scenes.FRAMES))),
                          ("one plain 8K frame", (*scenes.sized(7680, 4320), "--frames", 0))):
        measure = partial(bench.ours.frame_ms, "medium", *options)
        one, two, apart = race({"one": partial(measure, "--threads", 1), "two": partial(measure, "--threads", 2),
                                "apart": partial(two_processes_ms, measure)}, 3).values()
        what = f"two threads against one, {work} (two processes give {one / apart:.2f})"
        row(work, one, two, one / two, "" if "8K" in work else at_least(what, one / two, 1.8), one / apart)
