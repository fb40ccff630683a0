#include "core/image/strip_deflate.h"

#ifdef OVERFLY_ISAL
#include <isa-l/igzip_lib.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Equal frames must be equal files. From a cold start ISA-L's output now and then depends on where its state
 * lies in memory, so the first few bytes are stored as they are, and it starts with those as its history. */
static Bytes deflate_with_matches(FilteredStrip strip) {
    enum { HEAD = 4 };
    const uint8_t head = strip.size < HEAD ? (uint8_t)strip.size : HEAD;
    const uint8_t opening[] = {0, head, 0, (uint8_t)~head, 255}; /* of a stored block */
    struct {
        struct isal_zstream stream;
        uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
    } *work = malloc(sizeof *work);
    const size_t room = strip.size + strip.size / 4 + 4096; /* noise grows a little */
    uint8_t *deflated = work ? malloc(sizeof opening + HEAD + room) : NULL;
    if (!deflated) {
        free(work);
        return (Bytes){0};
    }
    uint8_t *bytes = (uint8_t *)strip.bytes; /* ISA-L only reads them */
    memcpy(deflated, opening, sizeof opening);
    memcpy(deflated + sizeof opening, bytes, head);
    struct isal_zstream *stream = &work->stream;
    memset(stream, 0, sizeof *stream);
    memset(work->tables, 0, ISAL_DEF_LVL2_MIN); /* the rest is a queue, written before it is read */
    isal_deflate_init(stream);
    stream->level = 2; /* as fast as level 1 on frames, and smaller */
    stream->level_buf = work->tables;
    stream->level_buf_size = sizeof work->tables;
    stream->flush = SYNC_FLUSH; /* ends on a whole byte, with more to come */
    isal_deflate_set_dict(stream, bytes, head);
    stream->next_in = bytes + head;
    stream->avail_in = (uint32_t)strip.size - head;
    stream->next_out = deflated + sizeof opening + head;
    stream->avail_out = (uint32_t)room;
    isal_deflate(stream);
    assert(stream->avail_in == 0 && stream->avail_out > 0);
    const size_t size = (size_t)(stream->next_out - deflated);
    free(work);
    return (Bytes){deflated, size};
}

/* Deflate fills each byte from its lowest bit. */
typedef struct {
    uint8_t *byte;
    uint64_t bits, bit_count; /* what that byte has so far */
} BitWriter;

enum { LONGEST_CODE = 15, MOST_BITS_AT_ONCE = 56, END_OF_BLOCK = 256 };

typedef struct {
    uint64_t bits, length;
} Code;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bits are stored lowest first");

/* Up to MOST_BITS_AT_ONCE. It stores eight bytes every time, which spares a branch. */
static inline BitWriter put(BitWriter writer, Code code) {
    const uint64_t bits = writer.bits | code.bits << writer.bit_count, count = writer.bit_count + code.length;
    memcpy(writer.byte, &bits, sizeof bits);
    return (BitWriter){writer.byte + count / 8, bits >> (count & ~7U), count % 8};
}

/* The codes of every two bytes, by those bytes as a 16-bit number. Few are ever read, and those lie close together. */
typedef struct {
    uint32_t bits[1 << 16];
    uint8_t length[1 << 16];
} PairCodes;

static void pair_codes_make(PairCodes *pairs, const struct isal_hufftables *tables) {
    uint32_t bits[256], room[256]; /* compilers make vector code of a product, but not of a shift */
    uint8_t length[256];
    for (size_t byte = 0; byte < 256; byte++) {
        bits[byte] = tables->lit_table[byte];
        length[byte] = tables->lit_table_sizes[byte];
        room[byte] = 1U << length[byte];
    }
    for (size_t second = 0; second < 256; second++) {
        for (size_t first = 0; first < 256; first++)
            pairs->bits[256 * second + first] = bits[first] + bits[second] * room[first];
        for (size_t first = 0; first < 256; first++)
            pairs->length[256 * second + first] = length[first] + length[second];
    }
}

static inline Code code_of_pair(const PairCodes *pairs, const uint8_t *bytes) {
    const size_t pair = bytes[0] | (size_t)bytes[1] << 8;
    return (Code){pairs->bits[pair], pairs->length[pair]};
}

static inline Code joined(Code first, Code second) {
    return (Code){first.bits | second.bits << first.length, first.length + second.length};
}

/* Two codes always fit in one store, and six nearly always. Inlined, it would run short of registers. */
__attribute__((noinline)) static BitWriter put_sixes(BitWriter writer, const PairCodes *pairs, const uint8_t *byte,
                                                     const uint8_t *end) {
    for (; byte < end; byte += 6) {
        const Code a = code_of_pair(pairs, byte), b = code_of_pair(pairs, byte + 2), c = code_of_pair(pairs, byte + 4);
        if (a.length + b.length + c.length <= MOST_BITS_AT_ONCE)
            writer = put(writer, joined(a, joined(b, c)));
        else
            writer = put(put(put(writer, a), b), c);
    }
    return writer;
}

static BitWriter put_bytes(BitWriter writer, const struct isal_hufftables *tables, const PairCodes *pairs,
                           FilteredStrip strip) {
    const uint8_t *end = strip.bytes + strip.size, *rest = end - strip.size % 6;
    writer = put_sixes(writer, pairs, strip.bytes, rest);
    for (const uint8_t *byte = rest; byte < end; byte++)
        writer = put(writer, (Code){tables->lit_table[*byte], tables->lit_table_sizes[*byte]});
    return writer;
}

static BitWriter begin_block(uint8_t *start, const struct isal_hufftables *tables) {
    enum { LAST_BLOCK_FLAG = 1 };
    const uint32_t whole_bytes = tables->deflate_hdr_count, extra_bits = tables->deflate_hdr_extra_bits;
    memcpy(start, tables->deflate_hdr, whole_bytes);
    start[0] &= (uint8_t)~LAST_BLOCK_FLAG;
    return (BitWriter){start + whole_bytes, tables->deflate_hdr[whole_bytes] % (1U << extra_bits), extra_bits};
}

/* An empty stored block after it is deflate's way to reach a whole byte. Returns the end. */
static uint8_t *end_block(BitWriter writer, const struct isal_hufftables *tables) {
    const Code stored_kind = {0, 3}, no_length_and_its_complement = {0xffff0000, 32};
    writer = put(writer, (Code){tables->lit_table[END_OF_BLOCK], tables->lit_table_sizes[END_OF_BLOCK]});
    writer = put(writer, stored_kind);
    writer = put(writer, (Code){0, (8 - writer.bit_count) % 8});
    return put(writer, no_length_and_its_complement).byte;
}

/* One block in which each byte has its own Huffman code. ISA-L makes the code, and gives one to bytes that the survey
 * missed too. It cannot be asked to write such a block: at every level it searches, which is most of its time. */
static Bytes deflate_without_matches(FilteredStrip strip, const StripSurvey *survey) {
    enum { CLOSING_ROOM = 32 };
    struct {
        struct isal_huff_histogram histogram;
        struct isal_hufftables tables;
        PairCodes pairs;
    } *work = malloc(sizeof *work);
    uint8_t *deflated = work ? malloc(ISAL_DEF_MAX_HDR_SIZE + strip.size * LONGEST_CODE / 8 + CLOSING_ROOM) : NULL;
    if (!deflated) {
        free(work);
        return (Bytes){0};
    }
    memset(&work->histogram, 0, sizeof work->histogram);
    /* What was not seen counts as a quarter. At nothing, its codes grow so long that ISA-L cuts them at others' cost.
     */
    for (int symbol = 0; symbol < ISAL_DEF_LIT_LEN_SYMBOLS; symbol++)
        work->histogram.lit_len_histogram[symbol] = 1 + (symbol < END_OF_BLOCK ? 4 * survey->counts[symbol] : 0);
    for (int symbol = 0; symbol < ISAL_DEF_DIST_SYMBOLS; symbol++)
        work->histogram.dist_histogram[symbol] = 1;
    isal_create_hufftables(&work->tables, &work->histogram);
    const struct isal_hufftables *tables = &work->tables;
    pair_codes_make(&work->pairs, tables);

    const BitWriter writer = put_bytes(begin_block(deflated, tables), tables, &work->pairs, strip);
    const size_t size = (size_t)(end_block(writer, tables) - deflated);
    free(work);
    return (Bytes){deflated, size};
}

Bytes strip_deflate(FilteredStrip strip) {
    const StripSurvey survey = strip_survey(strip);
    return survey.matching_pays ? deflate_with_matches(strip) : deflate_without_matches(strip, &survey);
}
#endif
