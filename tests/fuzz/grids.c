/* Heights as NPY, SRTM, a table or an ESRI grid. The first byte chooses. */
#include "core/heightmap/esri_text.h"
#include "core/heightmap/readers.h"
#include "core/heightmap/text_table.h"
#include "core/os/stream.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static bool read_as(uint8_t kind, Reading *reading, Source source, const char *text, Error *error) {
    if (kind % 4 == 0) return read_npy(reading, source, error);
    if (kind % 4 == 1) return read_hgt(reading, source, error);
    if (kind % 4 == 2) return !is_text_table(text) || read_text_table(reading, source, error);
    FILE *copy = stream_open_scratch(error);
    const bool ok = !is_esri_text(text) || esri_text_tidy(reading, source.stream, copy, &(bool){false}, error);
    fclose(copy);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) return 0;
    Script script;
    Error error = {0};
    if (!script_load(&script, &(ScriptSource){.path = "", .text = "{\"terrain\": {\"heightmap\": \"a\"}}"}, &error))
        abort();
    char *text = text_of(data + 1, size - 1);
    Heightmap map = {.name = "input", .scale = 1};
    Notes notes = {0};
    const Source source = {fmemopen(text, size - 1, "r"), size - 1, "N46E008.hgt"};
    Reading reading = {&script.terrain, 1, &map, &notes, NULL, "terrain.heightmap"};
    const bool ok = read_as(data[0], &reading, source, text, &error);
    if (!strstr(error.message, "GDAL")) accepted(ok, &error); /* degrees need it, and this build has none */
    fclose(source.stream);
    free(map.samples);
    free(text);
    notes_free(&notes);
    script_free(&script);
    return 0;
}
