#include "endgame/course.h"

#include "endgame/sheet_files.h"

// Enough to keep the threads busy; a build that is killed loses at most one batch.
enum { BATCH_SLOTS = 1 << 25 };

bool course_start(Course *course, TablesOptions options, int pieces, Error *error) {
    *course = (Course){0};
    crew_start(&course->crew, options.threads, options.progress);
    course->shelf = shelf_create(options.rules, pieces, error);
    return course->shelf && table_folder_find(&course->folder, options.home, options.rules, error);
}

void course_free(Course *course) {
    crew_dismiss(&course->crew);
    shelf_destroy(course->shelf);
    table_folder_free(&course->folder);
}

void course_announce(Course *course, const char *task) {
    course->crew.task = task;
    for (int i = 0; i < course->classes.count; i++)
        course->crew.total += (double)layout_of(course->classes.items[i]).slots;
}

static void take_batch(Course *course, MaterialList *batch) {
    batch->count = 0;
    for (uint64_t slots = 0; course->finished < course->classes.count; course->finished++) {
        Material next = course->classes.items[course->finished];
        slots += layout_of(next).slots;
        if (batch->count > 0) {
            Material last = batch->items[batch->count - 1];
            bool twin = material_key(material_passed(last)) == material_key(next);
            if (!twin && (slots > BATCH_SLOTS || material_pieces(next) != material_pieces(last)))
                return;
        }
        batch->items[batch->count++] = next;
    }
}

// Whether any of the list's classes, from `first` on, needs this one.
static bool is_needed(Material material, const MaterialList *list, int first) {
    for (int i = first; i < list->count; i++)
        if (material_needs(list->items[i], material))
            return true;
    return false;
}

static bool supply(Course *course, Material material, bool packed, Error *error) {
    Tally tally;
    Sheet *sheet = shelf_sheet(course->shelf, material);
    if (!sheet)
        sheet = sheet_load(course->shelf, material, &course->folder, &course->crew, &tally, error);
    return sheet && (!packed || sheet_pack(sheet, error));
}

bool course_next_batch(Course *course, MaterialList *batch, Error *error) {
    int first = course->finished;
    take_batch(course, batch);
    MaterialList all;
    materials_list(material_pieces(batch->items[0]), &all);
    for (int i = 0; i < all.count; i++) {
        Material material = all.items[i];
        if (!is_needed(material, &course->classes, first))
            shelf_remove(course->shelf, material);
        else if (!materials_have(batch, material) && is_needed(material, batch, 0) &&
                 !supply(course, material, material_is_large(batch->items[0]), error))
            return false;
    }
    return true;
}
