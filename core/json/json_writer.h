/* Building JSON with cJSON, so that numbers read back exactly and a failed allocation is noticed once, at the end. */
#pragma once

#include "core/base/error.h"
#include "core/camera/matrices.h"

#include <cjson/cJSON.h>

typedef struct {
    cJSON *root;
    bool failed;
} JsonDocument;

/* An object or an array within a document. In an array, pass NULL for each key. */
typedef struct {
    JsonDocument *document;
    cJSON *item;
} Json;

/* Starts a document with an empty object. It must be ended by json_end. */
Json json_begin(JsonDocument *document);

Json json_object(Json parent, const char *key);
Json json_array(Json parent, const char *key);
void json_number(Json parent, const char *key, double value); /* null unless finite */
void json_numbers(Json parent, const char *key, const double *values, int count);
void json_vector(Json parent, const char *key, Vec3 vector);
void json_matrix(Json parent, const char *key, Matrix matrix, int size); /* its top left, row by row */
void json_text(Json parent, const char *key, const char *text);          /* null for NULL */
void json_boolean(Json parent, const char *key, bool value);

typedef enum { JSON_ONE_LINE, JSON_INDENTED } JsonLayout;

/* Releases the document, and returns its text; release that with free(). NULL on failure. */
char *json_end(JsonDocument *document, JsonLayout layout, Error *error);
