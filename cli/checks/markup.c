#include "cli/checks/markup.h"

#include "core/base/text.h"

void markup_text(OutputFile *file, const char *text) {
    while (*text) {
        const char *start = text;
        const int letter = text_take_letter(&text);
        const bool forbidden =
            letter < ' ' ? !strchr("\t\n\r", letter) : letter >= REPLACEMENT_LETTER && letter <= 0xffff;
        if (forbidden)
            output_print(file, "&#%d;", REPLACEMENT_LETTER);
        else if (letter < ' ' || (letter < 0x80 && strchr("<>&\"'", letter)))
            output_print(file, "&#%d;", letter);
        else
            output_write(file, start, (size_t)(text - start));
    }
}

void markup_base64(OutputFile *file, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        output_write(file, group, sizeof group);
    }
}
