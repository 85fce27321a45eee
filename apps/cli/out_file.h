// Care for the file that --out names.
#pragma once

#include "requests/request.h"

// Copies the file to the first free name of PATH.bak, PATH.2.bak and so on, and says so.
bool out_file_back_up(Request *request, const char *path, Error *error);
// Says so if the name ends as one of the formats of --to does, and the file will hold another.
void out_file_check_ending(Request *request, const Verb *verb, const char *path);
