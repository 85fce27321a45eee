// The findings as people read them. The terminal, the sheet and the page all show these words.
#pragma once

#include "cooks/describe.h"
#include "games/prepare/describe.h"

typedef enum { SECTION_COOKS, SECTION_HABITS, SECTION_IDEAS, SECTION_SLIPS, SECTION_COUNT } Section;

// By Section.
extern const char *const section_keys[SECTION_COUNT];

typedef struct {
    const PreparedCook *cook; // one of these two is set
    const Finding *finding;
    Position position; // in which its move is made
    Move move;
    int games;
    Text title;
    Text note;
} WordedFinding;

// False past the section's last. Otherwise `worded_free` ends it.
bool finding_word(WordedFinding *worded, const PreparationStyle *style, Section section, int index);
// Passes on to `out` any lack of memory.
void worded_free(WordedFinding *worded, Text *out);

void preparation_title_format(Text *out, const PreparationStyle *style);
const char *section_heading(const PreparationStyle *style, Section section);
// Why a section is empty, or NULL if it may yet be filled.
const char *section_excuse(const PreparationStyle *style, Section section);

CookStyle cook_style_of(const PreparationStyle *style);
