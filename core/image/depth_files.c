#include "core/image/depth_files.h"

#include "core/base/hash.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/image/netpbm.h"
#include "core/image/npy.h"
#include "core/os/output_file.h"

#include <inttypes.h>

const char *const DEPTH_FORMAT_NAMES[DEPTH_FORMAT_COUNT] = {"pfm", "npy", "tif"};

/* The whole tag, and the samples that it goes with. */
typedef struct {
    uint64_t tag, checksum;
} Label;

static size_t row_bytes(const DepthHeader *header) {
    return (size_t)header->width * sizeof(float);
}

/* A sum over the rows as they are stored, so that it can be taken in any order. */
static uint64_t row_checksum(const DepthHeader *header, const void *row, int index_in_file) {
    return hash_add_bytes((uint64_t)index_in_file, row, row_bytes(header));
}

/* The samples end the file. */
static uint64_t file_checksum(const DepthHeader *header, Bytes file) {
    const uint8_t *samples = file.data + file.size - row_bytes(header) * (size_t)header->height;
    uint64_t sum = 0;
    for (int row = 0; row < header->height; row++)
        sum += row_checksum(header, samples + row_bytes(header) * (size_t)row, row);
    return sum;
}

/* A PFM's header has room for only a little of the tag, so the file system is asked to keep all of it. */
static bool write_pfm(const char *path, const DepthHeader *header, const float *depths, Error *error) {
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    output_print(&file, "%s", pfm_header(header->width, header->height, header->tag).text);
    Label label = {.tag = header->tag};
    for (int i = 0; i < header->height; i++) {
        const float *row = depths + grid_index(0, header->height - 1 - i, header->width); /* bottom row first */
        label.checksum += row_checksum(header, row, i);
        output_write(&file, row, row_bytes(header));
    }
    output_attach(&file, &label, sizeof label);
    return output_commit(&file, error);
}

static FileVerdict check_pfm(const char *path, Bytes file, const DepthHeader *expected) {
    /* A power cut leaves blocks of zeros, and no depth is zero. */
    if (!pfm_is_whole_grey(file) || memmem(file.data, file.size, &(float){0}, sizeof(float))) return FILE_DAMAGED;
    if (!text_starts_with((const char *)file.data, pfm_header(expected->width, expected->height, expected->tag).text))
        return FILE_OTHER;
    /* A label outlives a copy onto its file, and then speaks of other samples. */
    Label label;
    const bool labelled_otherwise = file_read_attached(path, &label, sizeof label) && label.tag != expected->tag &&
                                    label.checksum == file_checksum(expected, file);
    return labelled_otherwise ? FILE_OTHER : FILE_AS_EXPECTED;
}

static NpyHeader labelled_npy_header(const DepthHeader *header, uint64_t checksum) {
    char comment[48];
    snprintf(comment, sizeof comment, "overfly %016" PRIx64 " %016" PRIx64, header->tag, checksum);
    return npy_header(header->width, header->height, comment);
}

static bool write_npy(const char *path, const DepthHeader *header, const float *depths, Error *error) {
    const size_t count = grid_size(header->width, header->height);
    float *samples = memory_new_bulk(count, sizeof *samples, error);
    if (!samples) return false;
    for (size_t i = 0; i < count; i++)
        samples[i] = isinf(depths[i]) ? 0 : depths[i];
    const Bytes bytes = {(uint8_t *)samples, count * sizeof *samples};
    const NpyHeader start = labelled_npy_header(header, file_checksum(header, bytes));
    OutputFile file;
    const bool opened = output_open(&file, path, error);
    if (opened) {
        output_write(&file, start.bytes, sizeof start.bytes);
        output_write(&file, bytes.data, bytes.size);
    }
    free(samples);
    return opened && output_commit(&file, error);
}

static FileVerdict check_npy(Bytes file, const DepthHeader *expected) {
    enum { CHECKSUM_DIGITS = 16 };
    const NpyHeader unsummed = labelled_npy_header(expected, 0);
    if (file.size < sizeof unsummed.bytes || !npy_has_signature(file)) return FILE_DAMAGED;
    if (memcmp(file.data, unsummed.bytes, unsummed.comment_end - CHECKSUM_DIGITS) != 0) return FILE_OTHER;
    if (file.size != sizeof unsummed.bytes + row_bytes(expected) * (size_t)expected->height) return FILE_DAMAGED;
    const NpyHeader summed = labelled_npy_header(expected, file_checksum(expected, file));
    return memcmp(file.data, summed.bytes, sizeof summed.bytes) == 0 ? FILE_AS_EXPECTED : FILE_DAMAGED;
}

bool depth_write(const char *path, const DepthHeader *header, const float *depths, Error *error) {
    return (header->format == DEPTH_NPY ? write_npy : write_pfm)(path, header, depths, error);
}

FileVerdict depth_check(const char *path, Bytes file, const DepthHeader *expected) {
    return expected->format == DEPTH_NPY ? check_npy(file, expected) : check_pfm(path, file, expected);
}

bool depth_has_released_tag(Bytes file, uint64_t tag) {
    enum { LONGEST_HEADER = 48 };
    const uint64_t tags = UINT64_C(100000000000);
    char scale[LONGEST_HEADER];
    const int length = snprintf(scale, sizeof scale, "\n-1.0000000000000000%011" PRIu64 "\n", tag % tags);
    return memmem(file.data, file.size < LONGEST_HEADER ? file.size : LONGEST_HEADER, scale, (size_t)length) != NULL;
}

typedef struct {
    char signature[4];
    int32_t width, height;
} FlowStart;

static FlowStart flow_start(const DepthHeader *header) {
    return (FlowStart){{'P', 'I', 'E', 'H'}, header->width, header->height};
}

static size_t flow_bytes(const DepthHeader *header) {
    return 2 * row_bytes(header) * (size_t)header->height;
}

/* The format has no room at all for a tag, so only the file system can keep it. */
bool flow_write(const char *path, const DepthHeader *header, const float *flow, Error *error) {
    const FlowStart start = flow_start(header);
    const Label label = {header->tag, hash_add_bytes(0, flow, flow_bytes(header))};
    OutputFile file;
    if (!output_open(&file, path, error)) return false;
    output_write(&file, &start, sizeof start);
    output_write(&file, flow, flow_bytes(header));
    output_attach(&file, &label, sizeof label);
    return output_commit(&file, error);
}

FileVerdict flow_check(const char *path, Bytes file, const DepthHeader *expected) {
    const FlowStart start = flow_start(expected);
    if (file.size < sizeof start || memcmp(file.data, &start, sizeof start.signature) != 0) return FILE_DAMAGED;
    if (memcmp(file.data, &start, sizeof start) != 0) return FILE_OTHER;
    if (file.size != sizeof start + flow_bytes(expected)) return FILE_DAMAGED;
    Label label;
    if (!file_read_attached(path, &label, sizeof label)) return FILE_UNMARKED;
    if (label.checksum != hash_add_bytes(0, file.data + sizeof start, flow_bytes(expected))) return FILE_DAMAGED;
    return label.tag == expected->tag ? FILE_AS_EXPECTED : FILE_OTHER;
}

bool flow_to_image(const void *flow, int width, int height, Image *image, Error *error) {
    const size_t count = grid_size(width, height), size = 2 * sizeof(float);
    float *samples = memory_new(count, 3 * sizeof(float), error);
    for (size_t i = 0; samples && i < count; i++)
        memcpy(samples + 3 * i, (const char *)flow + i * size, size);
    *image = (Image){width, height, 3, SAMPLE_F32, samples, 0};
    return samples != NULL;
}

bool flow_has_signature(Bytes file) {
    const FlowStart start = flow_start(&(DepthHeader){0});
    return file.size >= sizeof start && memcmp(file.data, &start, sizeof start.signature) == 0;
}

bool flow_decode(Bytes file, Image *image, Error *error) {
    FlowStart start;
    memcpy(&start, file.data, sizeof start);
    const double size = 2.0 * sizeof(float) * start.width * start.height;
    if (start.width < 1 || start.height < 1 || size != (double)(file.size - sizeof start))
        return fail_input(error, "the flow is damaged or truncated");
    return flow_to_image(file.data + sizeof start, start.width, start.height, image, error);
}
