#include "notation/decode.h"

#include "base/utf8.h"
#include "notation/foreign.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 15, TWO_CHARACTERS = 8, BYTE_ORDER_MARK = 0xFEFF };

// Bytes are read as UTF-8 where they can be, so files of different encodings may be joined.
typedef enum { UNITS_UNKNOWN, UNITS_BYTES, UNITS_LITTLE_ENDIAN, UNITS_BIG_ENDIAN } Units;

struct Decoder {
    const Source *raw;
    Units units;
    unsigned char bytes[CHUNK_SIZE];
    size_t count; // of bytes not yet decoded
    size_t bytes_read;
    bool ended;
    bool after_return;
    bool in_code_page;     // the last character was not UTF-8
    int64_t cyrillic_lead; // evidence for Windows-1251, less that for Windows-1252
    Text decoded;
    size_t sent; // of the decoded text
};

// Both code pages from 0x80 up to where they follow Unicode's order.
static const uint16_t western[32] = {
    0x20AC, ' ',    0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, ' ',    0x017D, ' ',    ' ',    0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, ' ',    0x017E, 0x0178};
static const uint16_t cyrillic[64] = {
    0x0402, 0x0403, 0x201A, 0x0453, 0x201E, 0x2026, 0x2020, 0x2021, 0x20AC, 0x2030, 0x0409,
    0x2039, 0x040A, 0x040C, 0x040B, 0x040F, 0x0452, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, ' ',    0x2122, 0x0459, 0x203A, 0x045A, 0x045C, 0x045B, 0x045F, 0x00A0,
    0x040E, 0x045E, 0x0408, 0x00A4, 0x0490, 0x00A6, 0x00A7, 0x0401, 0x00A9, 0x0404, 0x00AB,
    0x00AC, 0x00AD, 0x00AE, 0x0407, 0x00B0, 0x00B1, 0x0406, 0x0456, 0x0491, 0x00B5, 0x00B6,
    0x00B7, 0x0451, 0x2116, 0x0454, 0x00BB, 0x0458, 0x0405, 0x0455, 0x0457};

static uint32_t from_code_page(const Decoder *decoder, unsigned char byte) {
    if (decoder->cyrillic_lead > 0)
        return byte < 0xC0 ? cyrillic[byte - 0x80] : byte + (0x0410U - 0xC0);
    return byte < 0xA0 ? western[byte - 0x80] : byte;
}

// Text is mostly ASCII, so UTF-16 without a mark has a zero in every other byte.
static Units guess_units(const unsigned char *bytes, size_t count) {
    if (count >= 2 && bytes[0] == 0xFF && bytes[1] == 0xFE)
        return UNITS_LITTLE_ENDIAN;
    if (count >= 2 && bytes[0] == 0xFE && bytes[1] == 0xFF)
        return UNITS_BIG_ENDIAN;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < count; i++)
        zeros[i % 2] += !bytes[i];
    if (zeros[1] > count / 16 + 2 * zeros[0])
        return UNITS_LITTLE_ENDIAN;
    return zeros[0] > count / 16 + 2 * zeros[1] ? UNITS_BIG_ENDIAN : UNITS_BYTES;
}

// A Russian word is high bytes throughout; a Western one has them among ASCII letters.
static void weigh_code_pages(Decoder *decoder) {
    const unsigned char *bytes = decoder->bytes;
    for (size_t i = 1; i < decoder->count; i++) {
        unsigned char high = bytes[i] > bytes[i - 1] ? bytes[i] : bytes[i - 1];
        if (high < 0xC0)
            continue;
        unsigned char low = (unsigned char)(bytes[i] + bytes[i - 1] - high);
        if (low >= 0xC0)
            decoder->cyrillic_lead++;
        else if ((low | 0x20) >= 'a' && (low | 0x20) <= 'z')
            decoder->cyrillic_lead--;
    }
}

static uint32_t unit_at(const Decoder *decoder, size_t at) {
    bool big = decoder->units == UNITS_BIG_ENDIAN;
    return (uint32_t)decoder->bytes[at + !big] << 8 | decoder->bytes[at + big];
}

// These return how many bytes the character took.
static size_t take_utf16(const Decoder *decoder, size_t at, uint32_t *character) {
    size_t left = decoder->count - at;
    uint32_t first = left >= 2 ? unit_at(decoder, at) : UTF8_REPLACEMENT;
    uint32_t second = left >= 4 ? unit_at(decoder, at + 2) : 0;
    if (first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10) {
        *character = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    *character = first >> 11 == 0xD800 >> 11 ? UTF8_REPLACEMENT : first;
    return left >= 2 ? 2 : 1;
}

static size_t take_utf8(const Decoder *decoder, size_t at, uint32_t *character) {
    return utf8_decode((const char *)decoder->bytes + at, decoder->count - at, character);
}

// Two letters of a code page can look like UTF-8, as the first two of "Пётр" do, so their
// neighbours must agree.
static size_t take_bytes(Decoder *decoder, size_t at, uint32_t *character) {
    uint32_t next = 0;
    size_t length = take_utf8(decoder, at, character);
    bool neighbours_agree = !decoder->in_code_page && (at + length == decoder->count ||
                                                       take_utf8(decoder, at + length, &next));
    decoder->in_code_page = length != 1 && (!length || !neighbours_agree);
    if (!decoder->in_code_page)
        return length;
    *character = from_code_page(decoder, decoder->bytes[at]);
    return 1;
}

static void add_character(Decoder *decoder, uint32_t character) {
    bool second_half = character == '\n' && decoder->after_return;
    decoder->after_return = character == '\r';
    if (second_half || character == BYTE_ORDER_MARK)
        return;
    if (character == '\r' || character == '\n' || character == 0x85 ||
        character >> 1 == 0x2028 >> 1)
        character = '\n';
    else if ((character < ' ' && character != '\t') || (character >= 0x7F && character < 0xA0))
        character = ' ';
    utf8_add(&decoder->decoded, character);
}

static size_t copy_ascii(Decoder *decoder, size_t at, size_t end) {
    size_t start = at;
    while (at < end && decoder->bytes[at] >= ' ' && decoder->bytes[at] < 0x7F)
        at++;
    text_add_bytes(&decoder->decoded, decoder->bytes + start, at - start);
    decoder->after_return &= at == start;
    decoder->in_code_page &= at == start;
    return at;
}

// Chunks are always full, so that the guesses do not depend on how the bytes arrive.
static bool fill(Decoder *decoder, Error *error) {
    while (!decoder->ended && decoder->count < CHUNK_SIZE) {
        size_t count = 0;
        if (!decoder->raw->read(decoder->raw->context, decoder->bytes + decoder->count,
                                CHUNK_SIZE - decoder->count, &count, error))
            return false;
        decoder->count += count;
        decoder->ended = count == 0;
    }
    return true;
}

static bool decode_chunk(Decoder *decoder, Error *error) {
    if (!fill(decoder, error))
        return false;
    if (decoder->units == UNITS_UNKNOWN) {
        Span start = {(const char *)decoder->bytes, decoder->count};
        if (!foreign_check(start, decoder->raw->name, error))
            return false;
        decoder->units = guess_units(decoder->bytes, decoder->count);
    }
    bool bytewise = decoder->units == UNITS_BYTES;
    if (bytewise)
        weigh_code_pages(decoder);
    text_truncate(&decoder->decoded, decoder->sent = 0);
    size_t end = decoder->count - (decoder->ended ? 0 : TWO_CHARACTERS);
    size_t at = 0;
    while (at < end && (!bytewise || (at = copy_ascii(decoder, at, end)) < end)) {
        uint32_t character = 0;
        at += bytewise ? take_bytes(decoder, at, &character) : take_utf16(decoder, at, &character);
        add_character(decoder, character);
    }
    decoder->count -= at;
    decoder->bytes_read += at;
    memmove(decoder->bytes, decoder->bytes + at, decoder->count);
    return text_check(&decoder->decoded, error);
}

static bool read_decoded(void *context, void *bytes, size_t capacity, size_t *count, Error *error) {
    Decoder *decoder = context;
    while (decoder->sent == decoder->decoded.length && (!decoder->ended || decoder->count))
        if (!decode_chunk(decoder, error))
            return false;
    size_t left = decoder->decoded.length - decoder->sent;
    *count = left < capacity ? left : capacity;
    memcpy(bytes, text_string(&decoder->decoded) + decoder->sent, *count);
    decoder->sent += *count;
    return true;
}

Decoder *decoder_create(const Source *raw, Error *error) {
    Decoder *decoder = calloc(1, sizeof *decoder);
    if (decoder)
        decoder->raw = raw;
    else
        error_out_of_memory(error);
    return decoder;
}

void decoder_destroy(Decoder *decoder) {
    if (decoder)
        text_free(&decoder->decoded);
    free(decoder);
}

Source decoder_source(Decoder *decoder) {
    return (Source){read_decoded, decoder, decoder->raw->name, decoder->raw->size};
}

size_t decoder_bytes_read(const Decoder *decoder) {
    size_t unsent = decoder->decoded.length - decoder->sent;
    return decoder->bytes_read > unsent ? decoder->bytes_read - unsent : 0;
}

// Passes over up to `*depth` of an email's '>', and leaves there how many it found.
static char *skip_quote_marks(char *line, size_t *depth) {
    size_t found = 0;
    for (; found < *depth && *line == '>'; found++)
        line += 1 + (line[1] == ' ');
    *depth = found;
    return line;
}

static size_t line_length(const char *line) {
    size_t length = strcspn(line, "\n");
    return length + (line[length] == '\n');
}

// Only the marks that every line has are an email's: in a chart, further ones start notes.
static void drop_quote_marks(Text *text, size_t start) {
    size_t shared = SIZE_MAX;
    for (char *line = text->data + start; shared && *line; line += line_length(line)) {
        size_t depth = shared;
        const char *rest = skip_quote_marks(line, &depth);
        if (!strchr("\n", rest[strspn(rest, " \t")]))
            shared = depth;
    }
    if (!shared)
        return;
    char *kept = text->data + start;
    for (char *line = kept; *line;) {
        line = skip_quote_marks(line, &(size_t){shared});
        size_t length = line_length(line);
        memmove(kept, line, length);
        kept += length;
        line += length;
    }
    text_truncate(text, (size_t)(kept - text->data));
}

bool decode_all(const Source *raw, size_t limit, Text *out, Error *error) {
    Decoder *decoder = decoder_create(raw, error);
    if (!decoder)
        return false;
    Source decoded = decoder_source(decoder);
    size_t start = out->length;
    bool ok = source_read_all(&decoded, limit, out, error);
    decoder_destroy(decoder);
    if (ok)
        drop_quote_marks(out, start);
    return ok;
}

bool decode_all_plain(const Source *raw, size_t limit, Text *out, Error *error) {
    Text decoded = {0};
    bool ok = decode_all(raw, limit, &decoded, error);
    if (ok)
        text_add_plain(out, decoded.data, decoded.length);
    text_free(&decoded);
    return ok && text_check(out, error);
}

uint32_t character_plain(uint32_t character) {
    static const struct {
        uint16_t first;
        uint16_t last;
        unsigned char plain;
    } kinds[] = {
        {0x00A0, 0x00A0, ' '}, {0x00AD, 0x00AD, '-'}, {0x00D7, 0x00D7, 'x'}, {0x0410, 0x0410, 'A'},
        {0x0412, 0x0412, 'B'}, {0x0415, 0x0415, 'E'}, {0x041A, 0x041A, 'K'}, {0x0421, 0x0421, 'C'},
        {0x0425, 0x0425, 'X'}, {0x0430, 0x0430, 'a'}, {0x0435, 0x0435, 'e'}, {0x0441, 0x0441, 'c'},
        {0x0445, 0x0445, 'x'}, {0x2000, 0x200F, ' '}, {0x2010, 0x2015, '-'}, {0x2018, 0x201B, '\''},
        {0x201C, 0x201F, '"'}, {0x202F, 0x202F, ' '}, {0x2060, 0x2060, ' '}, {0x2212, 0x2212, '-'},
        {0x3000, 0x3000, ' '}, {0xFEFF, 0xFEFF, ' '}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds && kinds[i].first <= character; i++)
        if (character <= kinds[i].last)
            return kinds[i].plain;
    return character;
}

void text_add_plain(Text *out, const char *bytes, size_t count) {
    for (size_t at = 0; at < count;) {
        uint32_t character = 0;
        size_t length = utf8_decode(bytes + at, count - at, &character);
        if (length && character == 0x2026)
            text_add(out, "...");
        else
            utf8_add(out, length ? character_plain(character) : UTF8_REPLACEMENT);
        at += length ? length : 1;
    }
}
