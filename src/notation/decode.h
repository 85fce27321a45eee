// Turns a text file, however it was saved, into UTF-8 with LF line ends.
//
// It reads UTF-8 and UTF-16 with or without a byte order mark, Latin-1 (as Windows-1252) and
// Windows-1251, and takes CR, LF or both as a line end. Control characters other than tab and line
// end become spaces, so the text is safe to show in a terminal. A file of foreign.h is refused.
#pragma once

#include "base/stream.h"

#include <stdint.h>

typedef struct Decoder Decoder;

// `raw` must outlive the decoder.
Decoder *decoder_create(const Source *raw, Error *error);
void decoder_destroy(Decoder *decoder);
// Has the raw source's name and size, and lasts as long as the decoder.
Source decoder_source(Decoder *decoder);
// How much of the raw source has been used.
size_t decoder_bytes_read(const Decoder *decoder);

// Adds the whole of `raw`, decoded. Refuses more than `limit` bytes. Text that is quoted
// throughout, as in an email, loses its '>' marks.
bool decode_all(const Source *raw, size_t limit, Text *out, Error *error);
// The same with each character made plain, for formats that hold no free text.
bool decode_all_plain(const Source *raw, size_t limit, Text *out, Error *error);

// The ASCII character that a word processor's stands for in move text: '-' for any dash, '"' or
// '\'' for a curled quote, ' ' for any space, 'x' for '×', and a Latin letter for its Cyrillic
// twin. Otherwise the character itself.
uint32_t character_plain(uint32_t character);
// Adds UTF-8 with each character made plain, and "…" as "...".
void text_add_plain(Text *out, const char *bytes, size_t count);
