/* A command line, a word to a line, through everything that reads an option's value. No command is run. */
#include "cli/arguments/options.h"
#include "cli/output/destination.h"
#include "core/script/starter.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { MOST_WORDS = 32, FRAME_COUNT = 100 };

static void read_values(const Options *options) {
    Error error = {0};
    Selection selection;
    if (accepted(selection_make(&selection, &options->frames, FRAME_COUNT, &error), &error))
        for (int i = 0; i < selection.count; i++)
            assert(selection.frames[i] < FRAME_COUNT && selection.frames[i] > (i ? selection.frames[i - 1] : -1));
    free(selection.frames);

    Destination destination;
    Path path;
    if (accepted(destination_parse(&destination, options->output, options->passes, options->depth_format, &error),
                 &error) &&
        destination.kind != TO_STREAM && destination.kind != TO_VIDEO)
        for (int pass = 0; pass < NAMED_PASS_COUNT; pass++)
            accepted(destination_path(&destination, (Pass)pass, FRAME_COUNT, &path, &error), &error);

    const overfly_source *source = &options->source;
    const StarterSpec spec = {.terrain = {(const char *[]){"dem.png"}, 1},
                              .texture = {source->textures, source->texture_count},
                              .follow = source->follow,
                              .title = source->title,
                              .seconds = source->seconds,
                              .is_map = source->map,
                              .overrides = source->overrides,
                              .override_count = source->override_count};
    char *text = starter_script(&spec, &(Advice){0}, &error);
    Script script = {0};
    if (accepted(text != NULL, &error))
        accepted(script_load(&script, &(ScriptSource){.path = "", .text = text}, &error), &error);
    script_free(&script);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *rest = text, *words[MOST_WORDS] = {"overfly"};
    int count = 1;
    while (rest && count < MOST_WORDS)
        words[count++] = strsep(&rest, "\n");
    Options options;
    Error error = {0};
    if (options_parse(&options, count, words, &error))
        read_values(&options);
    else
        assert(*error.message); /* a tier that this CPU lacks is not the input's fault */
    options_free(&options);
    free(text);
    return 0;
}
