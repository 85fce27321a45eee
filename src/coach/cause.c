#include "coach/cause.h"

#include "base/number.h"
#include "coach/last_move.h"
#include "coach/terms/detectors.h"
#include "coach/win_chance.h"

#include <string.h>

// All in plies.
enum {
    FURTHEST = 24,     // a fact that comes later is not what the move was about
    KEPT_FOR = 6,      // a piece that is given back sooner was only lent
    KING_RACE = 4,     // a king that is answered sooner is no breakthrough
    RUN_UP = 4,        // a breakthrough is settled about so long before the crowning
    SOON = 9,          // for facts that win nothing by themselves
    MILD_HANDICAP = 14 // and by which they yield to those that do
};

// For a loss that takes a move longer to show: the plies searched, and by which it yields.
enum { DEPTH_SLOW = 4, SLOW_HANDICAP = 8 };

#define BLACK_HALF 0x0000FFFFU

enum { FEWEST_BAD_MOVES = 3, MOST_SAFE_WHEN_CRAMPED = 2 };

// A line and its rival, as seen for the side that profits.
typedef struct {
    const Rules *rules;
    Side side;
    ReplayedLine line, rival;
    int fair_lead; // in pieces, were nothing won
    int gain;      // the first quiet ply at which the side has won a piece for good, or 0
    Cause best;
    int best_rank; // lower is sooner, and better
} CauseSearch;

static int lead_at(const CauseSearch *search, int ply) {
    return material_lead(search->line.positions[ply], search->side);
}

static bool is_settled(Position position) {
    return position_is_quiet(position) || !position_can_move(position);
}

static int find_gain(const CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int gain = 0;
    for (int ply = 1; ply <= line->length && !(gain && ply > gain + KEPT_FOR); ply++) {
        int lead = lead_at(search, ply);
        bool won = lead > search->fair_lead && (lead > 0 || lead > lead_at(search, 0));
        if (is_settled(line->positions[ply]))
            gain = !won ? 0 : gain ? gain : ply;
    }
    return gain;
}

// Whether the side is ahead at a ply at which the player to move has nothing to take.
static bool is_ahead_at(const CauseSearch *search, const ReplayedLine *line, int ply) {
    Position position = line->positions[ply];
    return !position_can_capture(position, position.turn) &&
           material_lead(position, search->side) > search->fair_lead;
}

// The first such ply from `ply` on, or 0.
static int first_ply_ahead(const CauseSearch *search, const ReplayedLine *line, int ply) {
    for (; ply <= line->length; ply++)
        if (is_ahead_at(search, line, ply))
            return ply;
    return 0;
}

// Whether the side is ahead once the captures at `ply` are over, and for a while after.
static bool stays_ahead(const CauseSearch *search, const ReplayedLine *line, int ply) {
    int first = 0;
    for (; ply <= line->length && !(first && ply > first + KEPT_FOR); ply++) {
        Position position = line->positions[ply];
        if (position_can_capture(position, position.turn))
            continue;
        if (!is_ahead_at(search, line, ply))
            return false;
        first = first ? first : ply;
    }
    return first;
}

// Keeps the cause if it ranks before those found so far. Its line ends at `end`.
static Cause *propose(CauseSearch *search, CauseKind kind, Term term, int ply, int rank, int end) {
    if (ply > FURTHEST || rank >= search->best_rank)
        return NULL;
    search->best_rank = rank;
    Cause *cause = &search->best;
    *cause =
        (Cause){kind, term, search->side, search->line.positions[0], .ply = ply, .sketch.ply = ply};
    cause->line.length = max_int(end, 1);
    memcpy(cause->line.moves, search->line.moves, (size_t)cause->line.length * sizeof(Move));
    return cause;
}

static void draw_move(const CauseSearch *search, Cause *cause, int ply) {
    Sketch *sketch = &cause->sketch;
    if (sketch->arrow_count < MAX_ARROWS)
        sketch->arrows[sketch->arrow_count++] =
            route_of(search->rules, search->line.positions[ply], search->line.moves[ply]);
}

static int first_quiet_move(const ReplayedLine *line) {
    int ply = 0;
    while (ply < line->length && line->moves[ply].captured)
        ply++;
    return ply;
}

// Whether the side makes the first quiet move while the other is still bound to jump.
static bool has_free_move(const ReplayedLine *line, Side side) {
    int ply = first_quiet_move(line);
    return ply + 1 < line->length && line->positions[ply].turn == side &&
           position_can_capture(line->positions[ply], side_other(side)) &&
           line->moves[ply + 1].captured;
}

// Whether the rival's first move, too, leaves the side with this lead for a while.
static bool gives_as_much(const CauseSearch *search, int lead) {
    const ReplayedLine *rival = &search->rival;
    return rival->length > 1 && rival->moves[1].captured && stays_ahead(search, rival, 2) &&
           material_lead(rival->positions[first_ply_ahead(search, rival, 2)], search->side) >= lead;
}

// The faults of a first move that need no plan to punish.
static void seek_oversight(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    if (line->positions[0].turn == search->side || line->length < 2)
        return;
    bool jumped = line->moves[0].captured;
    int quiet = 1;
    while (quiet < line->length && line->moves[quiet].captured)
        quiet++;
    const ReplayedLine *rival = &search->rival;
    Cause *cause;
    if (!jumped && quiet > 1 && rival->length > 1 &&
        (rival->moves[1].captured & line->moves[1].captured)) {
        // The better move allows the same jump, so the fault can only be that nothing comes back.
        if (stays_ahead(search, line, 2) && !stays_ahead(search, rival, 2) &&
            (cause = propose(search, CAUSE_NO_RETURN, TERM_HANGING_PIECE, 1, KEPT_FOR,
                             first_ply_ahead(search, line, 2)))) {
            cause->sketch.rings = line->moves[1].captured;
            draw_move(search, cause, 1);
        }
    } else if (jumped && search->gain > quiet + 1 && search->gain <= quiet + SOON &&
               has_free_move(line, search->side) && !has_free_move(&search->rival, search->side)) {
        if ((cause = propose(search, CAUSE_FREE_MOVE, TERM_WRONG_JUMP, quiet, -1, search->gain))) {
            cause->sketch.rings = line->moves[quiet + 1].captured;
            draw_move(search, cause, quiet);
        }
    } else if (search->gain && search->gain <= quiet + 1 &&
               lead_at(search, quiet) > search->fair_lead && (jumped || quiet > 1) &&
               !gives_as_much(search, lead_at(search, search->gain)) &&
               (cause =
                    propose(search, jumped ? CAUSE_WRONG_JUMP : CAUSE_HANGING_PIECE,
                            jumped ? TERM_WRONG_JUMP : TERM_HANGING_PIECE, 1, -1, search->gain))) {
        cause->sketch.rings = line->moves[1].captured;
        if (line->moves[1].captured)
            draw_move(search, cause, 1);
    }
}

static void seek_combination(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    Explanation explanation;
    explain_line(search->rules, line->positions[0], line->moves, line->length, &explanation);
    for (const Idea *idea = explanation.ideas; idea < explanation.ideas + explanation.count;
         idea++) {
        int end = idea->ply + idea->length;
        if (idea->side != search->side || idea->term > TERM_SHOT || end > line->length)
            continue;
        end = replay_settled(line, end);
        bool crowns =
            king_lead(line->positions[end], idea->side) > king_lead(idea->position, idea->side);
        Cause *cause =
            lead_at(search, end) > lead_at(search, idea->ply) ||
                    (crowns && idea->term == TERM_KING_SHOT) || idea->term == TERM_TRAP
                ? propose(search, CAUSE_COMBINATION, idea->term, idea->ply, idea->ply, end)
                : NULL;
        if (!cause)
            continue;
        cause->idea = *idea;
        draw_move(search, cause, idea->ply);
        draw_move(search, cause, idea->ply + 1);
        // The pieces that will be taken are traced back to where they stand.
        Squares doomed = 0;
        for (int ply = idea->ply + idea->length - 1; ply > idea->ply; ply--) {
            Move move = line->moves[ply];
            if (line->positions[ply].turn == idea->side)
                doomed |= move.captured;
            else if (squares_have(doomed, move.to))
                doomed = (doomed & ~square_set(move.to)) | square_set(move.from);
        }
        cause->sketch.rings = doomed;
    }
}

// Pitches draw the other side's last piece to where it is taken.
static void seek_trap(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int pitch = line->length - 1;
    if (position_pieces(line->positions[line->length], side_other(search->side)))
        return;
    while (pitch >= 2 && line->moves[pitch - 1].captured)
        pitch -= 2;
    Cause *cause = pitch < line->length - 1 && pitch <= SOON && !line->moves[pitch].captured &&
                           squares_count(position_pieces(line->positions[pitch],
                                                         side_other(search->side))) == 1
                       ? propose(search, CAUSE_TRAP, TERM_TRAP, pitch, pitch, line->length)
                       : NULL;
    if (cause) {
        cause->sketch.rings = square_set(line->moves[pitch + 1].from);
        draw_move(search, cause, pitch);
    }
}

// The pieces that the side attacks after its move at `ply`.
static Squares attacked_at(const CauseSearch *search, int ply) {
    const Position *positions = search->line.positions;
    if (positions[ply].turn != search->side ||
        position_can_capture(positions[ply + 1], positions[ply + 1].turn))
        return 0;
    return pieces_attacked_by(search->rules, positions[ply + 1], search->side);
}

static void mark_attacks(const CauseSearch *search, Cause *cause, int square, int second) {
    cause->square = square;
    cause->second_ply = second;
    cause->sketch.rings = square_set(square);
    draw_move(search, cause, cause->ply);
    if (second)
        draw_move(search, cause, second);
}

// The piece is won by an attack in the last unsettled stretch before the gain.
static void seek_attack(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int attack = search->gain - 1;
    while (attack > 0 && !position_is_quiet(line->positions[attack]))
        attack--;
    while (attack >= 0 && attack < search->gain && !attacked_at(search, attack))
        attack++;
    if (attack < 0 || attack == search->gain)
        return;
    // Of several, it is one that is taken where it stands.
    Squares targets = attacked_at(search, attack), taken = 0;
    for (int ply = attack + 2; ply < search->gain && !(taken & targets); ply += 2)
        taken = line->moves[ply].captured;
    int square = squares_first(taken & targets ? taken & targets : targets), first = attack,
        second = 0;
    for (int ply = attack + 2; ply < search->gain && !second; ply += 2)
        second = squares_have(attacked_at(search, ply), square) && !line->moves[ply].captured &&
                         !line->moves[attack].captured
                     ? ply
                     : 0;
    for (int ply = attack - 2; ply >= max_int(attack - KEPT_FOR, 0) && !second; ply -= 2)
        if (squares_have(attacked_at(search, ply), square) && !line->moves[attack].captured)
            first = ply, second = attack;
    Cause *cause = propose(search, CAUSE_ATTACK, TERM_STEAL, first, first, search->gain);
    if (cause)
        mark_attacks(search, cause, square, second);
}

// Whether the first move began an even exchange that passed the last move to the side.
static bool hands_over_last_move(const CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    Position before = line->positions[0], after = line->positions[replay_settled(line, 1)];
    return before.turn != search->side && line->length > 1 && line->moves[1].captured &&
           last_move_is_reliable(before) && last_move_is_reliable(after) &&
           last_move_columns(before).holder != search->side &&
           last_move_columns(after).holder == search->side;
}

static bool rival_has_more_moves(const CauseSearch *search, int ply, int depth, int safe) {
    MoveList moves;
    for (; ply <= search->rival.length; ply += 2)
        if (position_is_quiet(search->rival.positions[ply])) {
            material_safe_moves(search->rules, search->rival.positions[ply], depth, &moves);
            return moves.count > safe;
        }
    return true;
}

static bool is_cramped(int ply, int legal, int safe) {
    return ply <= SOON && safe <= MOST_SAFE_WHEN_CRAMPED &&
           legal - safe >= FEWEST_BAD_MOVES + safe / 2;
}

// Rings the pieces that have no safe move.
static void mark_moves(Cause *cause, Position position, int legal, const MoveList *safe) {
    cause->legal = legal;
    cause->safe = safe->count;
    cause->sketch.rings = position_pieces(position, position.turn);
    for (int i = 0; i < safe->count; i++)
        cause->sketch.rings &= ~square_set(safe->moves[i].from);
}

// The other side is short of moves, or cannot meet a threat.
static void seek_restraint(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int last = min_int(search->gain ? search->gain : line->length, FURTHEST);
    for (int ply = 1; ply <= last && ply < search->best_rank; ply++) {
        Position position = line->positions[ply];
        if (position.turn == search->side || !position_is_quiet(position) ||
            !position_pieces(position, position.turn) || lead_at(search, ply) != search->fair_lead)
            continue;
        MoveList moves;
        int legal = material_safe_moves(search->rules, position, DEPTH_NEAR, &moves),
            safe = moves.count;
        if (safe && !is_cramped(ply, legal, safe))
            continue;
        Move pitch;
        bool threatened =
            legal && material_best_pitch(search->rules, position_passed(position), &pitch);
        int end = search->gain > ply && search->gain <= ply + SOON
                      ? search->gain
                      : replay_settled(line, min_int(ply + 1, line->length));
        Cause *cause = NULL;
        if (!safe && threatened)
            cause = propose(search, CAUSE_THREAT, TERM_THREAT, ply, ply, end);
        else if (!safe && hands_over_last_move(search))
            cause = propose(search, CAUSE_LAST_MOVE, TERM_LAST_MOVE, ply, ply, end);
        else if (!safe)
            cause = propose(search, CAUSE_ZUGZWANG, TERM_ZUGZWANG, ply, ply, end);
        else if (!threatened && rival_has_more_moves(search, ply, DEPTH_NEAR, safe))
            cause = propose(search, CAUSE_CRAMP, TERM_CRAMP, ply, ply + safe * MILD_HANDICAP,
                            replay_settled(line, min_int(ply + 1, line->length)));
        if (!cause)
            continue;
        mark_moves(cause, position, legal, &moves);
        if (threatened) {
            cause->sketch.rings = 0;
            cause->idea.move = pitch;
            cause->sketch.arrows[cause->sketch.arrow_count++] =
                route_of(search->rules, position_passed(position), pitch);
        }
    }
}

// The other side has moves that look safe, but all or nearly all lose a piece a little later.
static void seek_slow_loss(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int last = min_int(search->gain ? search->gain : line->length, FURTHEST - SLOW_HANDICAP);
    for (int ply = 1; ply <= last && ply + SLOW_HANDICAP < search->best_rank; ply++) {
        Position position = line->positions[ply];
        int lost = first_ply_ahead(search, line, ply);
        bool shows_loss = lost && lost <= ply + SOON;
        if (position.turn == search->side || position_can_capture(position, position.turn) ||
            lead_at(search, ply) != search->fair_lead || (!shows_loss && ply > SOON))
            continue;
        MoveList moves;
        int legal = material_safe_moves(search->rules, position, DEPTH_SLOW, &moves),
            safe = moves.count;
        bool short_of_moves = safe ? position_is_quiet(position) && is_cramped(ply, legal, safe)
                                   : legal && shows_loss;
        if (!short_of_moves || !rival_has_more_moves(search, ply, DEPTH_SLOW, safe + (safe > 0)))
            continue;
        Cause *cause =
            safe
                ? propose(search, CAUSE_SLOW_CRAMP, TERM_CRAMP, ply,
                          ply + SLOW_HANDICAP + safe * MILD_HANDICAP, replay_settled(line, ply + 1))
                : propose(search, CAUSE_SLOW_LOSS, TERM_ZUGZWANG, ply, ply + SLOW_HANDICAP, lost);
        if (cause)
            mark_moves(cause, position, legal, &moves);
    }
}

// The ply, after the first, at which the other side gives a piece that it does not soon get back;
// or 0.
static int forced_sacrifice(const CauseSearch *search, const ReplayedLine *line) {
    for (int ply = 1; ply <= MILD_HANDICAP && ply + 1 < line->length; ply++) {
        Position position = line->positions[ply];
        if (position.turn != search->side && position_is_quiet(position) &&
            material_lead(position, search->side) == search->fair_lead &&
            line->moves[ply + 1].captured && stays_ahead(search, line, ply + 2))
            return ply;
    }
    return 0;
}

// The line's defender gives a piece only where the search found every safe move clearly worse.
static void seek_forced_sacrifice(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int ply = forced_sacrifice(search, line);
    if (!ply)
        return;
    for (int each = 1; each <= min_int(ply + KEPT_FOR, search->rival.length); each++)
        if (stays_ahead(search, &search->rival, each))
            return;
    Cause *cause = propose(search, CAUSE_FORCED_SACRIFICE, TERM_SACRIFICE, ply, ply + MILD_HANDICAP,
                           first_ply_ahead(search, line, ply));
    if (cause) {
        cause->sketch.rings = square_set(line->moves[ply].from);
        draw_move(search, cause, ply);
    }
}

// A man that has crossed into the side's half is attacked, and then again on the same square.
static int attacks_twice(const CauseSearch *search, const ReplayedLine *line, int *second,
                         int *square) {
    Squares half = squares_for(search->side, BLACK_HALF);
    Squares fresh[MAX_SHOWN_PLIES] = {0};
    for (int ply = 1; ply < min_int(line->length, MILD_HANDICAP + KEPT_FOR); ply++) {
        Position before = line->positions[ply], after = line->positions[ply + 1];
        if (before.turn != search->side || !position_is_quiet(before) ||
            position_can_capture(after, after.turn))
            continue;
        fresh[ply] = pieces_attacked_by(search->rules, after, search->side) & half & ~after.kings &
                     squares_around(square_set(line->moves[ply].to));
        for (int first = max_int(ply - KEPT_FOR, 1); first < ply; first++)
            if (fresh[first] & fresh[ply]) {
                *square = squares_first(fresh[first] & fresh[ply]);
                *second = ply;
                return first;
            }
    }
    return 0;
}

static void seek_exposed_man(CauseSearch *search) {
    int second = 0, square = 0;
    int first = attacks_twice(search, &search->line, &second, &square);
    if (!first || attacks_twice(search, &search->rival, &(int){0}, &(int){0}))
        return;
    Cause *cause =
        propose(search, CAUSE_EXPOSED_MAN, TERM_SQUEEZE, first, first + MILD_HANDICAP, second + 1);
    if (cause)
        mark_attacks(search, cause, square, second);
}

// The ply of the side's first crowning, or MAX_LINE.
static int first_crowning(const ReplayedLine *line, Side side) {
    for (int ply = 0; ply < line->length; ply++)
        if (line->positions[ply].turn == side && line->moves[ply].crowns)
            return ply;
    return MAX_LINE;
}

// Whether the king made at `crowning` is still on the board at `until`, or at the line's end.
static bool king_survives(const ReplayedLine *line, int crowning, int until) {
    int square = line->moves[crowning].to;
    for (int ply = crowning + 1; ply < min_int(until, line->length); ply++) {
        if (squares_have(line->moves[ply].captured, square))
            return false;
        square = line->moves[ply].from == square ? line->moves[ply].to : square;
    }
    return true;
}

// `outright` asks that the other side has no king to answer with.
static void seek_breakthrough(CauseSearch *search, bool outright) {
    const ReplayedLine *line = &search->line;
    Side side = search->side, other = side_other(side);
    int crowning = first_crowning(line, side), in_rival = first_crowning(&search->rival, side);
    bool answered_in_rival =
        outright && first_crowning(&search->rival, other) < in_rival + KING_RACE;
    if (crowning > FURTHEST || (in_rival <= crowning + KING_RACE && !answered_in_rival))
        return;
    int end = replay_settled(line, crowning + 1);
    if (king_lead(line->positions[end], side) <= king_lead(line->positions[0], side) - !outright ||
        !king_survives(line, crowning, max_int(end, crowning + KEPT_FOR)) ||
        (outright && first_crowning(line, other) < crowning + KING_RACE && !search->gain))
        return;
    // The man is traced back to where it stood.
    Route run = {.length = 1, .squares = {line->moves[crowning].to}};
    for (int ply = crowning; ply >= 0 && run.length < MAX_JUMPS; ply -= 2)
        if (line->moves[ply].to == run.squares[0]) {
            memmove(run.squares + 1, run.squares, (size_t)run.length++);
            run.squares[0] = line->moves[ply].from;
        }
    bool opened = line->positions[0].turn == other &&
                  line->moves[0].from == line->moves[crowning].to &&
                  !squares_have(line->positions[0].kings, line->moves[0].from);
    int rank = opened ? 0 : crowning - RUN_UP;
    if (search->gain && search->gain <= crowning)
        rank = crowning;
    // A side that has a king can most often crown again in time, whatever was played.
    if (crowning > SOON && position_kings(line->positions[0], side))
        rank += MILD_HANDICAP;
    Cause *cause = propose(search, opened ? CAUSE_BACK_ROW : CAUSE_BREAKTHROUGH,
                           opened ? TERM_VACATING_THE_KING_ROW : TERM_BREAKTHROUGH, crowning,
                           max_int(rank, 2), end);
    if (!cause)
        return;
    cause->square = run.squares[0];
    cause->sketch = (Sketch){line->positions[0].turn == other,
                             square_set(run.squares[0]) | square_set(line->moves[crowning].to),
                             1,
                             {run}};
}

// The first ply from which the side alone has a king on the long diagonal for a while, or 0.
static int takes_long_diagonal(const ReplayedLine *line, Side side) {
    for (int ply = 1, held = 0; ply <= line->length; ply++) {
        Squares kings = line->positions[ply].kings & LONG_DIAGONAL;
        held = kings && !(kings & ~position_pieces(line->positions[ply], side)) ? held + 1 : 0;
        if (held > KEPT_FOR)
            return ply - KEPT_FOR;
    }
    return 0;
}

static void seek_long_diagonal(CauseSearch *search) {
    const ReplayedLine *line = &search->line;
    int ply = takes_long_diagonal(line, search->side) - 1;
    int in_rival = takes_long_diagonal(&search->rival, search->side);
    if (ply < 0 || ply > SOON || (in_rival && in_rival <= ply + KEPT_FOR) ||
        line->positions[ply].turn != search->side ||
        (position_kings(line->positions[ply], search->side) & LONG_DIAGONAL))
        return;
    Cause *cause = propose(search, CAUSE_LONG_DIAGONAL, TERM_MASON_DIXON_LINE, ply,
                           ply + MILD_HANDICAP, replay_settled(line, ply + 1));
    if (cause) {
        cause->sketch.rings = LONG_DIAGONAL;
        draw_move(search, cause, ply);
    }
}

// The ply at which the side soon offers an even exchange, or 0.
static int offers_exchange(const ReplayedLine *line, Side side) {
    for (int ply = 1; ply <= RUN_UP + 1 && ply + 1 < line->length; ply += 2) {
        Position before = line->positions[ply],
                 after = line->positions[replay_settled(line, ply + 1)];
        if (!line->moves[ply].captured && line->moves[ply + 1].captured &&
            position_is_quiet(after) && position_is_quiet(before) &&
            material_lead(after, side) == material_lead(before, side))
            return ply;
    }
    return 0;
}

static void seek_relief(CauseSearch *search) {
    int ply = offers_exchange(&search->line, search->side);
    Cause *cause = ply && !offers_exchange(&search->rival, search->side)
                       ? propose(search, CAUSE_RELIEF, TERM_TRADE, ply, ply + MILD_HANDICAP,
                                 replay_settled(&search->line, ply + 1))
                       : NULL;
    if (cause)
        draw_move(search, cause, ply);
}

// `escape` is for a side that stood worse and is let off, which takes less than to win.
static Cause seek_cause(const Rules *rules, Position start, const SearchLine *line,
                        const SearchLine *rival, Side side, bool escape) {
    CauseSearch search = {rules,
                          side,
                          replay_of(start, line),
                          replay_of(start, rival),
                          material_lead(start, side),
                          .best = {.term = TERM_COUNT},
                          .best_rank = 2 * MAX_LINE};
    // In the middle of an exchange, the count is what the rival comes out with.
    Position fair = search.rival.positions[replay_settled(&search.rival, 1)];
    if (position_can_capture(start, start.turn) && position_is_quiet(fair))
        search.fair_lead = material_lead(fair, side);
    search.gain = find_gain(&search);
    seek_oversight(&search);
    seek_combination(&search);
    seek_trap(&search);
    seek_attack(&search);
    seek_breakthrough(&search, !escape);
    seek_restraint(&search);
    seek_slow_loss(&search);
    seek_exposed_man(&search);
    seek_forced_sacrifice(&search);
    seek_long_diagonal(&search);
    if (escape)
        seek_relief(&search);
    return search.best;
}

Cause cause_find(const Rules *rules, Position start, const SearchLine *line,
                 const SearchLine *rival, Side side) {
    return seek_cause(rules, start, line, rival, side, false);
}

Fault fault_find(const Rules *rules, Position start, const SearchLine *played,
                 const SearchLine *best) {
    bool was_ahead = score_standing(best->score) > STANDS_LEVEL;
    bool punished = score_standing(played->score) < STANDS_LEVEL || !was_ahead;
    Fault fault = {.allowed.term = TERM_COUNT, .missed.term = TERM_COUNT};
    if (punished)
        fault.allowed = cause_find(rules, start, played, best, side_other(start.turn));
    // A side that is not ahead has missed only what would win a piece back at once, or soon crown.
    if (was_ahead || !fault.allowed.kind) {
        Cause missed = cause_find(rules, start, best, played, start.turn);
        ReplayedLine instead = replay_of(start, played);
        bool only_way_to_crown = missed.kind == CAUSE_BREAKTHROUGH && missed.ply <= SOON &&
                                 first_crowning(&instead, start.turn) > missed.ply + KING_RACE;
        if (was_ahead || only_way_to_crown ||
            (missed.ply <= 2 && (missed.kind == CAUSE_COMBINATION || missed.kind == CAUSE_ATTACK)))
            fault.missed = missed;
    }
    if (!punished && !fault.missed.kind)
        fault.allowed = seek_cause(rules, start, played, best, side_other(start.turn), true);
    return fault;
}
