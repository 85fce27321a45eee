// The table of nodes in a file, so that a search can go on after its process has ended.
#pragma once

#include "proof/search/node_table.h"

// Replaces the file whole. Unsettled positions that had little work are left out.
bool checkpoint_save(const NodeTable *table, const char *path, Error *error);
// False if the file is missing, damaged, of another version or too large; clear the table then.
bool checkpoint_load(NodeTable *table, const char *path);
