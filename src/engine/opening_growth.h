// Grows an opening book by drop-out expansion: next comes the position that is reached with the
// least loss of score by both sides, each ply counting as a small loss too. So the best lines grow
// deep, and a worse one drops out at a depth that falls with how much worse it is.
#pragma once

#include "engine/engine.h"
#include "engine/opening_entries.h"

// Searches and adds the next few positions, at most `most`, and says how many: 0 when there are no
// more. They do not depend on the number of engines. If cancelled, it adds none.
bool opening_book_grow(OpeningBook *book, Engine *const *engines, int engine_count, int most,
                       const Progress *progress, int *added, Error *error);
