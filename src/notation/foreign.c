#include "notation/foreign.h"

#include "base/array.h"

#include <string.h>

#define MARK(bytes)                                                                                \
    { bytes, sizeof(bytes) - 1 }

static const struct {
    Span mark;
    const char *advice;
} kinds[] = {
    {MARK("PK\3\4"),
     "a zip file, such as .docx or .xlsx; unpack it, or save it as plain text or CSV"},
    {MARK("\xD0\xCF\x11\xE0"), "a Word, Excel or Outlook file; save it as plain text or CSV"},
    {MARK("{\\rtf"), "rich text (RTF); save it as plain text"},
    {MARK("%PDF-"), "a PDF; copy its text into a plain text file"},
    {MARK("\x1F\x8B"), "compressed with gzip; unpack it first"},
    {MARK("\x89PNG"), "a picture, not text"},
    {MARK("\xFF\xD8\xFF"), "a picture, not text"},
    {MARK("\xFF\xFE\0\0"), "in UTF-32; save it as UTF-8"},
    {MARK("\0\0\xFE\xFF"), "in UTF-32; save it as UTF-8"}};

bool foreign_check(Span start, const char *name, Error *error) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (start.count >= kinds[i].mark.count &&
            memcmp(start.bytes, kinds[i].mark.bytes, kinds[i].mark.count) == 0)
            return error_set(error, ERROR_INPUT, "%s is %s", name, kinds[i].advice);
    return true;
}
