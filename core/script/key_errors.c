#include "core/script/key_errors.h"

#include "core/base/text.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char text[400];
} Phrase;

/* The section of the script that has a key of this name, if any. */
static const char *section_with(const char *name) {
    for (const Key *section = SCRIPT_KEYS.keys; section < SCRIPT_KEYS.keys + SCRIPT_KEYS.count; section++)
        for (int i = 0; section->group && i < section->group->count; i++)
            if (text_equal(section->group->keys[i].name, name)) return section->name;
    return NULL;
}

bool key_fail_unknown(const KeyGroup *group, const KeyPlace *place, Error *error) {
    Suggestion suggestion = {.typed = place->name};
    Phrase valid = {""};
    for (int i = 0; i < group->count; i++) {
        suggestion_offer(&suggestion, group->keys[i].name);
        text_append(valid.text, sizeof valid.text, "%s%s", i ? ", " : "", group->keys[i].name);
    }
    const char *section = section_with(place->name);
    if (suggestion.distance == 0)
        return key_fail(place, error, "unknown key; keys are lower case: did you mean \"%s\"?", suggestion.nearest);
    if (group == &APPEARANCE_CHANGE_KEYS && key_find(key_find(&SCRIPT_KEYS, "appearance")->group, place->name))
        return key_fail(place, error, "it cannot change during a flight; those that can are: %s", valid.text);
    if (section)
        return key_fail(place, error, "unknown key here; it belongs in \"%s\". The keys here are: %s", section,
                        valid.text);
    if (suggestion_is_likely(&suggestion))
        return key_fail(place, error, "unknown key; did you mean \"%s\"?", suggestion.nearest);
    return key_fail(place, error, "unknown key. The keys here are: %s", valid.text);
}

static Phrase describe_value(const cJSON *json) {
    Phrase phrase = {""};
    char *text = phrase.text;
    const size_t size = sizeof phrase.text;
    if (cJSON_IsString(json)) {
        char *end;
        strtod(json->valuestring, &end);
        const bool is_number = end != json->valuestring && !*end;
        text_append(text, size, "the text \"%.60s\"%s", json->valuestring,
                    is_number ? "; write a number without quotes" : "");
    } else if (cJSON_IsNumber(json)) {
        text_append(text, size, "the number %s", text_of_number(json->valuedouble).text);
    } else if (cJSON_IsArray(json)) {
        text_append(text, size, "a list of %d", cJSON_GetArraySize(json));
    } else {
        text_append(text, size, "%s",
                    cJSON_IsObject(json) ? "an object"
                    : cJSON_IsNull(json) ? "null"
                    : cJSON_IsTrue(json) ? "true"
                                         : "false");
    }
    return phrase;
}

static Phrase describe_choices(const Key *key) {
    Phrase phrase = {""};
    const char *quote = key->type == KEY_CHOICE ? "\"" : "";
    for (int i = 0; key->choices[i]; i++) {
        const char *joint = i == 0 ? "" : key->choices[i + 1] ? ", " : " or ";
        text_append(phrase.text, sizeof phrase.text, "%s%s%s%s", joint, quote, key->choices[i], quote);
    }
    return phrase;
}

static Phrase describe_color(const Key *key) {
    Phrase phrase = {""};
    for (int i = 0; key->choices && key->choices[i]; i++)
        text_append(phrase.text, sizeof phrase.text, "\"%s\"%s", key->choices[i], key->choices[i + 1] ? ", " : " or ");
    text_append(phrase.text, sizeof phrase.text, "a colour such as \"#ff8800\"");
    return phrase;
}

static Phrase describe_type(const Key *key) {
    Phrase phrase = {""};
    switch (key->type) {
    case KEY_NUMBER: return (Phrase){"a number"};
    case KEY_WHOLE: return (Phrase){"a whole number"};
    case KEY_BOOLEAN: return (Phrase){"true or false"};
    case KEY_CHOICE: return describe_choices(key);
    case KEY_COLOR: return describe_color(key);
    case KEY_FILE: return (Phrase){"a file name in quotes"};
    case KEY_FILES: return (Phrase){"a file name in quotes, or a list of them"};
    case KEY_NUMBERS:
        snprintf(phrase.text, sizeof phrase.text, "%sa list of %d numbers", key->one_for_all ? "a number or " : "",
                 key->count);
        return phrase;
    case KEY_LIST:
        snprintf(phrase.text, sizeof phrase.text, "a list, such as [%s]", key->group->example);
        return phrase;
    default: return (Phrase){"text in quotes"};
    }
}

bool key_fail_type(const Key *key, const cJSON *json, const KeyPlace *place, Error *error) {
    return key_fail(place, error, "expected %s, but found %s", describe_type(key).text, describe_value(json).text);
}

bool key_fail_group(const KeyGroup *group, const cJSON *json, const KeyPlace *place, Error *error) {
    return key_fail(place, error, "expected %s %s, but found %s",
                    group->short_form ? "something like" : "an object, such as", group->example,
                    describe_value(json).text);
}

bool key_fail_range(const Key *key, double value, const KeyPlace *place, Error *error) {
    return key_fail(place, error, "%s is out of range; the limits are %s%.10g %s %.10g", text_of_number(value).text,
                    key->range.above_low ? "above " : "", key->range.low, key->range.above_low ? "and up to" : "to",
                    key->range.high);
}

bool key_fail_choice(const Key *key, const char *word, const KeyPlace *place, Error *error) {
    const char *quote = key->type == KEY_CHOICE ? "\"" : "";
    return key_fail(place, error, "%s%.60s%s is not valid; use %s", quote, word, quote, describe_choices(key).text);
}

bool key_fail_need(const Key *key, const KeyPlace *place, Error *error) {
    Phrase needs = {""};
    for (const char *c = key->needs; *c; c++)
        if (*c == ' ')
            text_append(needs.text, sizeof needs.text, "\" or \"");
        else
            text_append(needs.text, sizeof needs.text, "%c", *c);
    return key_fail(place, error, "\"%s\" needs \"%s\" beside it", key->name, needs.text);
}
