#!/usr/bin/python3
"""bench.py BUILD DATA [PART...] times Overfly beside its peers and its release, and prints Markdown tables.

Run nothing else meanwhile. DATA is a folder with real terrain, if there is one. These parts run by default:
  plain natural film still tracks threads generate memory cycles library png start sky weather crawl changes paging
  data_set
and these when named, or with `all`:
  long huge
In the environment, RELEASE may name release 0.1.0's program, which is otherwise built from git's history. SMOKE=1
makes everything tiny, to check the benchmark itself.
"""
import os
import shutil
import sys
import time
import traceback
from pathlib import Path

import air
import cycles
import data_set
import encoding
import library
import memory
import natural
import paging
import plain
import scenes
import starting
import stillness
import tables
import threads
from runs import Bench


def python_library(bench):
    if bench.release:
        os.environ["RELEASE"] = str(bench.release.path)
    library.measure(bench.build, bench.data, bench.work, tables.table, tables.row)


DEFAULT_PARTS = {"plain": plain.speed, "natural": natural.frame, "film": encoding.film, "still": starting.still,
                 "tracks": natural.tracks, "threads": threads.speed_up, "generate": starting.generate,
                 "memory": memory.peaks, "cycles": cycles.compare, "library": python_library, "png": encoding.png,
                 "start": starting.first_frame, "sky": air.sky, "weather": air.weather, "crawl": stillness.crawl,
                 "changes": natural.changes, "paging": paging.larger_than_memory,
                 "data_set": data_set.random_views_from_python}
PARTS = DEFAULT_PARTS | {"long": memory.long_runs, "huge": memory.huge_terrain}


def run_part(name, bench):
    """A part that fails does not cost the others their run."""
    start = time.perf_counter()
    try:
        PARTS[name](bench)
    except Exception as error:
        traceback.print_exc()
        print(f"\nThe part `{name}` failed: {error}\n{getattr(error, 'stderr', None) or ''}", flush=True)
        return False
    print(f"({name} took {time.perf_counter() - start:.0f} s)", file=sys.stderr)
    return True


def main(build, data, *names):
    names = list(PARTS) if names == ("all",) else names or list(DEFAULT_PARTS)
    if not set(names) <= set(PARTS):
        sys.exit(__doc__)
    if scenes.IS_SMOKE:
        print("SMOKE is set: everything is tiny, whatever the titles say, and the figures mean nothing.")
    bench = Bench(Path(build).resolve(), Path(data).resolve())
    succeeded = [run_part(name, bench) for name in names]
    shutil.rmtree(bench.scratch)
    tables.print_targets()
    print(f"\nMeasured on {len(os.sched_getaffinity(0))} cores.")
    return 0 if all(succeeded) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
