#!/usr/bin/env bats
load common

@test "--help lists commands, options and examples" {
    run -0 overfly --help
    [[ $output == *render*poses*info*--frames*Examples* ]]
    run -0 overfly poses --help
    [[ $output == *--every* && $output != *--passes* ]]
}

@test "--version gives the pixel revision" {
    overfly --version | grep -E '^overfly [0-9.]+ \(pixel revision [0-9]+\)$'
}

@test "bad usage is exit 2, with the nearest valid word" {
    small_scene
    fails_with 2 'no command'
    fails_with 2 'did you mean render' rendre scene.json
    fails_with 2 'overfly render scene.json' scene.json
    fails_with 2 'did you mean --frames' render scene.json --frame 1
    fails_with 2 'not an option of poses' poses scene.json --passes depth
    fails_with 2 'needs a value' render scene.json -o
    fails_with 2 'too few' render
    fails_with 2 'unexpected argument "extra"' render scene.json extra
}

@test "bad option values are exit 2, and nothing is written" {
    small_scene
    fails_with 2 '--size|1920x1080' render scene.json --size 100
    fails_with 2 '--size|16384' render scene.json --size 16385x2
    fails_with 2 '--threads' render scene.json --threads 0
    fails_with 2 '--every' render scene.json --every -1
    fails_with 2 'baseline, avx2 or avx512' render scene.json --simd sse
    fails_with 2 '"colour"|color' render scene.json --passes colour
    fails_with 2 'image.samples|1, 4, 8 or 16' render scene.json --samples 3
    fails_with 2 'no frame 5|0 to 4' render scene.json --frames 0-5
    fails_with 2 'backwards' render scene.json --frames 3-1
    fails_with 2 '0,7,10-20' render scene.json --frames 1,,2
    fails_with 2 '.bmp' render scene.json -o view.bmp
    fails_with 2 'one number' render scene.json -o a%d_%d.png
    fails_with 2 'colour only' render scene.json -o - --passes color,depth
    [ ! -e frames ]
}
