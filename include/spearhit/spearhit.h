// Spearhit: the engine and study tool for American Pool Checkers.
#pragma once

#include "game.h"
#include "session.h"

// Such as "0.1.0".
SPEAR_API const char *spear_version(void);
