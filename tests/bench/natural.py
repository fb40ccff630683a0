"""What a natural frame costs, and what tracks and changes of appearance add to it."""
from functools import partial

import scenes
from runs import NATURAL, race, with_frames
from tables import at_most, row, table


def frame(bench):
    def png_frame_ms():
        summary = bench.ours.summary("medium", *NATURAL, *with_frames(scenes.FRAMES))
        return 1000 * summary["render_seconds"] / summary["rendered"]
    table("The natural style, at 1920 × 1080 with 4 samples", "what", "ms", "against", "ms", "ratio", "target")
    bench.write_peers_job("medium")
    png, piped, embree = race({"png": png_frame_ms,
                               "piped": partial(bench.ours.frame_ms, "medium", *NATURAL, *with_frames(scenes.FRAMES)),
                               "embree": partial(bench.peer_ms, "embree")}, 4).values()
    row("a frame of `medium`, written as PNG", png, "Embree's plain, unsaved frame", embree, png / embree,
        at_most("a natural PNG frame, as a share of Embree's plain one", png / embree, 0.5))
    row("the same, to `-o -`", piped, "the same", embree, piped / embree, "")
    prepare = 1000 * bench.ours.summary("large", *NATURAL, "--frames", 0)["prepare_seconds"]
    row("preparing 4097²", prepare, "one frame as PNG", png, prepare / png, "")


def tracks(bench):
    scenes.write_tracks_scene(bench.work)
    table("Milliseconds for a natural frame of `medium`, bare and with 100 tracks of 300 points",
          "samples", "bare", "with tracks", "ratio", "target")
    for samples in 4, 1:
        options = "--set", "appearance.style=natural", "--samples", samples, *with_frames(scenes.FRAMES)
        bare, drawn = race({scene: partial(bench.ours.frame_ms, scene, *options) for scene in ("medium", "tracks")},
                           2).values()
        row(samples, bare, drawn, drawn / bare,
            at_most(f"100 tracks against the bare scene, with `--samples {samples}`", drawn / bare, 2))


def changes(bench):
    table("Milliseconds for a natural frame, as the appearance changes in every one", "scene", "change", "ms",
          "against none", "target")
    settings = {"none": "appearance=null",
                "the sun": 'appearance={"sun": {"azimuth": 270, "elevation": 10}}',
                "a flood": 'appearance={"water": 1100}',
                "the snow line": 'appearance={"palette": {"snow_line": 1000}}'}
    for scene in ["medium", *({"rainier"} & set(bench.real_scenes))]:
        times = race({name: partial(bench.ours.frame_ms, scene, *NATURAL, *with_frames(3 * scenes.FRAMES), "--set",
                                    f"steps[0].{setting}") for name, setting in settings.items()}, 2)
        for name, ms in times.items():
            ratio = ms / times["none"]
            target = at_most(f"a moving sun on `{scene}`, against a fixed one", ratio, 2) if name == "the sun" else ""
            row(f"`{scene}`", name, ms, ratio, target)
