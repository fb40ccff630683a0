#include "cli/arguments/command_table.h"

#include <limits.h>

// clang-format off
const Command COMMANDS[COMMAND_COUNT] = {
    [COMMAND_RENDER] = {
        "render", "SCENE [-o OUT]", "render the frames of a flight",
        "  overfly render dem.tif -o view.png                 a terrain file needs no script\n"
        "  overfly render tiles/ lidar.tif -o view.png        nor do several, or a folder of them\n"
        "  overfly render dem.tif --follow hike.gpx --title \"Round Rainier\" -o hike.mp4\n"
        "  overfly render flight.json                         every frame, into frames/\n"
        "  overfly render flight.json --frames 90 -o top.png  one picture\n"
        "  overfly render flight.json --size 1920x1080 --set camera.fov_y=60\n",
        1, INT_MAX},
    [COMMAND_POSES] = {
        "poses", "SCENE", "print the camera of each frame as a line of JSON",
        "  overfly poses flight.json --every 10 > poses.jsonl\n"
        "  overfly poses flight.json --format gltf -o camera.gltf\n",
        1, INT_MAX},
    [COMMAND_INFO] = {
        "info", "SCENE [--json]", "check a script, and describe its terrain, lens and flight",
        "  overfly info flight.json\n",
        1, INT_MAX},
    [COMMAND_INIT] = {
        "init", "[TERRAIN...]", "print a starter script, for a terrain file or for generated mountains",
        "  overfly init dem.tif > flight.json\n"
        "  overfly init dem.tif --follow hike.gpx > hike.json\n",
        0, INT_MAX},
    [COMMAND_PREVIEW] = {
        "preview", "SCENE [-o FILE.png]", "draw a contact sheet beside a map of the route",
        "  overfly preview flight.json -o preview.png\n",
        1, INT_MAX},
    [COMMAND_COMPARE] = {
        "compare", "A B | --gpu SCENE", "compare two images, folders or heightmaps, or the CPU with Direct3D 11",
        "  overfly compare before.png after.png --diff diff.png\n"
        "  overfly compare 2019.tif 2024.tif --diff change.png\n"
        "  overfly compare --gpu flight.json --every 30 --report report\n",
        1, INT_MAX},
    [COMMAND_TEST] = {
        "test", "SCENE_OR_FOLDER...", "render scripts, and compare their shots with golden images",
        "  overfly test scenes --update                       make the goldens\n"
        "  overfly test scenes --junit results.xml --report report\n",
        1, INT_MAX},
    [COMMAND_SCHEMA] = {
        "schema", "", "print the JSON Schema of scripts, for editors to complete and check them",
        "  overfly schema > overfly.schema.json\n",
        0, 0},
};
// clang-format on
