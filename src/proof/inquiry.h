// A long run of contests that skips whatever an earlier run has done.
#pragma once

#include "proof/ledger.h"
#include "proof/proved.h"
#include "proof/prover.h"

typedef struct {
    Prover *prover;
    ProvedStore *store;
    Ledger ledger;
    Budget budget; // its deadline and progress are for the whole run
    bool over;     // the run was cancelled or is out of time, so nothing more is searched
} Inquiry;

// The ledger is in `home`. To be closed even on failure.
bool inquiry_open(Inquiry *inquiry, Prover *prover, ProvedStore *store, const char *home,
                  Budget budget, Error *error);
void inquiry_close(Inquiry *inquiry);

// What the ledger or the store says. One that only the store knows has no cost.
Outturn inquiry_known(const Inquiry *inquiry, Position position, Side attacker);
// Searches up to `nodes`, unless the contest is settled or has had as many before.
bool inquiry_contest(Inquiry *inquiry, Position position, Side attacker, uint64_t nodes,
                     Outturn *outturn, Error *error);
// Asks whether `favourite` wins and, if it does not, whether the other side does. Each contest
// starts with nothing learnt, so that its cost can be repeated.
bool inquiry_verdict(Inquiry *inquiry, Position position, Side favourite, uint64_t nodes,
                     Bounds *bounds, uint64_t *cost, Error *error);
