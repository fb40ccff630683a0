#!/usr/bin/env bats
load common

@test "zlib and Pillow read PNGs of noise, of sky and of one pixel" {
    small_scene
    "$PYTHON" -m png_checks write_noise noise.png
    for size in 1x1 1x300 400x600; do
        for pitch in -90 -20 60; do
            view=(scene.json --size "$size" --frames 0 --texture noise.png --set appearance.style=natural
                --set "camera={\"position\": [15000, 9000, 15000], \"pitch\": $pitch}")
            overfly render "${view[@]}" -o frame.png
            overfly render "${view[@]}" -o - >frame.ppm
            "$PYTHON" -m png_checks holds_the_pixels_of frame.png frame.ppm
        done
    done
}
