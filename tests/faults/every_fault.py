"""every_fault.py 'KIND...' PROGRAM ARGUMENTS...: runs overfly-faulty once for each call that can fail.

Each run is in an empty folder. It must exit with 3 and a message, and any file that it leaves must be as a clean run
writes it. A sanitized build also reports leaks, with another status. KINDS are the faults that must have come up.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections import namedtuple
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

Outcome = namedtuple("Outcome", "status printed files")


def run(fault):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        result = subprocess.run(sys.argv[2:], cwd=folder, env=os.environ | {"OVERFLY_FAULT": str(fault)},
                                capture_output=True, timeout=60)
        files = {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
    return Outcome(result.returncode, result.stdout, files), result.stderr.decode()


def check_faults(numbers):
    kinds = []
    for number in numbers:
        outcome, said = run(number)
        fault = re.search(r"fault in (\w+)", said)
        if not fault:
            return kinds
        kinds.append(fault[1])
        # Two faults do no harm: stb_image's, as it asks if a PNG is a JPEG; and a folder that another thread makes.
        if fault[1] in ("allocation", "folder") and outcome == clean:
            continue
        context = f"fault {number}: exit {outcome.status}, left {list(outcome.files)}\n{said}"
        assert outcome.status == 3 and re.search(r"overfly: (?!warning)", said), context
        assert outcome.files.items() <= clean.files.items(), context


clean, clean_said = run(0)
assert clean.status in (0, 1), clean_said
with ThreadPoolExecutor() as pool:
    workers = len(os.sched_getaffinity(0))
    seen = sum(pool.map(check_faults, [count(first + 1, workers) for first in range(workers)]), [])
assert set(seen) >= set(sys.argv[1].split()), set(seen)
print(f"{len(seen)} faults")
