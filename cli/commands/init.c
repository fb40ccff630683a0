#include "cli/console.h"
#include "cli/scene_input.h"
#include "cli/starter.h"

Status command_init(const Options *options) {
    Scene scene = {0};
    Error error;
    char *text = starter_script(options->input_count ? options->inputs[0] : NULL, options, &error);
    const bool ok = text && scene_open_starter(&scene, text, options, &error); /* prints only what works */
    if (ok) puts(text);
    scene_free(&scene);
    free(text);
    return ok ? STATUS_DONE : console_error(&error);
}
