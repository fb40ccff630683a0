"""Fixtures and checks for compare.bats."""
import json
from pathlib import Path

import numpy as np

import by_name
from fixtures import hills, load, save


def one_picture_in_four_encodings():
    grey = (hills(30, 20) * 255).astype(int)
    save("grey.png", grey, np.uint8)
    save("wide.png", grey * 257)
    save("rgba.png", np.dstack([grey] * 3 + [grey * 0 + 255]), np.uint8)
    save("a.jpg", grey, np.uint8)


def pair_with_two_changed_pixels():
    pixels = np.full((10, 20, 3), 100)
    save("a.png", pixels, np.uint8)
    pixels[0, 0, 2] = 103
    pixels[5, 5] = 90
    save("b.png", pixels, np.uint8)


def diff_shows_the_two_pixels(path):
    diff = load(path)
    assert diff[5, 5, 0] == 255 and diff[0, 0, 2] > 200 and (diff.max(axis=2) > 99).sum() == 2


def noisy_pair():
    pixels = (hills(40, 30) * 200).astype(int)
    save("a.png", pixels, np.uint8)
    save("b.png", pixels + np.random.RandomState(1).randint(0, 30, pixels.shape), np.uint8)


def window_means(values):
    bell = np.exp(-np.arange(-5, 6) ** 2 / 4.5)
    window = np.outer(bell, bell) / bell.sum() ** 2
    return (np.lib.stride_tricks.sliding_window_view(values, (11, 11)) * window).sum(axis=(2, 3))


def figures_follow_their_definitions(path):
    a, b, result = load("a.png") / 255, load("b.png") / 255, json.loads(Path(path).read_text())
    assert abs(result["psnr"] + 10 * np.log10(((a - b) ** 2).mean())) < 1e-9
    mean_a, mean_b = window_means(a), window_means(b)
    covariance = window_means(a * b) - mean_a * mean_b
    variances = window_means(a * a) + window_means(b * b) - mean_a ** 2 - mean_b ** 2
    ssim = (2 * mean_a * mean_b + 1e-4) * (2 * covariance + 9e-4) / (
        (mean_a ** 2 + mean_b ** 2 + 1e-4) * (variances + 9e-4))
    assert abs(result["ssim"] - ssim.mean()) < 1e-9


def nearly_black_pictures():
    save("a.png", np.zeros((4, 6)), np.uint8)
    save("turned.png", np.zeros((6, 4)), np.uint8)
    save("clear.png", np.zeros((4, 6, 4)), np.uint8)
    save("keyed.png", np.zeros((4, 6)), np.uint8, transparency=0)
    save("low.png", np.eye(4, 6))


def depth_maps():
    for name, values, order in (("a", [1, np.inf], "<"), ("big", [1, np.inf], ">"), ("b", [1.25, np.inf], "<"),
                                ("c", [1, 9], "<")):
        header = b"Pf\n2 1\n%d\n" % (-1 if order == "<" else 1)
        Path(name + ".pfm").write_bytes(header + np.array(values, order + "f4").tobytes())
    save("a.png", [[1, 2]])


if __name__ == "__main__":
    by_name.call(globals())
