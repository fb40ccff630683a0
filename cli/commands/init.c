#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"

Status command_init(const Options *options) {
    overfly_source given = options->source;
    given.path = options->input_count ? options->inputs[0] : NULL;
    Error error;
    char *text = source_starter_script(&given, &error);
    /* It prints only what works. */
    const overfly_source source = {sizeof source, .script = text, .threads = given.threads,
                                   .on_progress = given.on_progress, .progress_context = given.progress_context};
    overfly_scene *scene = text ? scene_open(NULL, &source, &error) : NULL;
    const Status status = scene ? STATUS_DONE : console_error(&error);
    if (scene) puts(text);
    overfly_close(scene);
    free(text);
    return status;
}
