/* A list of poses, as it is and under every filter. */
#include "tests/fuzz/fuzz.h"

#define LISTED "{\"terrain\": {}, \"steps\": [{\"poses\": \"input.jsonl\"}]"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const scripts[] = {LISTED "}",
                                          LISTED ", \"camera\": {\"smoothing\": 1, \"bank\": 1, \"clearance\": 9}}"};
    write_input("input.jsonl", data, size);
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        Script script;
        Error error;
        if (!script_load(&script, &(ScriptSource){.path = "", .text = scripts[i]}, &error)) abort();
        fly(&script);
        script_free(&script);
    }
    return 0;
}
