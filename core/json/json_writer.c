#include "core/json/json_writer.h"

#include "core/base/text.h"

static Json add(Json parent, const char *key, cJSON *item) {
    const bool added = key ? cJSON_AddItemToObjectCS(parent.item, key, item) : cJSON_AddItemToArray(parent.item, item);
    if (added) return (Json){parent.document, item};
    cJSON_Delete(item);
    parent.document->failed = true;
    return (Json){parent.document, NULL};
}

Json json_begin(JsonDocument *document) {
    *document = (JsonDocument){.root = cJSON_CreateObject()};
    return (Json){document, document->root};
}

Json json_object(Json parent, const char *key) {
    return add(parent, key, cJSON_CreateObject());
}

Json json_array(Json parent, const char *key) {
    return add(parent, key, cJSON_CreateArray());
}

void json_number(Json parent, const char *key, double value) {
    add(parent, key, isfinite(value) ? cJSON_CreateRaw(text_of_number(value).text) : cJSON_CreateNull());
}

void json_numbers(Json parent, const char *key, const double *values, int count) {
    const Json array = json_array(parent, key);
    for (int i = 0; i < count; i++)
        json_number(array, NULL, values[i]);
}

void json_vector(Json parent, const char *key, Vec3 vector) {
    json_numbers(parent, key, (double[]){vector.x, vector.y, vector.z}, 3);
}

void json_matrix(Json parent, const char *key, Matrix matrix, int size) {
    const Json rows = json_array(parent, key);
    for (int row = 0; row < size; row++)
        json_numbers(rows, NULL, matrix.m[row], size);
}

void json_text(Json parent, const char *key, const char *text) {
    add(parent, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_boolean(Json parent, const char *key, bool value) {
    add(parent, key, cJSON_CreateBool(value));
}

char *json_end(JsonDocument *document, JsonLayout layout, Error *error) {
    char *text = document->failed ? NULL : cJSON_PrintBuffered(document->root, 2048, layout == JSON_INDENTED);
    cJSON_Delete(document->root);
    if (!text) error_set(error, ERROR_SYSTEM, "out of memory");
    return text;
}
