// Seeded positions and games for property tests.
#pragma once

#include "rules/game.h"

// Pieces of both sides scattered at random; each is a king with chance `king_percent`, and a man
// that would stand on its crowning row always is.
Position random_position(Random *random, int black, int white, int king_percent);
// Plays up to `plies` random moves from the start, stopping if the game ends. The caller frees it.
Game random_game(Random *random, const Rules *rules, int plies);
