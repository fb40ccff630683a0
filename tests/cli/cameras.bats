#!/usr/bin/env bats
# Orthographic, panoramic and distorted cameras, maps and flow.
load common

check() {
    "$PYTHON" -m camera_checks "$@"
}

@test "through every camera, each pixel's depth leads to the ground" {
    check depth_is_on_the_ground
}

@test "and to the water and a block's walls" {
    check water_and_walls_are_where_they_belong
}

@test "flow follows from depth and poses" {
    check flow_follows_from_depth_and_poses
}

@test "flow allows for the planet's curve" {
    check flow_allows_for_the_curve
}

@test "tracks and labels land on their places" {
    check tracks_and_labels_land_on_their_places
}

@test "a panorama has no seam" {
    check a_panorama_has_no_seam
}

@test "a 360 degree picture tells viewers what it is" {
    check spheres_say_so
}

@test "a map has its source's transform, heights and extent" {
    check a_map_lies_on_its_source
}

@test "a turned plan is a GeoTIFF too, and an oblique view is not" {
    check a_turned_plan_is_placed_too
}

@test "an orthographic camera frames the terrain" {
    check an_orthographic_camera_frames_the_terrain
}

@test "what poses prints draws the same frames" {
    check listed_poses_draw_the_same_frames
}

@test "the matrices agree with the pixels" {
    check matrices_agree_with_the_pixels
}

@test "each export describes the lens, or says that it cannot" {
    check exports_describe_each_lens
}

@test "a lens whose model folds back sees nothing there" {
    check a_lens_that_folds_sees_nothing_in_its_corners
}

@test "a key of another kind of camera is refused" {
    refuses '{"terrain": {}, "camera": {"view_height": 9}}' 'camera.view_height|orthographic'
    refuses '{"terrain": {}, "camera": {"projection": "equirectangular", "fov_x": 90}}' 'camera.fov_x|cylindrical'
    refuses '{"terrain": {}, "camera": {"intrinsics": {"fx": 9, "fy": 9, "cx": 0}}}' '"cy" is missing'
    refuses '{"terrain": {"generate": {"size": 9}}, "steps": [{"view_height": 9}]}' 'steps[0]|orthographic'
    refuses '{"terrain": {"generate": {"size": 9}}, "camera": {"projection": "cylindrical"}, "steps": [{"fov_y": 9}]}' \
        'steps[0]|perspective'
    small_scene
    fails_with 2 '--map is for a terrain file' render scene.json --map
    warns 'twice as wide' info scene.json --set camera.projection=equirectangular
    warns 'far from the middle' info scene.json --set 'camera.intrinsics={"fx": 500, "fy": 500, "cx": 320, "cy": 240}'
}
