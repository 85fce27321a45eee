// First proof numbers. A small network forecasts how large a proof of each side's aim would be,
// from the engine's evaluation and what the evaluation cares little about, such as how many moves
// the loser has and how near the tables are. tools/forecast_train.c makes its weights.
#pragma once

#include "base/text.h"
#include "proof/search/outlook.h"

enum {
    FORECAST_INPUTS = 304,
    FORECAST_MOST_ON = SQUARE_COUNT + 12,
    FORECAST_WIDTH = 64,
    FORECAST_HEADS = 4,
    FORECAST_ONE = 256, // in weights, and in the outputs, which count doublings
    FORECAST_MOST_DOUBLINGS = 44,
    FULL_TRUST = 16
};

typedef struct {
    int16_t inputs[FORECAST_INPUTS][FORECAST_WIDTH];
    int16_t outputs[FORECAST_HEADS][FORECAST_WIDTH];
} Forecaster;

// The inputs that are on.
typedef struct {
    uint8_t count;
    uint8_t head; // the attacker's; the defender's is the next
    uint16_t on[FORECAST_MOST_ON];
} ForecastInputs;

// No capture may be due. `score` is the evaluation for the side to move.
void forecast_inputs(Position position, Side attacker, int score, int table_pieces,
                     ForecastInputs *inputs);
// The forecast doublings are scaled by `trust` over FULL_TRUST. Less trust makes a wider search.
Outlook forecast_outlook(const Forecaster *forecaster, const ForecastInputs *inputs, Side attacker,
                         int trust);

bool forecaster_built_in(Forecaster *forecaster, Error *error);
void forecaster_format(const Forecaster *forecaster, Text *out);
