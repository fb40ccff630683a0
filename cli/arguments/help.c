#include "cli/arguments/help.h"

#include "cli/arguments/options.h"
#include "core/base/version.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 22 };

static void print_option(const Option *option) {
    int used = printf("  %s%s%s %s", option->short_name ? option->short_name : "", option->short_name ? ", " : "",
                      option->name, option->value_name ? option->value_name : "");
    for (const char *line = option->help; *line; used = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - used, "", length, line);
        line += length + (line[length] == '\n');
    }
}

static void print_overview(void) {
    puts("Overfly renders flights over terrain, offline and on the CPU.\n\n"
         "Usage: overfly COMMAND [ARGUMENTS] [OPTIONS]\n\nCommands:");
    for (const Command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        printf("  %-9s%s\n", command->name, command->summary);
}

void help_print(CommandId id) {
    const bool general = id == COMMAND_COUNT;
    if (general)
        print_overview();
    else
        printf("Usage: overfly %s %s%s[OPTIONS]\n\nTo %s.\n", COMMANDS[id].name, COMMANDS[id].usage,
               *COMMANDS[id].usage ? " " : "", COMMANDS[id].summary);

    puts(general ? "\nOptions (`overfly COMMAND --help` lists those of one command):" : "\nOptions:");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (general ? option == OPTIONS || strcmp(option->name, option[-1].name) != 0 : option->commands >> id & 1)
            print_option(option);
    puts("\nExamples:");
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (general || i == (int)id) fputs(COMMANDS[i].examples, stdout);
    puts("\nSCENE is a JSON script, - to read one from standard input, or a terrain file.\n"
         "Exit status: 0 done, 1 images differ, 2 bad usage or input, 3 the system failed.");
}

void version_print(void) {
    printf("overfly %s (pixel revision %d)\n", OVERFLY_VERSION, PIXEL_REVISION);
}
