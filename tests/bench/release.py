"""Release 0.1.0's program, to measure against."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

COMMIT = "b0b1def"
ROOT = Path(__file__).resolve().parents[2]


def find_or_build(build):
    """Its path, or None if it cannot be had. It is built with the CC and CFLAGS of the environment, and only once."""
    if os.environ.get("RELEASE"):
        return Path(os.environ["RELEASE"]).resolve()
    folder = build / "release-0.1.0"
    program = folder / "build" / "overfly"
    if program.exists():
        return program
    archive = shutil.which("git") and subprocess.run(["git", "-C", ROOT, "archive", COMMIT], capture_output=True)
    if not archive or archive.returncode != 0:
        print(f"Nothing is compared with release 0.1.0: there is no git history here with its commit, {COMMIT}.\n"
              "Run this in a full clone, or set RELEASE to the path of that release's program.", flush=True)
        return None
    print(f"Building release 0.1.0 in {folder}", file=sys.stderr)
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    environment = {name: value for name, value in os.environ.items() if name not in ("MAKEFLAGS", "MFLAGS")}
    subprocess.run(["make", "-C", folder, f"-j{len(os.sched_getaffinity(0))}", "BUILD=build", "build/overfly"],
                   check=True, stdout=subprocess.DEVNULL, env=environment)
    return program
