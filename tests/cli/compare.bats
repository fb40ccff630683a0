#!/usr/bin/env bats
load common

# figures STATUS JQ_CONDITION ARGUMENTS...
figures() {
    run "-$1" --separate-stderr overfly compare --json "${@:3}"
    jq -e "$2" <<<"$output"
}

@test "equal pixels match, whatever the encoding" {
    py 'grey = (hills(30, 20) * 255).astype(int)
save("grey.png", grey, np.uint8); save("wide.png", grey * 257)
save("rgba.png", np.dstack([grey] * 3 + [grey * 0 + 255]), np.uint8); save("a.jpg", grey, np.uint8)'
    for other in grey wide rgba; do
        figures 0 '.match and .different_pixels == 0 and .max_difference == 0 and .psnr == null and .ssim == 1' \
            grey.png $other.png
    done
    figures 0 '.match and .max_difference > 0' grey.png a.jpg --tolerance 30
}

@test "--tolerance and --max-pixels are inclusive" {
    py 'a = np.full((10, 20, 3), 100); save("a.png", a, np.uint8)
a[0, 0, 2] = 103; a[5, 5] = 90; save("b.png", a, np.uint8)'
    figures 1 '(.match | not) and .different_pixels == 2 and .max_difference == 10' a.png b.png
    figures 1 '.different_pixels == 1' a.png b.png --tolerance 3
    figures 0 '.different_pixels == 0' a.png b.png --tolerance 10
    figures 0 '.match' a.png b.png --max-pixels 2
    figures 0 '.match' a.png b.png --max-pixels 1%
    figures 1 '.match | not' a.png b.png --max-pixels 0.9%
    fails_with 2 '--max-pixels' compare a.png b.png --max-pixels 0.5
    run -1 overfly compare a.png b.png --diff out/diff.png --tolerance 3
    py 'diff = load("out/diff.png")
assert diff[5, 5, 0] == 255 and diff[0, 0, 2] > 200 and (diff.max(axis=2) > 99).sum() == 2'
}

@test "PSNR and SSIM follow their definitions" {
    py 'a = (hills(40, 30) * 200).astype(int); save("a.png", a, np.uint8)
save("b.png", a + np.random.RandomState(1).randint(0, 30, a.shape), np.uint8)'
    overfly compare a.png b.png --json >result.json || true
    py 'a, b, result = load("a.png") / 255, load("b.png") / 255, json.load(open("result.json"))
assert abs(result["psnr"] + 10 * np.log10(((a - b) ** 2).mean())) < 1e-9
bell = np.exp(-np.arange(-5, 6) ** 2 / 4.5); window = np.outer(bell, bell) / bell.sum() ** 2
mean = lambda v: (np.lib.stride_tricks.sliding_window_view(v, (11, 11)) * window).sum(axis=(2, 3))
ma, mb = mean(a), mean(b)
ssim = (2 * ma * mb + 1e-4) * (2 * (mean(a * b) - ma * mb) + 9e-4) / (
    (ma ** 2 + mb ** 2 + 1e-4) * (mean(a * a) + mean(b * b) - ma ** 2 - mb ** 2 + 9e-4))
assert abs(result["ssim"] - ssim.mean()) < 1e-9'
}

@test "size, alpha and the sixteenth bit all count" {
    py 'save("a.png", np.zeros((4, 6)), np.uint8); save("turned.png", np.zeros((6, 4)), np.uint8)
save("clear.png", np.zeros((4, 6, 4)), np.uint8); save("keyed.png", np.zeros((4, 6)), np.uint8, transparency=0)
save("low.png", np.eye(4, 6))'
    run -1 overfly compare a.png turned.png
    [[ $output == *'expected 6 x 4, but found 4 x 6'* ]]
    figures 1 '.different_pixels == 24' a.png clear.png
    figures 1 '.different_pixels == 24' a.png keyed.png
    figures 1 '.different_pixels == 4 and .max_difference == 1' a.png low.png
}

@test "depth maps are compared as floats, in either byte order" {
    py 'for name, values, order in ("a", [1, np.inf], "<"), ("big", [1, np.inf], ">"), ("b", [1.25, np.inf], "<"), ("c", [1, 9], "<"):
    Path(name + ".pfm").write_bytes(b"Pf\n2 1\n%d\n" % (-1 if order == "<" else 1) + np.array(values, order + "f4").tobytes())
save("a.png", [[1, 2]])'
    figures 0 .match a.pfm big.pfm
    figures 1 '.max_difference == 0.25' a.pfm b.pfm
    figures 0 .match a.pfm b.pfm --tolerance 0.25
    figures 1 '.different_pixels == 1 and .max_difference == null' a.pfm c.pfm --tolerance 1000
    fails_with 2 PFM compare a.pfm a.png
    head -c -1 a.pfm >short.pfm
    fails_with 2 'short.pfm|truncated' compare a.pfm short.pfm
}

@test "folders: a file in only one is a difference" {
    small_scene
    overfly render scene.json -o a/deep --passes color,depth
    cp -r a b
    figures 0 '.match and (.results | length) == 10' a b
    mv b/deep/frame_000001.png b/deep/frame_000002.png
    run -1 overfly compare a b --diff diffs
    [[ $output == *'frame_000001.png: missing from b'*'8 passed, 2 failed' ]]
    [ "$(names_in diffs/deep)" = frame_000002.png.diff.png ]
    run -1 overfly compare b a
    fails_with 2 'one of each' compare a scene.json
    fails_with 2 'nowhere' compare a nowhere
    mkdir x y
    fails_with 2 'no image' compare x y
}
