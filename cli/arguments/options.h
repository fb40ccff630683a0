/* The command line, parsed. One table of options drives parsing, suggestions and --help. */
#pragma once

#include "cli/arguments/command_table.h"
#include "cli/checks/check.h"
#include "cli/common/frames.h"
#include "cli/common/selection.h"
#include "cli/output/video_format.h"
#include "core/image/depth_files.h"
#include "raster/kernels.h"

typedef enum { POSES_JSONL, POSES_NERFSTUDIO, POSES_COLMAP, POSES_GLTF } PoseFormat;

/* Only the commands take it whole. They hand each of their parts the few values that it needs. */
typedef struct {
    CommandId command; /* COMMAND_COUNT if none was named */
    bool help, version;
    const char **inputs;
    int input_count;

    const char *output, *from;
    FrameChoice frames;
    bool resume, verify;
    VideoQuality quality;
    bool has_quality; /* it was given */
    PoseFormat pose_format;
    DepthFormat depth_format;

    overfly_source source;  /* all but its path */
    const char **overrides; /* its overrides: --set, and the options that are short for it, in order */
    const char **textures;  /* its textures: each --texture */
    Tier tier;
    bool passes[PASS_COUNT];
    Backend backend;
    bool json, quiet;

    Allowance allowance;
    const char *diff, *golden, *junit, *report;
    bool update, gpu, heights;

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
