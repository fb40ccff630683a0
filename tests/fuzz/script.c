/* A script, and the flight that it describes. */
#include "core/base/text.h"
#include "core/script/read_outs.h"
#include "tests/fuzz/fuzz.h"

#define TOO_MUCH 2000 /* frames or steps: more would only make each try slow */

/* Infinite for steps that name a file, which is not ours to open. */
static double work_of(List steps, double fps) {
    double work = 0;
    for (int i = 0; i < steps.count; i++) {
        const Step *step = (const Step *)steps.items + i;
        if (step->follow || step->poses) return INFINITY;
        work += 1 + step_frames(step) + value_or(step->seconds, 0) * (fps + 16);
        if (step->repeat > 0) work += step->repeat * (1 + work_of(step->steps, fps));
    }
    return work;
}

static void check_captions(Script *script) {
    const CaptionSpec *captions = script->appearance.captions.items;
    Error error;
    for (int i = 0; i < script->appearance.captions.count; i++) {
        const char *escaped = read_outs_escape(captions[i].text, &script->arena, &error);
        assert(text_equal(read_outs_fill(escaped, &(ReadOuts){0}, &script->arena, &error), captions[i].text));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Script script;
    Error error = {0};
    if (accepted(script_load(&script, &(ScriptSource){.path = "fuzz.json", .text = text}, &error), &error)) {
        Moment moment;
        const char *time = script.appearance.sun.time;
        if (time && accepted(moment_parse(time, &moment, &error), &error)) assert(isfinite(moment.days));
        if (time) assert(!isinf(recorded_seconds(time)));
        check_captions(&script);
        if (work_of(script.steps, script.image.fps) < TOO_MUCH * min_double(script.image.fps, 1)) fly(&script);
    }
    script_free(&script);
    free(text);
    return 0;
}
