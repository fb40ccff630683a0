/* Picture files: decoding, writing PNG, and what lies around the pixels. */
#include "core/image/image.h"
#include "core/image/jpeg_segments.h"
#include "core/image/orientation.h"
#include "core/image/png_writer.h"
#include "core/image/stb_encoder.h"
#include "core/image/strip_survey.h"
#include "tests/unit/support.h"

/* 8 x 8 pixels of grey 128: one block, whose two Huffman tables each have one code of one bit, for zero. Its Exif
 * block says to turn it right, and ends as a thumbnail would. */
#define EIGHT_ONES "\1\1\1\1\1\1\1\1"
#define ONE_CODE "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
// clang-format off
static const char GREY_JPEG[] = "\xff\xd8"
    "\xff\xe1\0\x20" "Exif\0\0" "MM\0*\0\0\0\x08" "\0\1" "\x01\x12\0\3\0\0\0\1\0\6\0\0" "\xff\xd9"
    "\xff\xdb\0\x43\0" EIGHT_ONES EIGHT_ONES EIGHT_ONES EIGHT_ONES EIGHT_ONES EIGHT_ONES EIGHT_ONES EIGHT_ONES
    "\xff\xc0\0\x0b\x08\0\x08\0\x08\1\1\x11\0"
    "\xff\xc4\0\x14\x00" ONE_CODE
    "\xff\xc4\0\x14\x10" ONE_CODE
    "\xff\xda\0\x08\1\1\0\0\x3f\0" "\x3f"
    "\xff\xd9";
// clang-format on
enum { GREY_JPEG_SIZE = sizeof GREY_JPEG - 1 };

/* In memory of just that size, so that a sanitizer sees any read past it. Release it with free(). */
static Bytes copy_of(const void *bytes, size_t size) {
    uint8_t *data = calloc(size + 1, 1);
    assert_non_null(data);
    return (Bytes){memcpy(data, bytes, size), size};
}

static void assert_refused(Bytes file, const char *reason) {
    Image image;
    Error error;
    assert_false(image_decode(file, &image, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_non_null(strstr(error.message, reason));
}

/* What PNG's filter leaves of a picture: each byte's difference from the pixel on its left. */
typedef enum {
    GROUND,
    PURE_NOISE,
    SKEWED,
    RARE_BURSTS,
    FLAT,
    GREY,
    EQUAL_ROWS,
    THIRD_SKY,
    HALF_DITHER,
    GRAIN_COUNT
} Grain;

static uint8_t difference(Grain grain, uint64_t *random, size_t place) {
    const uint8_t any = (uint8_t)random_between(random, 0, 256);
    if (grain == FLAT) return 0;
    if (grain == PURE_NOISE) return any;
    if (grain == RARE_BURSTS && place % 50000 >= 49980) return any; /* runs of the longest codes */
    if (grain == SKEWED) /* each pair of values is half as common as the last, which gives the deepest code */
        return (uint8_t)(8 * __builtin_ctz((unsigned)random_between(random, 1, 1 << 24)) + any % 2);
    return any % 16;
}

/* Release it with free(). */
static uint8_t *pixels_of(Grain grain, int width, int height) {
    const size_t row_size = 3 * (size_t)width;
    uint8_t *rgb = malloc(3 * grid_size(width, height));
    assert_non_null(rgb);
    uint64_t random = 5;
    for (size_t i = 0; i < 3 * grid_size(width, height); i++) {
        rgb[i] = (uint8_t)((i % row_size < 3 ? 0 : rgb[i - 3]) + difference(grain, &random, i));
        if (grain == GREY && i % 3 > 0) rgb[i] = rgb[i - 1];
        if (grain == EQUAL_ROWS && i >= row_size) rgb[i] = rgb[i - row_size];
        if (grain == THIRD_SKY && i % row_size < row_size / 3) rgb[i] = 200;
        if (grain == HALF_DITHER && i % row_size < row_size / 2) rgb[i] = (uint8_t)(200 + i / 3 % 2);
    }
    return rgb;
}

static Bytes encoded(const PngSource *source) {
    Bytes png;
    Error error;
    assert_ok(png_encode(source, &png, &error), &error);
    return png;
}

static void assert_reads_back_from_any_threads(Grain grain, int width, int height) {
    uint8_t *rgb = pixels_of(grain, width, height);
    const Bytes alone = encoded(&(PngSource){.rgb = rgb, .width = width, .height = height});
    const Bytes shared = encoded(&(PngSource){.rgb = rgb, .width = width, .height = height, .threads = 2});
    assert_int_equal(shared.size, alone.size);
    assert_memory_equal(shared.data, alone.data, alone.size);

    Image image;
    Error error;
    assert_ok(image_decode(shared, &image, &error), &error);
    assert_true(image.width == width && image.height == height && image.channels == 3 && image.type == SAMPLE_U8);
    assert_memory_equal(image.samples, rgb, 3 * grid_size(width, height));
    free(image.samples);
    free(shared.data);
    free(alone.data);
    free(rgb);
}

static void a_png_reads_back_and_has_the_same_bytes_on_any_threads(void **state) {
    for (Grain grain = 0; grain < GRAIN_COUNT; grain++) {
        assert_reads_back_from_any_threads(grain, 1, 1);
        assert_reads_back_from_any_threads(grain, 1, 9000);
        assert_reads_back_from_any_threads(grain, 301, 1400); /* two strips */
    }
    for (int rows = 100; rows < 106; rows++) /* codes are written six at a time */
        assert_reads_back_from_any_threads(GROUND, 120, rows);
    assert_reads_back_from_any_threads(GROUND, 420001, 2);                        /* a row is over a strip's size */
    if (STB_ENCODES_STRIPS) assert_reads_back_from_any_threads(FLAT, 420001, 33); /* two batches of strips */
}

static bool matching_pays(Grain grain) {
    enum { WIDTH = 500, HEIGHT = 100, ROW_SIZE = 3 * WIDTH };
    uint8_t *bytes = pixels_of(grain, WIDTH, HEIGHT);
    for (size_t i = (size_t)ROW_SIZE * HEIGHT - 1; i > 0; i--)
        if (i % ROW_SIZE >= 3) bytes[i] = (uint8_t)(bytes[i] - bytes[i - 3]);
    const StripSurvey survey = strip_survey((FilteredStrip){bytes, (size_t)ROW_SIZE * HEIGHT, ROW_SIZE});
    free(bytes);
    return survey.matching_pays;
}

static void only_noise_is_deflated_without_matches(void **state) {
    assert_false(matching_pays(GROUND) || matching_pays(PURE_NOISE));
    assert_false(matching_pays(SKEWED) || matching_pays(RARE_BURSTS));
    assert_false(matching_pays(HALF_DITHER));
    assert_true(matching_pays(FLAT) && matching_pays(GREY));
    assert_true(matching_pays(EQUAL_ROWS) && matching_pays(THIRD_SKY));
}

static void noise_takes_little_more_than_its_entropy(void **state) {
    if (!STB_ENCODES_STRIPS) return; /* stb's own deflate has one code for every picture */
    uint8_t *rgb = pixels_of(GROUND, 300, 300);
    const Bytes png = encoded(&(PngSource){.rgb = rgb, .width = 300, .height = 300});
    const size_t four_bits_a_byte = 3 * grid_size(300, 300) / 2;
    assert_in_range(png.size, four_bits_a_byte, four_bits_a_byte * 103 / 100);
    free(png.data);
    free(rgb);
}

static Bytes png_with_texts(void) {
    static const PngText texts[] = {{"Title page", "other"}, {"Title", "Rainier"}, {"Empty", ""}};
    return encoded(&(PngSource){(const uint8_t[]){1, 2, 3, 4, 5, 6}, 2, 1, texts, COUNT_OF(texts), .threads = 1});
}

static void chunks_and_texts_are_found_by_name(void **state) {
    const Bytes png = png_with_texts();
    PngChunk chunk;
    assert_true(png_find_chunk(png, "IHDR", &chunk));
    assert_int_equal(chunk.size, PNG_HEADER_CONTENT);
    assert_memory_equal(chunk.content, "\0\0\0\2\0\0\0\1\x08\2\0\0\0", PNG_HEADER_CONTENT);
    assert_true(png_find_chunk(png, "IEND", &chunk));
    assert_memory_equal(chunk.start, "\0\0\0\0IEND\xae\x42\x60\x82", PNG_CHUNK_OVERHEAD);
    assert_false(png_find_chunk(png, "eXIf", &chunk));

    char text[16];
    assert_true(png_find_text(png, "Title", text, sizeof text));
    assert_string_equal(text, "Rainier");
    assert_true(png_find_text(png, "Title", text, 5));
    assert_string_equal(text, "Rain");
    assert_true(png_find_text(png, "Empty", text, sizeof text));
    assert_string_equal(text, "");
    assert_false(png_find_text(png, "Tit", text, sizeof text));
    free(png.data);
}

static void a_png_that_is_cut_or_changed_anywhere_is_refused(void **state) {
    const Bytes png = png_with_texts();
    for (size_t at = PNG_SIGNATURE_SIZE; at < png.size; at++) {
        const Bytes cut = copy_of(png.data, at), changed = copy_of(png.data, png.size);
        assert_refused(cut, "the PNG is truncated");
        changed.data[at] ^= 1;
        assert_refused(changed, "the PNG is");
        free(cut.data);
        free(changed.data);
    }
    free(png.data);
}

static void a_jpeg_may_have_bytes_after_its_end(void **state) {
    static const char trailer[] = "\xff\xd8\xff\xe1\xff\xff a second picture, or a video";
    uint8_t bytes[GREY_JPEG_SIZE + sizeof trailer];
    memcpy(bytes, GREY_JPEG, GREY_JPEG_SIZE);
    memcpy(bytes + GREY_JPEG_SIZE, trailer, sizeof trailer);
    for (size_t size = GREY_JPEG_SIZE; size <= sizeof bytes; size++) {
        Image image;
        Error error;
        assert_ok(image_decode((Bytes){bytes, size}, &image, &error), &error);
        assert_true(image.width == 8 && image.height == 8 && image.channels == 1);
        assert_near(image_sample(&image, 63, 0), 128, 0);
        free(image.samples);
    }
}

/* The message is ours, so this holds whatever stb would make of the file. */
static void a_jpeg_that_is_cut_anywhere_is_refused(void **state) {
    for (size_t size = 4; size < GREY_JPEG_SIZE; size++) {
        const Bytes cut = copy_of(GREY_JPEG, size);
        assert_refused(cut, "the JPEG is truncated");
        free(cut.data);
    }
}

static void other_bytes_are_no_image(void **state) {
    assert_refused((Bytes){(uint8_t[]){0}, 0}, "empty");
    assert_refused((Bytes){(uint8_t[]){"GIF89a"}, 6}, "not a PNG");
}

static void an_exif_block_gives_its_orientation_or_none(void **state) {
    const Bytes jpeg = copy_of(GREY_JPEG, GREY_JPEG_SIZE);
    assert_int_equal(orientation_tag_of_image(jpeg), 6);
    Bytes exif;
    assert_true(jpeg_find_exif(jpeg, &exif));
    memset(exif.data + 8, 0xff, 4); /* 65,535 entries, and the first is another tag */
    assert_int_equal(orientation_tag_of_image(jpeg), 0);
    memset(exif.data + 4, 0xff, 4); /* a directory far past the end */
    assert_int_equal(orientation_tag_of_image(jpeg), 0);
    free(jpeg.data);
}

static void each_orientation_turns_the_pixels_as_exif_defines(void **state) {
    static const char *const shown[] = {"abcdef", "abcdef", "cbafed", "fedcba", "defabc",
                                        "adbecf", "daebfc", "fcebda", "cfbead", "abcdef"}; /* of abc over def */
    for (int tag = 0; tag < COUNT_OF(shown); tag++) {
        uint8_t *rgba = copy_of("aaaabbbbccccddddeeeeffff", 24).data;
        int width = 3, height = 2;
        Error error;
        assert_ok(orientation_apply(orientation_from_tag(tag), &rgba, &width, &height, &error), &error);
        assert_int_equal(width, tag >= 5 && tag <= 8 ? 2 : 3);
        assert_int_equal(width * height, 6);
        for (int i = 0; i < 24; i++)
            assert_int_equal(rgba[i], shown[tag][i / 4]);
        free(rgba);
    }
}

int run_image_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_reads_back_and_has_the_same_bytes_on_any_threads),
        cmocka_unit_test(only_noise_is_deflated_without_matches),
        cmocka_unit_test(noise_takes_little_more_than_its_entropy),
        cmocka_unit_test(chunks_and_texts_are_found_by_name),
        cmocka_unit_test(a_png_that_is_cut_or_changed_anywhere_is_refused),
        cmocka_unit_test(a_jpeg_may_have_bytes_after_its_end),
        cmocka_unit_test(a_jpeg_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(other_bytes_are_no_image),
        cmocka_unit_test(an_exif_block_gives_its_orientation_or_none),
        cmocka_unit_test(each_orientation_turns_the_pixels_as_exif_defines),
    };
    return cmocka_run_group_tests_name("image", tests, NULL, NULL);
}
