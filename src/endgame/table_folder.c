#include "endgame/table_folder.h"

#include "base/files.h"

#include <stdio.h>
#include <string.h>

static const char *const endings[PART_COUNT] = {".verdicts", ".distances"};

bool table_folder_find(TableFolder *folder, const char *home, const Rules *rules, Error *error) {
    *folder = (TableFolder){.rules = rules};
    if (home)
        text_format(&folder->path, "%s/tables/%s", home, rules->name);
    return text_check(&folder->path, error);
}

void table_folder_free(TableFolder *folder) {
    text_free(&folder->path);
}

void table_folder_add_path(const TableFolder *folder, Material material, TablePart part,
                           Text *out) {
    char name[MATERIAL_NAME_SIZE];
    material_name(material, name);
    text_format(out, "%s/%s%s", text_string(&folder->path), name, endings[part]);
}

// What follows the class in a file's name, or NULL if it starts with none.
static const char *after_class(const char *file_name, Material *material) {
    char name[MATERIAL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file_name, "."), file_name);
    if (!material_parse(name, material, NULL))
        return NULL;
    material_name(*material, name);
    return strncmp(file_name, name, strlen(name)) == 0 ? file_name + strlen(name) : NULL;
}

static void note_class(void *context, const char *file_name) {
    MaterialSet *held = context;
    Material material;
    const char *ending = after_class(file_name, &material);
    if (ending && strcmp(ending, endings[PART_VERDICTS]) == 0)
        held->has[material_key(material)] = true;
}

void table_folder_list(const TableFolder *folder, MaterialSet *held) {
    *held = (MaterialSet){0};
    if (folder->path.length > 0)
        folder_list(folder->path.data, note_class, held);
}

static void remove_draft(void *context, const char *file_name) {
    const TableFolder *folder = context;
    Material material;
    const char *ending = after_class(file_name, &material);
    const char *last_dot = ending ? strrchr(ending, '.') : NULL;
    if (!last_dot || strcmp(last_dot, ".part") != 0)
        return;
    Text path = {0};
    text_format(&path, "%s/%s", folder->path.data, file_name);
    if (!path.failed)
        file_remove(path.data);
    text_free(&path);
}

void table_folder_sweep(const TableFolder *folder) {
    folder_list(text_string(&folder->path), remove_draft, (void *)folder);
}
