/* OpenEXR, through its C core, which is loaded when a file needs it. */
#include "core/heightmap/readers.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/heightmap/band.h"
#include "core/image/exr_library_openexr.h"

typedef struct {
    ExrLibrary library;
    Reading *reading;
    Source source;
    exr_context_t context;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *channels;
    int chosen[4]; /* which of those each of the image's channels is */
    Image image;
} Exr;

static int64_t read_bytes(exr_const_context_t context, void *user_data, void *bytes, uint64_t size, uint64_t offset,
                          exr_stream_error_func_ptr_t report) {
    const Source *source = user_data;
    if (offset > source->size || fseeko(source->stream, (off_t)offset, SEEK_SET) != 0) return -1;
    return (int64_t)fread(bytes, 1, size, source->stream);
}

static int64_t size_of_source(exr_const_context_t context, void *user_data) {
    return (int64_t)((const Source *)user_data)->size;
}

static bool check(const Exr *exr, exr_result_t result, Error *error) {
    const char *name = exr->reading->map->name;
    if (result == EXR_ERR_SUCCESS) return true;
    if (result == EXR_ERR_OUT_OF_MEMORY) return fail_system(error, "out of memory");
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return fail_input(error, "cannot read %s: this OpenEXR cannot decode its compression; save it with ZIP or PIZ",
                          name);
    return fail_input(error, "cannot read %s: it is truncated or damaged (OpenEXR says: %s)", name,
                      exr->library.exr_get_default_error_message(result));
}

static int find_channel(const Exr *exr, const char *name) {
    for (int i = 0; i < exr->channels->num_channels; i++)
        if (text_equal(exr->channels->entries[i].name.str, name)) return i;
    return NOT_GIVEN;
}

static bool fail_to_choose(Exr *exr, Error *error) {
    Reading *reading = exr->reading;
    char names[500] = "";
    for (int i = 0; i < exr->channels->num_channels; i++)
        text_append(names, sizeof names, "%s%.80s", i ? ", " : "", exr->channels->entries[i].name.str);
    if (reading->band)
        return fail_key(reading, "band", error, "%s has no \"%.80s\"; it holds %s", reading->map->name, reading->band,
                        names);
    return fail_input(error, "%s holds several channels (%s); set terrain.band to one of those names",
                      reading->map->name, names);
}

static bool choose_channels(Exr *exr, Error *error) {
    const char *band = exr->reading->band;
    const int alpha = find_channel(exr, "A"), count = exr->channels->num_channels;
    const int color[3] = {find_channel(exr, "R"), find_channel(exr, "G"), find_channel(exr, "B")};
    const bool is_color = !band && min_int(color[0], min_int(color[1], color[2])) != NOT_GIVEN;
    int grey = find_channel(exr, band ? band : "Y");
    if (grey == NOT_GIVEN && band) grey = band_number(band) <= count ? band_number(band) - 1 : NOT_GIVEN;
    if (grey == NOT_GIVEN && !band && count == 1) grey = 0;
    if (grey == NOT_GIVEN && !band && count == 2 && alpha != NOT_GIVEN) grey = 1 - alpha;
    if (!is_color && grey == NOT_GIVEN) return fail_to_choose(exr, error);
    for (int i = 0; i < (is_color ? 3 : 1); i++)
        exr->chosen[exr->image.channels++] = is_color ? color[i] : grey;
    if (alpha != NOT_GIVEN && alpha != exr->chosen[0]) exr->chosen[exr->image.channels++] = alpha;
    for (int i = 0; i < count; i++)
        if (exr->channels->entries[i].x_sampling != 1 || exr->channels->entries[i].y_sampling != 1)
            return fail_input(error, "%s has subsampled colour; save it as grey or RGB", exr->reading->map->name);
    return true;
}

/* Decodes every channel into a plane of its own, and copies those that are chosen to (left, top) of the image. */
static bool take_chunk(Exr *exr, const exr_chunk_info_t *chunk, int left, int top, Error *error) {
    const Image *image = &exr->image;
    const size_t plane = grid_size(chunk->width, chunk->height);
    float *planes = memory_new(plane * (size_t)exr->channels->num_channels, sizeof *planes, error);
    if (!planes) return false;
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    bool ok = check(exr, exr->library.exr_decoding_initialize(exr->context, 0, chunk, &decoder), error);
    for (int i = 0; ok && i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        channel->decode_to_ptr = (uint8_t *)(planes + plane * (size_t)i);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_pixel_stride = channel->user_bytes_per_element = sizeof(float);
        channel->user_line_stride = chunk->width * channel->user_pixel_stride;
    }
    ok = ok && check(exr, exr->library.exr_decoding_choose_default_routines(exr->context, 0, &decoder), error) &&
         check(exr, exr->library.exr_decoding_run(exr->context, 0, &decoder), error);
    exr->library.exr_decoding_destroy(exr->context, &decoder);
    for (int y = 0; ok && y < min_int(chunk->height, image->height - top); y++)
        for (int x = 0; x < min_int(chunk->width, image->width - left); x++) {
            float *pixel =
                (float *)image->samples + grid_index(left + x, top + y, image->width) * (size_t)image->channels;
            for (int i = 0; i < image->channels; i++)
                pixel[i] = planes[plane * (size_t)exr->chosen[i] + grid_index(x, y, chunk->width)];
        }
    free(planes);
    return ok;
}

static bool take_chunks(Exr *exr, bool is_tiled, Error *error) {
    Image *image = &exr->image;
    int32_t width = image->width, height = 1;
    if (!check(exr,
               is_tiled ? exr->library.exr_get_tile_sizes(exr->context, 0, 0, 0, &width, &height)
                        : exr->library.exr_get_scanlines_per_chunk(exr->context, 0, &height),
               error))
        return false;
    for (int row = 0; row < divide_up(image->height, height); row++)
        for (int column = 0; column < divide_up(image->width, width); column++) {
            exr_chunk_info_t chunk;
            const exr_result_t result =
                is_tiled ? exr->library.exr_read_tile_chunk_info(exr->context, 0, column, row, 0, 0, &chunk)
                         : exr->library.exr_read_scanline_chunk_info(exr->context, 0, exr->window.min.y + row * height,
                                                                     &chunk);
            if (!check(exr, result, error)) return false;
            /* Only now, since a few bytes can claim any size. */
            const size_t count = grid_size(image->width, image->height) * (size_t)image->channels;
            if (!image->samples && !(image->samples = memory_new(count, sizeof(float), error))) return false;
            if (!take_chunk(exr, &chunk, column * width, row * height, error)) return false;
        }
    return true;
}

static bool decode(Exr *exr, Error *error) {
    const char *name = exr->reading->map->name;
    exr_context_initializer_t how = EXR_DEFAULT_CONTEXT_INITIALIZER;
    how.error_handler_fn = exr_ignore_message;
    how.user_data = &exr->source;
    how.read_fn = read_bytes;
    how.size_fn = size_of_source;
    exr_storage_t storage;
    if (!check(exr, exr->library.exr_start_read(&exr->context, name, &how), error) ||
        !check(exr, exr->library.exr_get_storage(exr->context, 0, &storage), error) ||
        !check(exr, exr->library.exr_get_data_window(exr->context, 0, &exr->window), error) ||
        !check(exr, exr->library.exr_get_channels(exr->context, 0, &exr->channels), error))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return fail_input(error, "%s is a deep image, with many values at each pixel; flatten it first", name);
    const double width = 1.0 + exr->window.max.x - exr->window.min.x,
                 height = 1.0 + exr->window.max.y - exr->window.min.y;
    if (!image_check_size(width, height, error)) return fail_within(error, "%s", name);
    exr->image = (Image){.width = (int)width, .height = (int)height, .type = SAMPLE_F32};
    return choose_channels(exr, error) && take_chunks(exr, storage == EXR_STORAGE_TILED, error);
}

bool read_exr(Reading *reading, Source source, Error *error) {
    Exr exr = {.reading = reading, .source = source};
    if (!exr_library_load(&exr.library, error)) {
        const Error cause = *error;
        return fail_system(error, "reading %s needs OpenEXR, which did not load (%s); " OPENEXR_REMEDY,
                           reading->map->name, cause.message);
    }
    const bool ok = decode(&exr, error) && take_image(reading, &exr.image, error);
    if (exr.context) exr.library.exr_finish(&exr.context);
    free(exr.image.samples);
    return ok;
}
