#include "core/geo/track_readers_gdal.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/os/converter.h"
#include "core/os/process.h"

static const DeviceFormat FIT = {"FIT", ".fit", "garmin_fit", .salvaging_reader = "garmin_fit,recoverymode"};
static const DeviceFormat BY_EXTENSION[] = {
    {"IGC", ".igc", "igc", .repeats_track = true},
    {"NMEA", ".nmea", .reader = "nmea"},
    {"TCX", ".tcx", .reader = "gtrnctr"}, /* where there is no libxml2 */
};

const DeviceFormat *device_format_of(const char *name, const FileStart *start) {
    enum { FIT_SIGNATURE_AT = 8 };
    if (text_starts_with(start->text + FIT_SIGNATURE_AT, ".FIT")) return &FIT; /* astronomers' FITS has its extension */
    for (int i = 0; i < COUNT_OF(BY_EXTENSION); i++)
        if (has_unpacked_extension(name, BY_EXTENSION[i].extension)) return &BY_EXTENSION[i];
    return NULL;
}

/* No name of the user's reaches the command line. The empty -p keeps it from reading a gpsbabel.ini. */
static bool run_gpsbabel(GdalFile *file, const char *program, const char *reader, Converted *gpx, Error *error) {
    const char *const arguments[] = {program,         "-p", "",    "-i", reader, "-f",
                                     CONVERTER_INPUT, "-o", "gpx", "-F", "-",    NULL};
    FILE *input = gdal_stream_open(file, file->name.text, error);
    const bool ok = input && converter_run(arguments, input, gpx, error);
    if (input) fclose(input);
    return ok;
}

static bool is_whole(const Converted *gpx) {
    return !gpx->has_failed && strstr((const char *)gpx->output.data, "</gpx>");
}

/* Some apps write a wrong checksum, and a watch that crashes writes none. */
static bool make_gpx(GdalFile *file, const char *program, const DeviceFormat *format, Converted *gpx, Error *error) {
    if (!run_gpsbabel(file, program, format->reader, gpx, error)) return false;
    if (is_whole(gpx)) return true;
    if (format->salvaging_reader) {
        free(gpx->output.data);
        *gpx = (Converted){0};
        if (!run_gpsbabel(file, program, format->salvaging_reader, gpx, error)) return false;
    }
    if (!is_whole(gpx) || !strstr((const char *)gpx->output.data, "<trkpt"))
        return fail_input(error, "gpsbabel cannot read %s as %s, so it may be cut short or damaged (%s)", file->path,
                          format->name, gpx->last_words[0] ? gpx->last_words : "it gave no reason");
    notes_add(file->notes, NOTE_WARNING, "%s is damaged, or has a wrong checksum; what gpsbabel could salvage is used",
              file->path);
    return true;
}

static bool write_target(GdalFile *file, Bytes bytes, const char *target, Error *error) {
    FILE *output = stream_open_scratch(error);
    if (output) fwrite(bytes.data, 1, bytes.size, output);
    return output && gdal_store_scratch(&file->gdal, output, target, error);
}

bool device_convert(GdalFile *file, const DeviceFormat *format, const char *target, Error *error) {
    Path program;
    if (!program_find("gpsbabel", &program))
        return fail_system(error,
                           "%s is in the %s format, which needs the program gpsbabel, and that is not on the PATH; "
                           "install it (the package gpsbabel), or export the track as GPX",
                           file->path, format->name);
    Converted gpx = {0};
    const bool ok = make_gpx(file, program.text, format, &gpx, error) && write_target(file, gpx.output, target, error);
    free(gpx.output.data);
    return ok;
}
