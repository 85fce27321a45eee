// The folder of one rule set's table files: two files for each class.
#pragma once

#include "base/compression.h"
#include "endgame/material.h"
#include "rules/rules.h"

typedef enum { PART_VERDICTS, PART_DISTANCES } TablePart;
enum { PART_COUNT = 2 };

typedef struct {
    const Rules *rules;
    Text path;               // empty where there is no home
    Compression compression; // of the files to be written
} TableFolder;

// By material key.
typedef struct {
    bool has[MATERIAL_KEYS];
} MaterialSet;

// `home` may be NULL. Makes nothing on the disk. To be freed even on failure.
bool table_folder_find(TableFolder *folder, const char *home, const Rules *rules, Error *error);
void table_folder_free(TableFolder *folder);

void table_folder_add_path(const TableFolder *folder, Material material, TablePart part, Text *out);
// The classes whose verdict file is there, sound or not. That file is the last to be written.
void table_folder_list(const TableFolder *folder, MaterialSet *held);
// Removes the unfinished files of builds that were killed.
void table_folder_sweep(const TableFolder *folder);
