/* The table of keys as JSON Schema, draft 7, which is what editors know best. */
#include "cli/commands/commands.h"
#include "cli/common/console.h"
#include "core/base/text.h"
#include "core/script/keys.h"
#include "core/script/script.h"

#include <float.h>
#include <math.h>

typedef struct {
    Json definitions;
    const KeyGroup *defined[8];
    int defined_count;
} Schema;

static void describe_value(Schema *schema, Json json, const Key *key);

static void describe_number(Json json, const Key *key) {
    json_text(json, "type", key->type == KEY_WHOLE || key->or_whole ? "integer" : "number");
    if (key->range.low > -DBL_MAX)
        json_number(json, key->range.above_low ? "exclusiveMinimum" : "minimum", key->range.low);
    if (key->range.high < DBL_MAX) json_number(json, "maximum", key->range.high);
}

static void describe_choices(Json json, const Key *key) {
    const Json choices = json_array(json, "enum");
    for (const char *const *choice = key->choices; *choice; choice++)
        if (key->type == KEY_WHOLE)
            json_number(choices, NULL, strtod(*choice, NULL));
        else
            json_text(choices, NULL, *choice);
}

/* Returns `json`, for its items. */
static Json describe_array(Json json, int fewest, int most) {
    json_text(json, "type", "array");
    json_number(json, "minItems", fewest);
    json_number(json, "maxItems", most);
    return json;
}

static void describe_default(Json json, const Key *key) {
    char colour[8];
    snprintf(colour, sizeof colour, "#%06x", key->type == KEY_COLOR ? (unsigned)(int)key->preset & 0xffffff : 0);
    if (key->required || isnan(key->preset) || key->preset == NOT_GIVEN) return;
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_WHOLE: json_number(json, "default", key->preset); break;
    case KEY_BOOLEAN: json_boolean(json, "default", key->preset != 0); break;
    case KEY_CHOICE: json_text(json, "default", key->choices[(int)key->preset]); break;
    case KEY_COLOR: json_text(json, "default", colour); break;
    default: break;
    }
}

/* What the rest of an object must be like when it has this key. */
static void describe_companions(Json json, const KeyGroup *group, const Key *key) {
    const Json ruled_out = json_object(json, "properties");
    const Json needs = key->needs ? json_array(json, "anyOf") : json;
    for (const Key *other = group->keys; other < group->keys + group->count; other++) {
        if (key_contradicts(key, other)) json_boolean(ruled_out, other->name, false);
        if (key_list_has(key->needs, other->name))
            json_text(json_array(json_object(needs, NULL), "required"), NULL, other->name);
    }
}

static void describe_object(Schema *schema, Json json, const KeyGroup *group) {
    json_text(json, "type", "object");
    json_boolean(json, "additionalProperties", false);
    const Json properties = json_object(json, "properties"), required = json_array(json, "required"),
               dependencies = json_object(json, "dependencies");
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        const Json property = json_object(properties, key->name);
        json_text(property, "description", key->help);
        describe_value(schema, property, key);
        describe_default(property, key);
        if (key->required) json_text(required, NULL, key->name);
        if (key->excludes || key->goes_with || key->needs)
            describe_companions(json_object(dependencies, key->name), group, key);
    }
}

/* A bare value for one key, or an array for several. */
static void describe_short_form(Schema *schema, Json json, const KeyGroup *group, const char *form) {
    const bool spread = strchr(form, ' ');
    const Json items = spread ? json_array(json, "items") : json;
    int count = 0;
    for (const Key *key = group->keys; key < group->keys + group->count; key++) {
        if (!key_list_has(form, key->name)) continue;
        describe_value(schema, spread ? json_object(items, NULL) : json, key);
        count++;
    }
    if (spread) describe_array(json, count, count);
}

static void describe_forms(Schema *schema, Json json, const KeyGroup *group) {
    const Json forms = group->short_form ? json_array(json, "anyOf") : json;
    describe_object(schema, group->short_form ? json_object(forms, NULL) : json, group);
    if (group->short_form) describe_short_form(schema, json_object(forms, NULL), group, group->short_form);
    if (group->list_form) describe_short_form(schema, json_object(forms, NULL), group, group->list_form);
}

static void describe_group(Schema *schema, Json json, const KeyGroup *group) {
    if (!group->title) {
        describe_forms(schema, json, group);
        return;
    }
    char reference[64];
    snprintf(reference, sizeof reference, "#/definitions/%s", group->title);
    json_text(json, "$ref", reference);
    for (int i = 0; i < schema->defined_count; i++)
        if (schema->defined[i] == group) return;
    schema->defined[schema->defined_count++] = group;
    describe_forms(schema, json_object(schema->definitions, group->title), group);
}

static void describe_value(Schema *schema, Json json, const Key *key) {
    if (key->or_boolean || key->or_whole || key->one_for_all) {
        const Json forms = json_array(json, "anyOf"), other = json_object(forms, NULL);
        if (key->or_boolean)
            json_text(other, "type", "boolean");
        else
            describe_number(other, key);
        json = json_object(forms, NULL);
    }
    if (key->choices && key->type == KEY_COLOR) {
        const Json forms = json_array(json, "anyOf");
        describe_choices(json_object(forms, NULL), key);
        json = json_object(forms, NULL);
    } else if (key->choices) {
        describe_choices(json, key);
    }
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_WHOLE: describe_number(json, key); break;
    case KEY_NUMBERS: describe_number(json_object(describe_array(json, key->count, key->count), "items"), key); break;
    case KEY_BOOLEAN: json_text(json, "type", "boolean"); break;
    case KEY_CHOICE: json_text(json, "type", "string"); break;
    case KEY_COLOR:
    case KEY_TEXT:
    case KEY_FILE:
        json_text(json, "type", "string");
        json_number(json, "minLength", 1);
        if (key->type == KEY_COLOR) json_text(json, "pattern", "^#([0-9a-fA-F]{3}){1,2}$");
        break;
    case KEY_FILES: {
        const Key file = {.type = KEY_FILE};
        const Json forms = json_array(json, "anyOf");
        describe_value(schema, json_object(forms, NULL), &file);
        describe_value(schema, json_object(describe_array(json_object(forms, NULL), 1, MAX_STEPS), "items"), &file);
        break;
    }
    case KEY_GROUP:
    case KEY_OPTION: describe_group(schema, json, key->group); break;
    case KEY_LIST:
        describe_group(schema, json_object(describe_array(json, key->count, MAX_STEPS), "items"), key->group);
        break;
    }
}

Status command_schema(const Options *options) {
    JsonDocument document;
    const Json root = json_begin(&document);
    json_text(root, "$schema", "http://json-schema.org/draft-07/schema#");
    json_text(root, "title", "Overfly script");
    json_boolean(root, "allowComments", true); /* these two are for VS Code */
    json_boolean(root, "allowTrailingCommas", true);
    Schema schema = {.definitions = json_object(root, "definitions")};
    describe_object(&schema, root, &SCRIPT_KEYS);
    Error error;
    return console_print_json(&document, JSON_INDENTED, &error) ? STATUS_DONE : console_error(&error);
}
