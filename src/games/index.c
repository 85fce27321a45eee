#include "games/index.h"

enum {
    SEGMENT_GAMES = 1 << 15,
    POSTING_BYTES = 8,
    ID_SHIFT = 8,
    TERM_SHIFT = 24,
    MOST_UNWRITTEN = 3 << 20 // postings
};

// Stored indexes hold these, so they must never change.
IndexTerm term_of_position(Position position) {
    uint64_t pieces = (uint64_t)position.pieces[BLACK] << 32 | position.pieces[WHITE];
    return mix64(mix64(pieces) ^ ((uint64_t)position.kings << 1 | position.turn));
}

IndexTerm term_of_material(Material material) {
    return mix64((uint64_t)1 << 32 | (uint64_t)material.men[MOVER] << 24 |
                 (uint64_t)material.kings[MOVER] << 16 | (uint64_t)material.men[WAITER] << 8 |
                 material.kings[WAITER]);
}

Material material_on_board(Position position) {
    Material material;
    for (Side side = BLACK; side <= WHITE; side++) {
        material.men[side] = (uint8_t)squares_count(position_men(position, side));
        material.kings[side] = (uint8_t)squares_count(position_kings(position, side));
    }
    return material;
}

uint64_t move_order(Move move) {
    return (uint64_t)move.from << 48 | (uint64_t)move.to << 40 | (uint64_t)move.captured << 1 |
           move.crowns;
}

int move_rank(const MoveList *legal, Move move) {
    int rank = 1;
    for (int i = 0; i < legal->count; i++)
        rank += move_order(legal->moves[i]) < move_order(move);
    return rank;
}

static uint64_t posting_at(const Text *bucket, size_t index) {
    const char *at = bucket->data + index * POSTING_BYTES;
    return (uint64_t)word_at(at + 4) << 32 | word_at(at);
}

static GameId posting_id(uint64_t posting, uint32_t segment) {
    return segment * SEGMENT_GAMES + (GameId)(posting >> ID_SHIFT) % SEGMENT_GAMES;
}

static void add_posting(Text *bucket, uint64_t posting) {
    text_add_word(bucket, (uint32_t)posting);
    text_add_word(bucket, (uint32_t)(posting >> 32));
}

static void post(IndexWriter *writer, IndexTerm term, GameId id, int move) {
    add_posting(&writer->buckets[term % INDEX_BUCKETS], term >> TERM_SHIFT << TERM_SHIFT |
                                                            (id % SEGMENT_GAMES) << ID_SHIFT |
                                                            (uint8_t)move);
    writer->count++;
}

void index_add(IndexWriter *writer, Blocks *blocks, GameId id, const Tree *tree) {
    if (id / SEGMENT_GAMES != writer->segment || writer->count > MOST_UNWRITTEN)
        index_flush(writer, blocks);
    writer->segment = id / SEGMENT_GAMES;
    for (const Node *node = tree_node(tree, ROOT_NODE), *next; node; node = next) {
        next = node->first_child == NO_NODE ? NULL : tree_node(tree, node->first_child);
        int rank = 0;
        if (next && !next->is_setup) {
            MoveList legal;
            moves_generate(tree->rules, node->position, &legal);
            rank = move_rank(&legal, next->move);
        }
        post(writer, term_of_position(node->position), id, rank);
        if (node->is_setup || node->move.captured || node->move.crowns)
            post(writer, term_of_material(material_on_board(node->position)), id, 0);
    }
}

static void read_bucket(Blocks *blocks, Text *out, uint32_t segment, unsigned bucket) {
    blocks_read(blocks, out, "index/%u/%u", (unsigned)segment, bucket);
}

static void write_bucket(Blocks *blocks, const Text *bytes, uint32_t segment, unsigned bucket) {
    blocks_write(blocks, bytes, "index/%u/%u", (unsigned)segment, bucket);
}

void index_flush(IndexWriter *writer, Blocks *blocks) {
    Text whole = {0};
    for (unsigned i = 0; i < INDEX_BUCKETS; i++) {
        Text *added = &writer->buckets[i];
        if (!added->length && !added->failed)
            continue;
        read_bucket(blocks, &whole, writer->segment, i);
        text_add_bytes(&whole, text_string(added), added->length);
        whole.failed |= added->failed;
        write_bucket(blocks, &whole, writer->segment, i);
        text_truncate(added, 0);
    }
    writer->count = 0;
    text_free(&whole);
}

void index_writer_free(IndexWriter *writer) {
    for (int i = 0; i < INDEX_BUCKETS; i++)
        text_free(&writer->buckets[i]);
}

static void purge_segment(Blocks *blocks, uint32_t segment) {
    bool present[SEGMENT_GAMES];
    for (GameId i = 0; i < SEGMENT_GAMES; i++)
        present[i] = column_get(blocks, COLUMN_FACTS, segment * SEGMENT_GAMES + i) != 0;
    Text bucket = {0}, kept = {0};
    for (unsigned i = 0; i < INDEX_BUCKETS; i++) {
        read_bucket(blocks, &bucket, segment, i);
        text_truncate(&kept, 0);
        for (size_t at = 0; at < bucket.length / POSTING_BYTES; at++)
            if (present[posting_id(posting_at(&bucket, at), 0)])
                add_posting(&kept, posting_at(&bucket, at));
        if (kept.length != bucket.length)
            write_bucket(blocks, &kept, segment, i);
    }
    text_free(&bucket);
    text_free(&kept);
}

void index_purge(Blocks *blocks) {
    for (uint32_t segment = 0; segment <= blocks->last_id / SEGMENT_GAMES; segment++)
        purge_segment(blocks, segment);
    blocks->stale_games = 0;
}

static GameId seek_in_segment(IndexCursor *cursor, uint32_t segment, GameId id) {
    GameId found = 0;
    for (size_t at = cursor->left; at; at--) {
        uint64_t posting = posting_at(&cursor->bucket, at - 1);
        GameId its = posting_id(posting, segment);
        if (its < found)
            break;
        // A game's earlier visits come later in this walk.
        if (its <= id && (posting ^ cursor->term) >> TERM_SHIFT == 0) {
            found = its;
            cursor->move = (uint8_t)posting;
            cursor->left = at;
        }
    }
    return found;
}

GameId index_seek(IndexCursor *cursor, Blocks *blocks, GameId id) {
    uint32_t segment = id / SEGMENT_GAMES;
    for (segment = cursor->held && cursor->held <= segment ? cursor->held - 1 : segment;;
         segment--) {
        if (cursor->held != segment + 1) {
            read_bucket(blocks, &cursor->bucket, segment, cursor->term % INDEX_BUCKETS);
            cursor->held = segment + 1;
            cursor->left = cursor->bucket.length / POSTING_BYTES;
        }
        GameId found = seek_in_segment(cursor, segment, id);
        if (found || !segment)
            return found;
    }
}
