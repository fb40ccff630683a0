/* The one table of script keys. It drives parsing, defaults, error messages and the JSON Schema. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {              /* stored as: */
               KEY_NUMBER,  /* double */
               KEY_WHOLE,   /* int */
               KEY_BOOLEAN, /* bool */
               KEY_CHOICE,  /* an enum: the index among `choices` */
               KEY_COLOR,   /* int: 0xRRGGBB; or for one of `choices`, -1 less its index */
               KEY_TEXT,    /* const char * */
               KEY_FILE,    /* const char *, made relative to the working folder */
               KEY_FILES,   /* a PathList of the same, from one name or a list */
               KEY_NUMBERS, /* double[count] */
               KEY_GROUP,   /* the group's struct */
               KEY_OPTION,  /* a pointer to the group's struct, NULL if left out */
               KEY_LIST     /* a List of the group's structs */
} KeyType;

typedef struct {
    double low, high;
    bool above_low; /* `low` itself is out of range */
} KeyRange;

typedef struct KeyGroup KeyGroup;

typedef struct {
    const char *name;
    size_t offset;
    KeyType type;
    const char *help;
    KeyRange range;
    double preset;              /* the default of a number, a choice or a boolean */
    const char *const *choices; /* ends with NULL; also limits a KEY_WHOLE */
    int count;                  /* of KEY_NUMBERS; the least length of a KEY_LIST */
    bool one_for_all;           /* a single number may stand for all of KEY_NUMBERS */
    bool or_boolean;            /* true and false may stand for 1 and 0; of a KEY_OPTION, for {} and for none */
    bool or_whole;              /* a whole number within `range` may stand for its digits as KEY_TEXT */
    const KeyGroup *group;
    bool required;
    const char *excludes;  /* keys of the same object, space-separated, that contradict this one */
    const char *goes_with; /* if set, the only keys that do not */
    const char *needs;     /* one of these must be there too */
} Key;

struct KeyGroup {
    const Key *keys;
    int count;
    size_t size;
    const char *short_form; /* the keys that a bare value or an array fills, in order */
    const char *list_form;  /* the KEY_LIST that an array fills instead */
    const char *color_form; /* the key that a bare colour fills instead */
    const char *example;
    const char *title; /* if set, the JSON Schema defines the group once, under this name */
};

extern const KeyGroup SCRIPT_KEYS, POINT_KEYS, INTRINSICS_KEYS, APPEARANCE_CHANGE_KEYS;

/* NULL if the group has none of that name. */
const Key *key_find(const KeyGroup *group, const char *name);

/* Whether `word` is in a space-separated list, which may be NULL. */
bool key_list_has(const char *list, const char *word);

/* Whether `key` rules out another key of its group. */
bool key_contradicts(const Key *key, const Key *other);
