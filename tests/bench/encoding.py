"""Frames as PNG, and a flight as MP4."""
from collections import namedtuple

import numpy as np

import scenes
from runs import NATURAL, race, run
from tables import at_least, at_most, ratio, row, table

COMPARED_EVERY = 13  # frames; a prime, so that it meets every kind of frame that the encoder makes
LUMA = np.float32([0.2126, 0.7152, 0.0722])  # BT.709
Film = namedtuple("Film", "cpu_seconds seconds megabytes psnr luma_psnr", defaults=[None] * 5)


def png(bench):
    table("Encoding one frame as PNG, on one core",
          "scene", "stock stb, ms", "Overfly, ms", "times as fast", "size against stock")
    frame = bench.scratch / "frame.png"
    for label, scene, options in *((name, name, ()) for name in scenes.WORKLOADS), ("natural", "medium", NATURAL):
        bench.ours.timed(scene, *options, "--frames", 0, "-o", frame)
        ours, our_size, stock, stock_size = map(float, run(bench.build / "tests" / "png_cost", frame).stdout.split())
        row(label, stock, ours, stock / ours, our_size / stock_size)


def frames_of(stream):
    """The pixels of each PPM in a stream, all of one size."""
    magic, size, most = stream[:64].split(b"\n")[:3]
    header_size, (width, height) = len(magic + size + most) + 3, map(int, size.split())
    files = np.frombuffer(stream, np.uint8).reshape(-1, header_size + 3 * width * height)
    return [file[header_size:].reshape(-1, 3) for file in files]


def psnr_of(video, drawn):
    """In decibels, over red, green and blue, and over luma."""
    decoded = run("ffmpeg", "-v", "error", "-i", video, "-vf", f"select=not(mod(n\\,{COMPARED_EVERY})),setpts=N/TB",
                  "-r", "1",
                  "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "image2pipe", "-c:v", "ppm", "-").stdout
    errors = (np.float32(ours) - theirs for ours, theirs in zip(frames_of(drawn), frames_of(decoded), strict=True))
    squares = np.mean([(np.mean(error ** 2), np.mean((error @ LUMA) ** 2)) for error in errors], axis=0)
    return map(float, 10 * np.log10(255 ** 2 / squares))


def film(bench):
    def measure(program):
        video = bench.scratch / "film.mp4"
        video.unlink(missing_ok=True)
        times = program.timed("flight", *options, "-o", video)
        drawn = program.pixels("flight", *options, "--every", COMPARED_EVERY)
        return Film(times.cpu_seconds, times.seconds, video.stat().st_size / 1e6, *psnr_of(video, drawn))
    options = *scenes.sized(1920, 1080), *(("--frames", "0-14") if scenes.IS_SMOKE else ())
    scenes.copy_flight(bench.work)
    ours, release = (result or Film() for result in race(bench.both(measure), 1).values())
    table("`scenes/flight.json` to MP4 at 1920 × 1080, from start to exit, with ffmpeg's time",
          "figure", "this build", "release 0.1.0", "against the release", "target")
    cost, gain = ratio(ours.cpu_seconds, release.cpu_seconds), release.psnr and ours.psnr - release.psnr
    row("CPU seconds", ours.cpu_seconds, release.cpu_seconds, cost,
        at_most("a flight to MP4, as a share of the release's CPU time", cost, 0.5))
    row("seconds", ours.seconds, release.seconds, ratio(ours.seconds, release.seconds), "")
    row("megabytes", ours.megabytes, release.megabytes, ratio(ours.megabytes, release.megabytes), "")
    row("PSNR in RGB against its own frames, dB", ours.psnr, release.psnr, gain,
        at_least("that film's PSNR, in dB over the release's", gain, 0))
    row("PSNR in luma, dB", ours.luma_psnr, release.luma_psnr,
        release.luma_psnr and ours.luma_psnr - release.luma_psnr, "")
