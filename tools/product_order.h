// Puts a network's products in order of how often they are not zero. No score changes, but more
// groups of four are all zero, and the kernels skip those.
#pragma once

#include "engine/network.h"

void network_sort_products(Network *network);
