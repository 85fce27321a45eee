#include "games/merge.h"

#include "base/bytes.h"
#include "games/fold.h"

#include <stdlib.h>
#include <string.h>

static const char *const identity_tags[] = {"Black", "White", "Event", "Date", "Round"};
// Two books or sites that print one game differ in these.
static const char *const edition_tags[] = {"Annotator", "Source", "Opening"};

static const char *tag_or_empty(const Tree *tree, const char *name) {
    const char *value = tree_tag(tree, name);
    return value ? value : "";
}

static void add_identity_tags(Text *out, const Tree *tree) {
    for (size_t i = 0; i < COUNT_OF(identity_tags); i++) {
        name_fold(out, tag_or_empty(tree, identity_tags[i]));
        text_add_char(out, '\n');
    }
    text_add(out, tree->rules->name);
}

uint32_t game_identity(const Tree *tree) {
    Text tags = {0};
    add_identity_tags(&tags, tree);
    uint64_t hash = bytes_checksum(text_string(&tags), tags.length);
    text_free(&tags);
    for (int node = ROOT_NODE; node != NO_NODE; node = tree_node(tree, node)->first_child) {
        const Squares *pieces = tree_node(tree, node)->position.pieces;
        hash = mix64(hash ^ ((uint64_t)pieces[BLACK] << 32 | pieces[WHITE]));
    }
    return (uint32_t)hash;
}

static bool same_step(const Node *first, const Node *second) {
    return first->is_setup == second->is_setup &&
           position_equal(first->position, second->position) &&
           (first->is_setup || move_equal(first->move, second->move));
}

bool games_share_identity(const Tree *first, const Tree *second) {
    int ours = ROOT_NODE, theirs = ROOT_NODE;
    while (ours != NO_NODE && theirs != NO_NODE &&
           same_step(tree_node(first, ours), tree_node(second, theirs))) {
        ours = tree_node(first, ours)->first_child;
        theirs = tree_node(second, theirs)->first_child;
    }
    Text tags[2] = {0};
    add_identity_tags(&tags[0], first);
    add_identity_tags(&tags[1], second);
    bool same = ours == NO_NODE && theirs == NO_NODE && !tags[0].failed && !tags[1].failed &&
                strcmp(tags[0].data, tags[1].data) == 0;
    text_free(&tags[0]);
    text_free(&tags[1]);
    return same;
}

static bool is_unknown(const char *value) {
    return !value[strspn(value, "?*-. ")];
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (string_equal_folded(name, names[i]))
            return true;
    return false;
}

static bool is_edition_tag(const char *name) {
    return is_among(name, edition_tags, COUNT_OF(edition_tags));
}

// As "Atlanta, GA" has those of "ATLANTA".
static bool has_words_of(const char *whole, const char *part) {
    Text keys[2] = {0};
    name_fold(&keys[0], whole);
    name_fold(&keys[1], part);
    bool has = !keys[0].failed && !keys[1].failed &&
               name_match(text_string(&keys[0]), text_string(&keys[1])) >= MATCH_WORDS;
    text_free(&keys[0]);
    text_free(&keys[1]);
    return has;
}

static bool is_same_site(Tag tag, const char *value) {
    return string_equal_folded(tag.name, "Site") &&
           (has_words_of(value, tag.value) || has_words_of(tag.value, value));
}

bool games_disagree(const Tree *first, const Tree *second) {
    for (size_t i = 0; i < second->tags.count; i++) {
        Tag tag = second->tags.items[i];
        const char *value = tag_or_empty(first, tag.name);
        if (!is_unknown(value) && !is_unknown(tag.value) && strcmp(value, tag.value) != 0 &&
            !is_among(tag.name, identity_tags, COUNT_OF(identity_tags)) &&
            !is_edition_tag(tag.name) && !is_same_site(tag, value))
            return true;
    }
    return false;
}

static void merge_tag(Tree *tree, Tag tag) {
    const char *value = tag_or_empty(tree, tag.name);
    if (is_unknown(tag.value) || strcmp(value, tag.value) == 0)
        return;
    if (is_unknown(value)) {
        tree_set_tag(tree, tag.name, tag.value);
    } else if ((is_edition_tag(tag.name) || is_same_site(tag, value)) &&
               !has_words_of(value, tag.value)) {
        Text both = {0};
        if (!has_words_of(tag.value, value))
            text_format(&both, "%s; ", value);
        text_add(&both, tag.value);
        tree->failed |= both.failed;
        tree_set_tag(tree, tag.name, text_string(&both));
        text_free(&both);
    }
}

static void merge_comment(Tree *tree, int node, CommentPlace place, const char *other) {
    Node *target = tree_node(tree, node);
    const char **comment = place == COMMENT_BEFORE ? &target->before : &target->after;
    if (!other || (*comment && strstr(*comment, other)))
        return;
    if (*comment && strstr(other, *comment))
        *comment = NULL;
    tree_add_comment(tree, node, place, other);
}

static void merge_notes(Tree *tree, int node, const Node *other) {
    Node *target = tree_node(tree, node);
    if (!target->mark) {
        target->mark = other->mark;
        target->mark_is_nag = other->mark_is_nag;
    }
    target->star |= other->star;
    for (int i = 0; i < MAX_NAGS; i++) {
        uint8_t *unused = memchr(target->nags, 0, MAX_NAGS);
        if (unused && !memchr(target->nags, other->nags[i], MAX_NAGS))
            *unused = other->nags[i];
    }
    merge_comment(tree, node, COMMENT_BEFORE, other->before);
    merge_comment(tree, node, COMMENT_AFTER, other->after);
    for (const Attribute *attribute = other->attributes; attribute; attribute = attribute->next)
        if (!tree_attribute(tree, node, attribute->key))
            tree_set_attribute(tree, node, attribute->key, attribute->value);
}

// A variation may repeat a move of the main line, so each child is matched only once.
static int match_child(Tree *tree, int parent, const Node *other, bool *matched, size_t count) {
    for (int child = tree_node(tree, parent)->first_child; child != NO_NODE && child < (int)count;
         child = tree_node(tree, child)->next_sibling) {
        if (!matched[child] && same_step(tree_node(tree, child), other)) {
            matched[child] = true;
            return child;
        }
    }
    return other->is_setup ? tree_add_setup(tree, parent, other->position)
                           : tree_add_move(tree, parent, other->move);
}

void game_merge(Tree *tree, const Tree *other) {
    for (size_t i = 0; i < other->tags.count; i++)
        merge_tag(tree, other->tags.items[i]);
    size_t count = tree->nodes.count;
    bool *matched = calloc(count, sizeof *matched);
    int *twins = calloc(other->nodes.count, sizeof *twins); // by node of the other
    tree->failed |= !matched || !twins;
    if (matched && twins)
        merge_notes(tree, ROOT_NODE, tree_node(other, ROOT_NODE));
    for (int node = tree_next(other, ROOT_NODE); matched && twins && node != NO_NODE;
         node = tree_next(other, node)) {
        const Node *step = tree_node(other, node);
        twins[node] = match_child(tree, twins[step->parent], step, matched, count);
        if (twins[node] == NO_NODE)
            break;
        merge_notes(tree, twins[node], step);
    }
    free(matched);
    free(twins);
}
