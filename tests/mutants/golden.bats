#!/usr/bin/env bats
# Faults put into a copy of the source on purpose must fail the goldens.
load ../cli/common
load mutate

@test "the widely copied, wrong six-neighbour formula" {
    mutate core/terrain/normals.c '(e - d)' '(c - d)'
    run -1 build/overfly test scenes/checks
    [[ $output == *'FAILED  plain_steps/start: '*'pixels differ'* ]]
}

@test "the depth test reversed" {
    mutate raster/depth/canvas.lanes.h 'vf_max(q, before)' \
        'vf_select(vf_less(vf_splat(0), vf_min(q, before)), vf_min(q, before), vf_max(before, q))'
    run -1 build/overfly test scenes/checks
    [[ $output == *'FAILED  plain_'*'pixels differ'* ]]
}

@test "a wrong normal in the shader alone fails compare --gpu" {
    mutate raster/d3d11/helper/terrain.hlsl 'e_height = HEIGHT(0, 1)' 'e_height = HEIGHT(1, 0)' d3d11
    run -1 build/overfly compare --gpu scenes/checks/plain_steps.json --frames 0
    [[ $output == *'FAILED  frame_000000'*'coverage differs in 0 '* ]]
}
