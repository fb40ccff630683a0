#include "cli/common/inputs.h"

#include "core/base/text.h"
#include "core/os/fonts.h"
#include "core/os/links.h"
#include "core/script/key_values.h"

#include <ctype.h>

bool inputs_add(Inputs *inputs, const char *path, Error *error) {
    return file_set_add(&inputs->files, text_equal(path, "-") ? "/dev/stdin" : path, error);
}

/* The first `length` bytes of `path`, and then `ending`, in small letters and in capitals. */
static bool add_with_ending(Inputs *inputs, const char *path, size_t length, const char *ending, Error *error) {
    Path name;
    Error too_long; /* then there is no such file */
    if (!path_format(&name, &too_long, "%.*s%s", (int)length, path, ending)) return true;
    for (int capitals = 0; capitals < 2; capitals++) {
        for (char *c = name.text + length; *c; c++)
            *c = (char)(capitals ? toupper((unsigned char)*c) : tolower((unsigned char)*c));
        if (!inputs_add(inputs, name.text, error)) return false;
    }
    return true;
}

/* A file, and those beside it that say where it lies and what it holds. */
static bool add_with_side_cars(Inputs *inputs, const char *path, Error *error) {
    static const char *const after_name[] = {".aux.xml", ".ovr", ".msk", ".hdr", "w"};
    static const char *const after_stem[] = {".wld", ".prj", ".hdr", ".aux", ".shx", ".dbf", ".cpg"};
    const char *dot = strrchr(path_name(path), '.');
    const size_t length = strlen(path), stem = dot ? (size_t)(dot - path) : length;
    bool ok = file_set_add(&inputs->files, path, error);
    for (int i = 0; ok && i < COUNT_OF(after_name); i++)
        ok = add_with_ending(inputs, path, length, after_name[i], error);
    for (int i = 0; ok && i < COUNT_OF(after_stem); i++)
        ok = add_with_ending(inputs, path, stem, after_stem[i], error);
    if (!ok || !dot || !dot[1]) return ok;
    const char world_file[] = {'.', dot[1], path[length - 1], 'w', '\0'}; /* .tif has .tfw */
    return add_with_ending(inputs, path, stem, world_file, error);
}

/* A long flight may name one file in step after step. */
typedef struct {
    Inputs *inputs;
    const char *last;
} NamedFiles;

static bool add_named_file(void *context, const char *path, Error *error) {
    NamedFiles *named = context;
    if (text_equal(path, named->last)) return true;
    named->last = path;
    return add_with_side_cars(named->inputs, path, error);
}

bool inputs_add_script(Inputs *inputs, const Script *script, Error *error) {
    Path font;
    return (script->appearance.font.count || !font_usual_path(&font) || inputs_add(inputs, font.text, error)) &&
           script_visit_files(script, add_named_file, &(NamedFiles){inputs, ""}, error);
}

bool inputs_add_scene(Inputs *inputs, const char *path, const Scene *scene, Error *error) {
    bool ok = inputs_add(inputs, path, error) && inputs_add_script(inputs, &scene->script, error);
    for (int i = 0; ok && i < scene->notes.file_count; i++)
        ok = add_with_side_cars(inputs, scene->notes.files[i], error);
    return ok;
}

const char *inputs_find(const Inputs *inputs, const char *output) {
    Path target;
    if (links_follow(output, &target) != 0) return NULL; /* nor can it be written */
    const FileSetEntry *input = file_set_find(&inputs->files, target.text);
    return input ? input->path : NULL;
}

bool inputs_check_output(const Inputs *inputs, const char *output, Error *error) {
    const char *input = inputs_find(inputs, output);
    if (!input) return true;
    if (text_equal(input, output))
        return fail_input(error, "%s is an input of this run, and would be overwritten; choose another output", output);
    return fail_input(error,
                      "%s is the same file as %s, an input of this run, which would be overwritten; choose another "
                      "output",
                      output, input);
}

void inputs_free(Inputs *inputs) {
    file_set_free(&inputs->files);
}
