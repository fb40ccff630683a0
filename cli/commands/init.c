#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"

Status command_init(const Options *options) {
    overfly_source source = options->source;
    source.paths = options->inputs; /* which are terrain, whatever they look like */
    source.path_count = options->input_count;
    Error error;
    overfly_scene *scene = scene_open(NULL, &source, &error);
    if (!scene) return console_error(&error);
    scene_tell_choices(scene_contents(scene), options->quiet);
    puts(scene_contents(scene)->starter.script);
    overfly_close(scene);
    return STATUS_DONE;
}
