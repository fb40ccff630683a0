#include "cli/commands.h"

// clang-format off
const Command COMMANDS[COMMAND_COUNT] = {
    [COMMAND_RENDER] = {
        "render", "SCENE [-o OUT]", "render the frames of a flight",
        "  overfly render flight.json                         every frame, into frames/\n"
        "  overfly render flight.json --frames 90 -o top.png  one picture\n"
        "  overfly render flight.json --size 1920x1080 --set camera.fov_y=60\n",
        1, 1, command_render},
    [COMMAND_POSES] = {
        "poses", "SCENE", "print the camera of each frame as a line of JSON",
        "  overfly poses flight.json --every 10 > poses.jsonl\n",
        1, 1, command_poses},
    [COMMAND_INFO] = {
        "info", "SCENE [--json]", "check a script, and describe its terrain, lens and flight",
        "  overfly info flight.json\n",
        1, 1, command_info},
};
// clang-format on
