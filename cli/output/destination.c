#include "cli/output/destination.h"

#include "cli/output/video.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/file.h"

/* The length of the "%d" or "%04d" that `text` starts with, or 0. */
static size_t number_field_length(const char *text) {
    if (text[0] != '%') return 0;
    const size_t digits = strspn(text + 1, "0123456789");
    return digits <= 2 && text[1 + digits] == 'd' ? digits + 2 : 0;
}

/* Splits the name around its number field, and returns how many fields it has. The name never reaches printf
 * as a format. */
static int split_pattern(Destination *destination, const char *name, size_t length) {
    int fields = 0;
    for (size_t i = 0; i < length; i++) {
        const size_t field = number_field_length(name + i);
        if (field) {
            const char *width = name + i + 1;
            destination->zero_padded = *width == '0';
            take_whole_number(&width, &destination->digits);
            fields++;
            i += field - 1;
        } else {
            Path *part = fields ? &destination->after : &destination->before;
            text_append(part->text, sizeof part->text, "%c", name[i]);
            i += name[i] == '%' && name[i + 1] == '%';
        }
    }
    return fields;
}

static bool parse_file_name(Destination *destination, const char *name, Error *error) {
    const size_t stem = (size_t)(strrchr(name, '.') - name);
    const int fields = split_pattern(destination, name, stem);
    if (fields > 1) return fail_input(error, "a pattern takes one number; write %%%% for a percent sign");
    destination->kind = fields ? TO_PATTERN : TO_ONE_FRAME;
    return fields || path_format(&destination->before, error, "%.*s", (int)stem, name);
}

static bool check_folder_name(Destination *destination, const char *name, Error *error) {
    static const char *const pictures[] = {".bmp", ".webp", ".ppm", ".avi"};
    const FileKind kind = file_kind(name);
    if (kind == FILE_FOLDER) return true;
    if (path_has_extension(name, ".pfm"))
        return fail_input(error, "for one depth map, use --passes depth -o view.png, which writes view_depth.pfm");
    if (path_has_extension(name, ".npy"))
        return fail_input(error, "for one depth map, use --passes depth --depth-format npy -o view.png, which writes "
                                 "view_depth.npy");
    if (path_has_extension(name, ".flo"))
        return fail_input(error, "for one frame's flow, use --passes flow -o view.png, which writes view_flow.flo");
    for (int i = 0; i < COUNT_OF(pictures); i++)
        if (path_has_extension(name, pictures[i]))
            return fail_input(error,
                              "Overfly does not write %s files; use .png, .jpg, .tif, .exr, .mp4, .mov, .mkv, .webm or "
                              ".gif, or end a "
                              "folder's name with /",
                              pictures[i]);
    if (split_pattern(destination, path_name(name), strlen(path_name(name))))
        return fail_input(error, "a pattern must end in .png, .jpg, .tif or .exr; end a folder's name with /");
    return true;
}

static bool parse(Destination *destination, const char *given, const bool passes[PASS_COUNT], Error *error) {
    if (strlen(given) >= sizeof(Path)) return fail_input(error, "the path is too long");
    if (text_equal(given, "-") || video_has_extension(given)) {
        destination->kind = text_equal(given, "-") ? TO_STREAM : TO_VIDEO;
        return !(passes[PASS_DEPTH] || passes[PASS_NORMAL] || passes[PASS_CLASS] || passes[PASS_FLOW]) ||
               fail_input(error, "a video or a stream holds colour only; write other passes to a folder");
    }
    static const struct {
        const char *extension;
        PictureFormat format;
    } pictures[] = {{".png", PICTURE_PNG},  {".jpg", PICTURE_JPEG},  {".jpeg", PICTURE_JPEG},
                    {".tif", PICTURE_TIFF}, {".tiff", PICTURE_TIFF}, {".exr", PICTURE_EXR}};
    for (int i = 0; i < COUNT_OF(pictures); i++) {
        const bool is_folder = pictures[i].format != PICTURE_PNG && file_kind(given) == FILE_FOLDER;
        if (!path_has_extension(given, pictures[i].extension) || is_folder) continue;
        destination->format = pictures[i].format;
        return parse_file_name(destination, given, error);
    }
    return check_folder_name(destination, given, error);
}

bool destination_parse(Destination *destination, const char *given, const bool passes[PASS_COUNT],
                       DepthFormat depth_format, Error *error) {
    *destination = (Destination){.kind = TO_FOLDER, .given = given ? given : "frames", .depth_format = depth_format};
    return parse(destination, destination->given, passes, error) || fail_within(error, "-o %s", given);
}

bool destination_path(const Destination *destination, Pass pass, int frame, Path *path, Error *error) {
    static const struct {
        const char *in_folder, *suffix, *extension;
    } names[PASS_COUNT] = {{"frame", "", "png"},
                           {"depth", "_depth", NULL},
                           {"normal", "_normal", "png"},
                           {"class", "_class", "png"},
                           {"flow", "_flow", "flo"}};
    if (destination->format == PICTURE_EXR) pass = PASS_COLOR;
    const char *extension = pass == PASS_DEPTH ? DEPTH_FORMAT_NAMES[destination->depth_format] : names[pass].extension;
    const char *given = destination->given;
    if (destination->kind == TO_FOLDER) {
        char name[32];
        snprintf(name, sizeof name, "%s_%06d.%s", names[pass].in_folder, frame, extension);
        return path_join(path, given, name, error);
    }
    char number[128] = "";
    if (destination->kind == TO_PATTERN)
        snprintf(number, sizeof number, destination->zero_padded ? "%0*d" : "%*d", destination->digits, frame);
    if (pass == PASS_COLOR || (destination->format == PICTURE_TIFF && (pass == PASS_NORMAL || pass == PASS_CLASS)))
        extension = strrchr(given, '.') + 1; /* keeps ".PNG" */
    return path_format(path, error, "%s%s%s%s.%s", destination->before.text, number, destination->after.text,
                       names[pass].suffix, extension);
}
