#include "endgame/tally.h"

#include "endgame/lanes.h"

// So few that no lane's count can overflow.
enum { RUN_SLOTS = 128 * LANE_COUNT };

static Tally tally_run(const Outcome run[RUN_SLOTS]) {
    Lanes wins = {0};
    Lanes draws = {0};
    Lanes wasted = {0};
    Lanes slowest = {0}; // inverted, so that the slowest win is the greatest
    for (size_t i = 0; i < RUN_SLOTS; i += LANE_COUNT) {
        Lanes outcomes = lanes_load(run + i);
        Lanes won = (Lanes)(outcomes > (Outcome)OUTCOME_DRAW);
        wins -= won;
        draws -= (Lanes)(outcomes == (Outcome)OUTCOME_DRAW);
        wasted -= (Lanes)(outcomes == (Outcome)OUTCOME_NONE);
        slowest = lanes_better(slowest, -outcomes & won);
    }
    Tally tally = {.losses = RUN_SLOTS};
    Outcome inverted = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        tally.wins += wins[lane];
        tally.draws += draws[lane];
        tally.losses -= (uint64_t)wins[lane] + draws[lane] + wasted[lane];
        inverted = outcome_better(inverted, slowest[lane]);
    }
    tally.longest = (Outcome)-inverted;
    if (tally.wins > 0)
        tally.longest_slot = (uint64_t)((Outcome *)memchr(run, tally.longest, RUN_SLOTS) - run);
    return tally;
}

Tally tally_slots(const Sheet *sheet, uint64_t first, size_t count) {
    Tally total = {0};
    for (size_t done = 0; done < count; done += RUN_SLOTS) {
        Outcome run[RUN_SLOTS] = {0};
        size_t size = count - done < RUN_SLOTS ? count - done : RUN_SLOTS;
        memcpy(run, sheet->outcomes + first + done, size);
        for (size_t i = 0; sheet->counted && i < size; i++)
            run[i] = sheet_entered(sheet, first + done + i);
        Tally tally = tally_run(run);
        tally.longest_slot += first + done;
        tally_add(&total, &tally);
    }
    return total;
}

void tally_add(Tally *total, const Tally *later) {
    if (later->wins > 0 && (total->wins == 0 || later->longest < total->longest)) {
        total->longest = later->longest;
        total->longest_slot = later->longest_slot;
    }
    total->wins += later->wins;
    total->losses += later->losses;
    total->draws += later->draws;
}

bool tally_equal(const Tally *first, const Tally *second) {
    return first->wins == second->wins && first->losses == second->losses &&
           first->draws == second->draws && first->longest == second->longest &&
           first->longest_slot == second->longest_slot;
}
