#include "core/image/exr_writer.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/image/byte_sink.h"
#include "core/image/exr_library_openexr.h"
#include "core/os/memory.h"

enum { CHUNK_ROWS = 16 }; /* as ZIP has them */

typedef struct {
    ExrLibrary library;
    const ExrSource *source;
    exr_context_t context;
    ByteSink sink;
    float *values; /* of a chunk */
} Writing;

static int64_t write_bytes(exr_const_context_t context, void *sink, const void *bytes, uint64_t size, uint64_t offset,
                           exr_stream_error_func_ptr_t report) {
    sink_put(sink, offset, bytes, size);
    return (int64_t)size;
}

static exr_result_t write_header(const Writing *job) {
    const ExrLibrary *exr = &job->library;
    const ExrSource *source = job->source;
    int part;
    exr_result_t result = exr->exr_add_part(job->context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr->exr_initialize_required_attr_simple(job->context, 0, source->width, source->height,
                                                          EXR_COMPRESSION_ZIP);
    for (int i = 0; !result && i < source->channel_count; i++)
        result = exr->exr_add_channel(job->context, 0, source->channels[i].name,
                                      source->channels[i].is_half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                      EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result) result = exr->exr_attr_set_string(job->context, 0, "comments", source->comment);
    return result ? result : exr->exr_write_header(job->context);
}

/* The file has its channels in the order of their names. */
static void point_at_values(const Writing *job, exr_coding_channel_info_t *channel) {
    const ExrSource *source = job->source;
    int index = 0;
    while (!text_equal(source->channels[index].name, channel->channel_name))
        index++;
    channel->encode_from_ptr = (const uint8_t *)(job->values + index);
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = source->channel_count * (int)sizeof(float);
    channel->user_line_stride = source->width * channel->user_pixel_stride;
}

static exr_result_t write_chunk(const Writing *job, int top) {
    const ExrLibrary *exr = &job->library;
    const ExrSource *source = job->source;
    for (int row = 0; row < min_int(CHUNK_ROWS, source->height - top); row++)
        source->fill_row(source->context, top + row,
                         job->values + grid_size(source->width * source->channel_count, row));
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr->exr_write_scanline_chunk_info(job->context, 0, top, &chunk);
    if (!result) result = exr->exr_encoding_initialize(job->context, 0, &chunk, &pipeline);
    for (int i = 0; !result && i < pipeline.channel_count; i++)
        point_at_values(job, &pipeline.channels[i]);
    if (!result) result = exr->exr_encoding_choose_default_routines(job->context, 0, &pipeline);
    if (!result) result = exr->exr_encoding_run(job->context, 0, &pipeline);
    exr->exr_encoding_destroy(job->context, &pipeline);
    return result;
}

static exr_result_t write_file(Writing *job) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = exr_ignore_message;
    setup.user_data = &job->sink;
    setup.write_fn = write_bytes;
    exr_result_t result = job->library.exr_start_write(&job->context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (result) return result;
    result = write_header(job);
    for (int top = 0; !result && top < job->source->height; top += CHUNK_ROWS)
        result = write_chunk(job, top);
    const exr_result_t finished = job->library.exr_finish(&job->context);
    return job->sink.is_out_of_memory ? EXR_ERR_OUT_OF_MEMORY : result ? result : finished;
}

bool exr_encode(const ExrSource *source, Bytes *exr, Error *error) {
    Writing job = {.source = source};
    if (!exr_library_load(&job.library, error) ||
        !(job.values = memory_new(grid_size(source->width * source->channel_count, CHUNK_ROWS), sizeof(float), error)))
        return false;
    const exr_result_t result = write_file(&job);
    free(job.values);
    *exr = job.sink.bytes;
    if (!result) return true;
    free(job.sink.bytes.data);
    return fail_system(error, "OpenEXR could not encode the frame: %s",
                       job.library.exr_get_default_error_message(result));
}
