#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "cli/common/scene_input.h"
#include "core/script/starter.h"

Status command_init(const Options *options) {
    const overfly_source *given = &options->source;
    Error error;
    char *text = starter_script(&(StarterSpec){.terrain = options->input_count ? options->inputs[0] : NULL,
                                               .texture = given->texture,
                                               .follow = given->follow,
                                               .seconds = given->seconds,
                                               .overrides = given->overrides,
                                               .override_count = given->override_count},
                                &error);
    /* It prints only what works. */
    const overfly_source source = {sizeof source, .script = text, .threads = given->threads};
    overfly_scene *scene = text ? scene_open(NULL, &source, &error) : NULL;
    const Status status = scene ? STATUS_DONE : console_error(&error);
    if (scene) puts(text);
    overfly_close(scene);
    free(text);
    return status;
}
