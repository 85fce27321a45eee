// First proof numbers. A small network forecasts how large a proof of each side's aim would be,
// from the engine's evaluation and what the evaluation cares little about, such as how many moves
// the loser has and how near the tables are. tools/forecast_train.c makes its weights.
#pragma once

#include "base/text.h"
#include "proof/search/outlook.h"

enum {
    FORECAST_INPUTS = 304,
    FORECAST_GROUPS = 11,
    FORECAST_WIDTH = 128,
    FORECAST_HEADS = 4,
    FORECAST_ONE = 256, // in weights, and in the outputs, which count doublings
    FORECAST_MOST_DOUBLINGS = 44,
    FULL_TRUST = 16
};

typedef struct {
    int16_t inputs[FORECAST_INPUTS][FORECAST_WIDTH];
    int16_t outputs[FORECAST_HEADS][FORECAST_WIDTH];
} Forecaster;

// The inputs that are on: one for each piece, and one of each group.
typedef struct {
    Position position; // with Black attacking
    uint16_t groups[FORECAST_GROUPS];
    uint8_t head; // the attacker's; the defender's is the next
} ForecastInputs;

// The units' sums for the last position, from which the next differs little.
typedef struct {
    ForecastInputs inputs;
    int16_t units[FORECAST_WIDTH];
} ForecastSums;

// No capture may be due. `score` is the evaluation for the side to move.
void forecast_inputs(Position position, Side attacker, int score, int table_pieces,
                     ForecastInputs *inputs);
void forecast_sums_reset(ForecastSums *sums, const Forecaster *forecaster);
// The forecast doublings are scaled by `trust` over FULL_TRUST. Less trust makes a wider search.
Outlook forecast_outlook(const Forecaster *forecaster, ForecastSums *sums,
                         const ForecastInputs *inputs, Side attacker, int trust);

bool forecaster_built_in(Forecaster *forecaster, Error *error);
void forecaster_format(const Forecaster *forecaster, Text *out);
