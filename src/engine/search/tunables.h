// Every constant that trades the search's depth against its care. Margins are in hundredths of a
// man, shares of a risk or a hope in percent, and reductions in hundredths of a ply. A change here
// changes the count of `spearhit bench`.
#pragma once

// The name, the value, and the step by which tools/tune.c tries it either way; 0 leaves it alone.
#define TUNABLES(X)                                                                                \
    X(ASPIRATION_WINDOW, 15, 4)                                                                    \
    X(ROOT_LMR_DEPTH, 5, 1)                                                                        \
    X(FUTILITY_DEPTH, 12, 0) /* the deepest node that the evaluation may prune */                  \
    X(FUTILITY_BASE, 7, 8)                                                                         \
    X(FUTILITY_PLY, 10, 5)                                                                         \
    X(FUTILITY_HOPE, 16, 25)                                                                       \
    X(FUTILITY_HOPE_PLY, 25, 10)                                                                   \
    X(RAZOR_BASE, 20, 10)                                                                          \
    X(RAZOR_PLY, 14, 5)                                                                            \
    X(RAZOR_HOPE, 79, 35)                                                                          \
    X(RAZOR_HOPE_PLY, 36, 12)                                                                      \
    X(REVERSE_FUTILITY_BASE, 1, 4)                                                                 \
    X(REVERSE_FUTILITY_PLY, 3, 2)                                                                  \
    X(REVERSE_FUTILITY_RISK, 56, 25)                                                               \
    X(REVERSE_FUTILITY_RISK_PLY, 17, 8)                                                            \
    X(PROBCUT_PLIES, 2, 1) /* the most by which a hash entry may be too shallow */                 \
    X(PROBCUT_BASE, 13, 5)                                                                         \
    X(PROBCUT_PLY, 14, 4)                                                                          \
    X(IIR_DEPTH, 2, 0)                                                                             \
    X(LMR_BASE, 6, 40)                                                                             \
    X(LMR_LATENESS, 47, 20) /* percent of 100 * ln(depth) * ln(moves tried) */                     \
    X(LMR_HISTORY, 71, 20)  /* for a history of HISTORY_MAX */                                     \
    X(LMR_CUT_NODE, 81, 40)                                                                        \
    X(LMR_PV_NODE, 60, 50)                                                                         \
    X(LMR_PITCH, -54, 50)                                                                          \
    X(LMR_BEHIND, 75, 50)     /* for each man by which the evaluation is below alpha */            \
    X(LMR_SHORTFALL, 178, 35) /* for each risk by which the move's evaluation is */                \
    X(LMR_SHORTFALL_MOST, 310, 90)                                                                 \
    X(LMR_SHORTFALL_LEAST, 180, 50)                                                                \
    X(LEAST_RISK, 1, 4)                                                                            \
    X(HISTORY_BONUS, 225, 60) /* for each ply */                                                   \
    X(HISTORY_BONUS_DEPTH, 14, 3)                                                                  \
    X(LOCAL_HASH_DEPTH, 1, 0) /* up to here a thread uses its own small hash table */              \
    X(ABDADA_DEPTH, 6, 0)

// While they are tuned they are variables, and an evaluation counts as the nodes that it costs.
#ifdef SPEARHIT_TUNING
#define DECLARE_TUNABLE(name, value, step) extern int(name);
TUNABLES(DECLARE_TUNABLE)
enum { EVALUATION_NODES = 2 };
#else
#define DECLARE_TUNABLE(name, value, step) name = (value),
enum { TUNABLES(DECLARE_TUNABLE) EVALUATION_NODES = 0 };
#endif
