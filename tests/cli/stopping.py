"""Sends each signal to a run that is under way, and checks how it ends."""
import fcntl
import os
import signal
import subprocess
import time
from pathlib import Path

import by_name
from fixtures import load

PATIENCE = 60  # seconds; the runs that are stopped would otherwise never end


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def stop(number, arguments, is_under_way):
    with subprocess.Popen([os.environ["OVERFLY"], *arguments], stderr=subprocess.PIPE, text=True,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
        try:
            wait_until(lambda: is_under_way(run.pid))
            run.send_signal(number)
            said = run.communicate(timeout=PATIENCE)[1]
        finally:
            run.kill()
    assert run.returncode == -number and "cannot" not in said, (run.returncode, said)


def has_open(process, name):
    try:
        return any(link.readlink().name == name for link in Path(f"/proc/{process}/fd").iterdir())
    except FileNotFoundError:  # it closed one meanwhile
        return False


def once_it_opens(name, *arguments):
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        stop(number, arguments, lambda process: has_open(process, name))


def while_it_reads(pipe, *arguments):
    """The pipe has a writer that never writes. What the run started has its id in `children`, and must be gone."""
    os.mkfifo(pipe)
    writer = os.open(pipe, os.O_RDWR)
    stop(signal.SIGTERM, arguments, lambda process: has_open(process, pipe))
    os.close(writer)
    for child in Path("children").read_text().split():
        assert not Path("/proc", child).exists(), child


def while_another_holds(part, *arguments):
    with open(part, "w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        stop(signal.SIGTERM, arguments, lambda process: has_open(process, part))


def amid_frames(*arguments):
    for number in signal.SIGINT, signal.SIGTERM:
        folder = Path(number.name)
        stop(number, [*arguments, "-o", folder], lambda process: (folder / "frame_000003.png").exists())
        assert all(path.name.startswith("frame_") and load(path).shape == (40, 64, 3) for path in folder.iterdir())


if __name__ == "__main__":
    by_name.call(globals())
