/* Runs itself as a converter, with its arguments and standard input, and prints what the child saw of them. */
#include "core/base/text.h"
#include "core/os/converter.h"
#include "core/os/process.h"
#include "core/os/system.h"

static int echo(int count, char **arguments) {
    Bytes input;
    Error error;
    if (!file_read(arguments[2], &input, &error)) return 1;
    printf("%s", (char *)input.data);
    for (int i = 3; i < count; i++)
        printf("<%s>", arguments[i]);
    fputs("last\r\nwords\r\n", stderr);
    free(input.data);
    return 0;
}

int main(int count, char **arguments) {
    Error error;
    Path own;
    if (!system_start(&count, &arguments, &error) || !program_own_path(&own)) return 1;
    if (count > 2 && text_equal(arguments[1], "child")) return echo(count, arguments);
    const char *const awkward[] = {own.text,        "child", CONVERTER_INPUT,   "",
                                   "a \"b\" \\\"c", "d\\\\", "%PATH% & \u5c71", NULL};
    Converted result;
    if (!converter_run(awkward, stdin, &result, &error)) return 1;
    printf("%s %s\n", (char *)result.output.data, result.last_words);
    free(result.output.data);
    return result.has_failed;
}
