"""How much the picture crawls: what is left of the difference between two frames, once the camera's move is undone."""
import json
import shutil

import numpy as np
from PIL import Image

import scenes
from runs import run
from tables import at_most, row, table

WIDTH, HEIGHT = 1280 // scenes.SHRINK, 720 // scenes.SHRINK
LARGER = 3  # times each way, which makes 4K
SAME_SURFACE = 0.01  # depths that agree to this share
FIRST_FRAMES = {"flight": 200, "rainier": 10}


def two_frames(program, scene, folder, times, *options):
    """Renders them into an empty folder, and returns their files."""
    shutil.rmtree(folder, ignore_errors=True)
    first = FIRST_FRAMES[scene]
    run(*program.command(scene, "--frames", f"{first}-{first + 1}", "--size", f"{WIDTH * times}x{HEIGHT * times}",
                         "--set", "appearance.style=natural", "-o", folder, *options))
    return sorted(folder.glob("*_0*"))


def cameras(program, scene):
    """The intrinsics and the world-to-camera matrix of each frame."""
    first = FIRST_FRAMES[scene]
    lines = run(program.path, "poses", program.work / f"{scene}.json", "--frames", f"{first}-{first + 1}",
                "--set", f"image.width={WIDTH}", "--set", f"image.height={HEIGHT}").stdout.splitlines()
    poses = [json.loads(line)["opencv"] for line in lines]
    return [(np.array(pose["intrinsics"]), np.array(pose["world_to_camera"])) for pose in poses]


def between_pixels(image, x, y):
    left, top = x.astype(int), y.astype(int)
    across, down = (x - left)[:, None], (y - top)[:, None]
    upper = image[top, left] * (1 - across) + image[top, left + 1] * across
    lower = image[top + 1, left] * (1 - across) + image[top + 1, left + 1] * across
    return upper * (1 - down) + lower * down


class Motion:
    """The pixels of the first frame whose ground the second shows too, and where."""

    def __init__(self, program, scene, folder):
        files = two_frames(program, scene, folder, 1, "--passes", "depth", "--depth-format", "npy")
        depth, next_depth = map(np.load, files)
        (lens, pose), (next_lens, next_pose) = cameras(program, scene)
        rows, columns = np.nonzero(depth)
        points = np.linalg.inv(lens) @ [columns, rows, np.ones(len(rows))] * depth[rows, columns]
        x, y, w = next_lens @ (next_pose @ np.linalg.inv(pose) @ [*points, np.ones(len(rows))])[:3]
        x, y = x / w, y / w
        seen = (w > 0) & (x >= 0) & (x < WIDTH - 1) & (y >= 0) & (y < HEIGHT - 1)
        seen[seen] = np.abs(between_pixels(next_depth[..., None], x[seen], y[seen])[:, 0] / w[seen] - 1) < SAME_SURFACE
        self.rows, self.columns, self.x, self.y = rows[seen], columns[seen], x[seen], y[seen]

    def crawl(self, first, second):
        """The 99th percentile, over those pixels, of the greatest difference in a channel."""
        differences = np.abs(first[self.rows, self.columns] - between_pixels(second, self.x, self.y))
        return float(np.percentile(differences.max(axis=1), 99))


def crawl(bench):
    scenes.copy_flight(bench.work)
    folder = bench.scratch / "pair"
    table("Crawl: the 99th percentile of the difference between two 1280 × 720 frames, in levels, with the camera's "
          "move undone", "scene", "program", "4 samples", "16 samples", "4K, scaled down", "target")
    for scene in ("flight", *{"rainier"}.intersection(bench.real_scenes)):
        motion = Motion(bench.ours, scene, folder)

        def figures(program):
            for times, samples in (1, 4), (1, 16), (LARGER, 4):
                files = two_frames(program, scene, folder, times, "--samples", samples)
                yield motion.crawl(*(np.asarray(Image.open(file).reduce(times), float) for file in files))
        ours = list(figures(bench.ours))
        released = bench.release and list(figures(bench.release))
        verdict = released and at_most(f"the crawl of `{scene}`, against the release's at 4K", ours[0], released[2])
        row(scene, "this build", *ours, verdict)
        if released:
            row(scene, "release 0.1.0", *released, "")
