// The session's store of proved positions.
#pragma once

#include "proof/proved.h"
#include "requests/request.h"

// The store for these rules, with whatever has been proved since the last call.
ProvedStore *request_proved(Request *request, const Rules *rules, Error *error);
