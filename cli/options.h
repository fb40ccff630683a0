/* The command line, parsed. One table of options drives parsing, suggestions and --help. */
#pragma once

#include "core/image/depth_files.h"
#include "raster/renderer.h"

typedef enum {
    COMMAND_RENDER,
    COMMAND_POSES,
    COMMAND_INFO,
    COMMAND_INIT,
    COMMAND_PREVIEW,
    COMMAND_COMPARE,
    COMMAND_TEST,
    COMMAND_SCHEMA,
    COMMAND_COUNT
} CommandId;

typedef enum { BACKEND_CPU, BACKEND_D3D11 } Backend;

typedef enum { POSES_JSONL, POSES_NERFSTUDIO, POSES_COLMAP } PoseFormat;

/* How far two images may differ and still match. */
typedef struct {
    double tolerance;  /* a pixel differs if a channel is off by more */
    double max_pixels; /* that may differ */
    bool in_percent;
    bool given;
} Allowance;

typedef struct {
    CommandId command; /* COMMAND_COUNT if none was named */
    bool help, version;
    const char **inputs;
    int input_count;

    const char *output, *from;
    const char *frames;
    int every;
    int shard, shard_count;
    bool resume, verify;
    PoseFormat pose_format;
    DepthFormat depth_format;

    const char *texture, *follow; /* these three shape a starter script */
    double seconds;
    const char **overrides; /* --set, and the options that are short for it, in order */
    int override_count;
    RenderOptions render;
    Backend backend;
    bool json, quiet;

    Allowance allowance;
    const char *diff, *golden, *junit, *report;
    bool update, gpu;

    Arena arena;
} Options;

typedef struct Option Option;
struct Option {
    const char *name;
    const char *short_name;
    const char *value_name; /* NULL for a switch */
    unsigned commands;      /* a bit for each CommandId that takes it */
    const char *help;
    bool (*read)(Options *options, const Option *option, const char *value, Error *error);
    size_t offset;   /* of the member of Options that it sets, */
    const char *key; /* or the script key that it is short for */
};

extern const Option OPTIONS[];
extern const int OPTION_COUNT;

/* The options point into `arguments`. Call options_free afterwards, whatever the result. */
bool options_parse(Options *options, int count, char **arguments, Error *error);
void options_free(Options *options);

/* Reads a run of digits at `*cursor` and moves past it. False if there is none, or it is too large for an int. */
bool take_whole_number(const char **cursor, int *number);
