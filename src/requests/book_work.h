// What `book audit` and `book regrow` share: their limits, their engines and their settings.
#pragma once

#include "requests/request.h"
#include "study/book/book.h"
#include "study/book/panel.h"

extern const Option book_work_options[]; // --nodes, --threads and --pieces

typedef struct {
    const Book *book;
    Panel *panel;
    uint64_t nodes;
    Text settings; // all that the results depend on, in a line
} BookWork;

// Whether or not this fails, `book_work_free` ends it.
bool book_work_start(Request *request, uint64_t default_nodes, BookWork *work, Error *error);
void book_work_free(BookWork *work);
// The error for a saved file whose settings are not these.
bool book_work_refuse_file(const BookWork *work, const char *path, Error *error);
