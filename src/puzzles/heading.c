#include "puzzles/heading.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_CREDIT = 80 };

// Where the first of the phrases, which are in lower case, starts a word of the text; or its end.
static const char *find_phrase(const char *text, const char *const *phrases) {
    const char *at = text;
    for (; *at; at++) {
        for (size_t i = 0; (at == text || at[-1] == ' ') && phrases[i]; i++) {
            size_t same = 0;
            while (phrases[i][same] && tolower((unsigned char)at[same]) == phrases[i][same])
                same++;
            if (!phrases[i][same])
                return at;
        }
    }
    return at;
}

#define FIND(text, ...) find_phrase(text, (const char *const[]){__VA_ARGS__, NULL})

Goal heading_goal(const Tree *tree) {
    const char *texts[] = {tree_node(tree, ROOT_NODE)->after, tree_tag(tree, "Event")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!texts[i])
            continue;
        const char *win = FIND(texts[i], "and win", "to win", "wins");
        const char *draw = FIND(texts[i], "and draw", "to draw", "draws", "and save");
        if (win != draw)
            return win < draw ? GOAL_WIN : GOAL_SAVE;
    }
    return tree_result(tree) == RESULT_DRAW ? GOAL_SAVE : GOAL_WIN;
}

static void set_credit(Tree *tree, const char *tag, const char *start, const char *end) {
    if (end - start > LONGEST_CREDIT)
        return;
    Text credit = {0};
    text_add_bytes(&credit, start, (size_t)(end - start));
    text_trim_end(&credit, " .,:;");
    if (credit.length)
        tree_set_tag(tree, tag, credit.data);
    text_free(&credit);
}

void heading_credit(Tree *tree) {
    const char *heading = tree_node(tree, ROOT_NODE)->after;
    if (!heading)
        return;
    const char *task = FIND(heading, "black to ", "white to ", "solution");
    const char *number = FIND(heading, "problem ", "no. "), *by = FIND(heading, "by ");
    if (number < task && isdigit((unsigned char)strchr(number, ' ')[1]) && !puzzle_title(tree))
        set_credit(tree, "Title", heading, number);
    // "By a sacrifice" names nobody.
    if (by < task && task - by > 3 && !islower((unsigned char)by[3]) &&
        !isdigit((unsigned char)by[3]) && !puzzle_composer(tree))
        set_credit(tree, "Composer", by + 3, task);
}
