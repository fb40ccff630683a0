/* The program's three streams are scratch files. With no pipe there is no SIGPIPE and no deadlock. */
#include "core/os/converter.h"

#include "core/os/native.h"
#include "core/os/stream.h"

#include <errno.h>
#include <string.h>

enum { PATIENCE_SECONDS = 300, MOST_INPUT = 1 << 30 };
enum { INPUT, OUTPUT, LOG };

static bool fail_to_run(const char *program, Error *error) {
    if (errno == ETIMEDOUT) return fail_system(error, "%s did not finish in %d seconds", program, PATIENCE_SECONDS);
    return fail_system(error, "cannot run %s: %s", program, strerror(errno));
}

static bool copy_input(FILE *input, FILE *copy, const char *program, Error *error) {
    char block[1 << 14];
    for (size_t copied = 0, size; (size = fread(block, 1, sizeof block, input)) > 0; copied += size) {
        if (copied >= MOST_INPUT) return fail_input(error, "a file for %s is limited to 1 GiB", program);
        if (fwrite(block, 1, size, copy) != size) return fail_to_run(program, error);
    }
    return (!ferror(input) && fseek(copy, 0, SEEK_SET) == 0) || fail_to_run(program, error);
}

static bool read_output(FILE *from, const char *program, Bytes *output, Error *error) {
    FileFacts facts;
    if (!native_descriptor_facts(fileno(from), &facts)) return fail_to_run(program, error);
    const Bytes bytes = {memory_new((size_t)facts.size + 1, 1, error), (size_t)facts.size};
    if (!bytes.data) return false;
    if (file_read_at(from, 0, bytes.data, bytes.size)) {
        *output = bytes;
        return true;
    }
    fail_to_run(program, error);
    free(bytes.data);
    return false;
}

static bool run_on(FILE *streams[STREAM_COUNT], const char *const *arguments, FILE *input, Converted *result,
                   Error *error) {
    const char *program = arguments[0];
    if (!copy_input(input, streams[INPUT], program, error)) return false;
    if (!native_run(arguments, streams, PATIENCE_SECONDS, &result->has_failed)) return fail_to_run(program, error);
    stream_last_words(streams[LOG], result->last_words, sizeof result->last_words);
    return read_output(streams[OUTPUT], program, &result->output, error);
}

bool converter_run(const char *const *arguments, FILE *input, Converted *result, Error *error) {
    *result = (Converted){0};
    FILE *streams[STREAM_COUNT];
    int made = 0;
    while (made < STREAM_COUNT && (streams[made] = stream_open_scratch(error)))
        made++;
    const bool ok = made == STREAM_COUNT && run_on(streams, arguments, input, result, error);
    while (made > 0)
        fclose(streams[--made]);
    return ok;
}
