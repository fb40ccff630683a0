#include "cli/arguments/options.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/system.h"
#include "core/os/thread.h"
#include "core/script/starter.h"

static bool takes(CommandId command, const Option *option) {
    return option->commands >> command & 1;
}

/* An option that means different things to different commands has an entry for each. */
static const Option *find_option(CommandId command, const char *name, size_t length) {
    const Option *found = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        const char *spelling = name[1] == '-' ? option->name : option->short_name;
        if (!spelling || strlen(spelling) != length || memcmp(spelling, name, length) != 0) continue;
        if (!found || takes(command, option)) found = option;
    }
    return found;
}

static bool fail_unknown_option(CommandId command, const char *argument, size_t length, Error *error) {
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)length, argument);
    Suggestion suggestion = {.typed = typed};
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (command == COMMAND_COUNT || takes(command, option)) suggestion_offer(&suggestion, option->name);
    if (!suggestion_is_likely(&suggestion))
        return fail_input(error, "unknown option %s; --help lists the options", typed);
    return fail_input(error, "unknown option %s; did you mean %s?", typed, suggestion.nearest);
}

/* Reads the option at `*index`, as "--name value" or "--name=value", and leaves `*index` on its last word. */
static bool read_option(Options *options, int count, char **arguments, int *index, Error *error) {
    const char *argument = arguments[*index];
    const size_t length = strcspn(argument, "=");
    const Option *option = find_option(options->command, argument, length);
    if (!option) return fail_unknown_option(options->command, argument, length, error);
    if (options->command == COMMAND_COUNT && !takes(COMMAND_COUNT, option))
        return fail_input(error, "the command comes before %s, as in: overfly render scene.json", argument);
    if (!takes(options->command, option))
        return fail_input(error, "%s is not an option of %s", option->name, COMMANDS[options->command].name);

    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (value && !option->value_name) return fail_input(error, "%s takes no value", option->name);
    if (!value && option->value_name && *index + 1 < count && !text_starts_with(arguments[*index + 1], "--"))
        value = arguments[++*index];
    if (option->value_name && (!value || !*value))
        return fail_input(error, "%.*s needs a value: %s %s", (int)length, argument, option->name, option->value_name);
    return option->read(options, option, value, error) || fail_within(error, "%s %s", option->name, value);
}

static bool read_command(Options *options, const char *word, Error *error) {
    if (text_equal(word, "help")) {
        options->help = true;
        return true;
    }
    Suggestion suggestion = {.typed = word};
    for (int id = 0; id < COMMAND_COUNT; id++) {
        if (text_equal(word, COMMANDS[id].name)) {
            options->command = (CommandId)id;
            return true;
        }
        suggestion_offer(&suggestion, COMMANDS[id].name);
    }
    if (strchr(word, '.')) return fail_input(error, "a command comes first, as in: overfly render %s", word);
    if (!suggestion_is_likely(&suggestion)) return fail_input(error, "unknown command \"%s\"; --help lists them", word);
    return fail_input(error, "unknown command \"%s\"; did you mean %s? --help lists them", word, suggestion.nearest);
}

static bool takes_one_scene(const Options *options) {
    return options->command == COMMAND_COMPARE ? options->gpu : options->command != COMMAND_TEST;
}

/* A scene may be any number of terrain files, but only one script. */
static int most_inputs(const Options *options) {
    const int most = COMMANDS[options->command].most_inputs;
    const bool has_several = options->input_count > 1 && takes_one_scene(options);
    return has_several && !starter_takes_file(options->inputs[0]) ? min_int(most, 1) : most;
}

static bool check_inputs(const Options *options, Error *error) {
    if (options->help || options->version) return true;
    if (options->command == COMMAND_COUNT)
        return fail_input(error, "no command given; try `overfly render scene.json`, or `overfly --help`");
    const Command *command = &COMMANDS[options->command];
    if (options->input_count < command->fewest_inputs)
        return fail_input(error, "too few arguments; usage: overfly %s %s", command->name, command->usage);
    const int most = most_inputs(options);
    if (options->input_count > most)
        return fail_input(error, "unexpected argument \"%s\"; usage: overfly %s %s", options->inputs[most],
                          command->name, command->usage);
    return true;
}

bool options_parse(Options *options, int count, char **arguments, Error *error) {
    *options = (Options){.command = COMMAND_COUNT,
                         .frames = {.every = 1, .shard_count = 1},
                         .source = {sizeof options->source, .threads = system_core_count()},
                         .quality = QUALITY_GOOD,
                         .tier = tier_best(),
                         .passes[PASS_COLOR] = true,
                         .golden = "golden"};
    options->inputs = arena_new(&options->arena, (size_t)count, sizeof *options->inputs, error);
    options->overrides = arena_new(&options->arena, 2 * (size_t)count, sizeof *options->overrides, error);
    options->textures = arena_new(&options->arena, (size_t)count, sizeof *options->textures, error);
    options->source.overrides = options->overrides;
    options->source.textures = options->textures;
    bool ok = options->inputs && options->overrides && options->textures, options_ended = false;
    for (int i = 1; ok && i < count; i++) {
        const char *argument = arguments[i];
        if (!options_ended && text_equal(argument, "--"))
            options_ended = true;
        else if (!options_ended && argument[0] == '-' && argument[1])
            ok = read_option(options, count, arguments, &i, error);
        else if (options->command == COMMAND_COUNT)
            ok = read_command(options, argument, error);
        else
            options->inputs[options->input_count++] = argument;
    }
    if (options->input_count > 1 && takes_one_scene(options)) {
        options->source.paths = options->inputs;
        options->source.path_count = options->input_count;
    }
    return ok && check_inputs(options, error);
}

void options_free(Options *options) {
    arena_free(&options->arena);
}
