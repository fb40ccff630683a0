/* The commands' names and usage. */
#pragma once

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

typedef struct {
    const char *name, *usage, *summary, *examples;
    int fewest_inputs, most_inputs;
} Command;

extern const Command COMMANDS[COMMAND_COUNT];
