#include "core/script/title.h"

#include "core/base/text.h"
#include "core/script/override.h"
#include "core/script/read_outs.h"

static cJSON *captions_of(const cJSON *script) {
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(script, "appearance"), "captions");
}

bool title_add(cJSON *script, const char *text, double seconds, Error *error) {
    if (!*text) return fail_input(error, "--title: it must not be empty");
    const int index = cJSON_GetArraySize(captions_of(script));
    char assignment[128];
    snprintf(assignment, sizeof assignment, "appearance.captions[%d]={\"place\": \"top\", \"size\": 84, \"to\": %s}",
             index, text_of_number(seconds).text);
    if (!override_apply(script, assignment, error)) return false;

    Arena arena = {0};
    const char *escaped = read_outs_escape(text, &arena, error);
    const bool ok =
        escaped && (cJSON_AddStringToObject(cJSON_GetArrayItem(captions_of(script), index), "text", escaped) ||
                    fail_system(error, "out of memory"));
    arena_free(&arena);
    return ok;
}
