// Causes in words. .ci/checks/causes.py knows every sentence, and replays the line to confirm it.
#include "coach/cause.h"

#include "base/json.h"
#include "coach/terms/material.h"
#include "notation/move_text.h"
#include "notation/squares_json.h"

enum { AT_ONCE_PLIES = 2 };

Person person_of(const Voice *voice, Side side) {
    if (voice->reader == (int)side)
        return (Person){"You", "you", "your", "", "have", "were"};
    return (Person){
        side_name(side), side_name(side), side == BLACK ? "Black's" : "White's", "s", "has", "was"};
}

static Position position_at(const Cause *cause, int ply) {
    return position_after_line(cause->start, cause->line.moves, ply);
}

static MoveText move_at(const Cause *cause, const Voice *voice, int ply) {
    return move_short(voice->rules, position_at(cause, ply), cause->line.moves[ply],
                      voice->notation);
}

static int move_number(const Voice *voice, int ply) {
    return (voice->ply + ply) / 2 + 1;
}

// Opens a sentence with the side that profits, and the move number unless it acts at once.
static void subject_format(Text *out, const Cause *cause, const Voice *voice) {
    Person winner = person_of(voice, cause->side);
    if (cause->ply < AT_ONCE_PLIES)
        text_add(out, winner.opening);
    else
        text_format(out, "At move %d %s", move_number(voice, cause->ply), winner.name);
}

// Ends a sentence with how the pieces stand at the end of the line.
static void outcome_format(Text *out, const Cause *cause, const Voice *voice, const char *joint) {
    int lead = material_lead(position_at(cause, cause->line.length), cause->side);
    const char *s = person_of(voice, cause->side).s;
    if (lead > 0) {
        text_format(out, "%s end%s ", joint, s);
        count_format(out, lead);
        text_add(out, lead > 1 ? " pieces ahead" : " piece ahead");
    } else if (lead > material_lead(cause->start, cause->side)) {
        text_format(out, "%s win%s a piece back", joint, s);
    }
    text_add_char(out, '.');
}

static void attack_format(Text *out, const Cause *cause, const Voice *voice) {
    bool king = squares_have(position_at(cause, cause->ply).kings, cause->square);
    const char *piece = king ? "king" : cause->kind == CAUSE_EXPOSED_MAN ? "advanced man" : "man";
    subject_format(out, cause, voice);
    text_format(out, " attack%s the %s on %s %s%s %s", person_of(voice, cause->side).s, piece,
                square_name(cause->square, voice->notation).text,
                cause->second_ply ? "twice, " : "",
                cause->line.moves[cause->ply].captured ? "after" : "with",
                move_at(cause, voice, cause->ply).text);
    if (cause->second_ply &&
        !move_equal(cause->line.moves[cause->ply], cause->line.moves[cause->second_ply]))
        text_format(out, " and %s", move_at(cause, voice, cause->second_ply).text);
}

static void zugzwang_format(Text *out, const Cause *cause, const Voice *voice) {
    Person loser = person_of(voice, side_other(cause->side));
    int number = move_number(voice, cause->ply);
    if (!cause->legal)
        text_format(out, "%s %s no move left at move %d.", loser.opening, loser.has, number);
    else if (cause->kind == CAUSE_SLOW_LOSS)
        text_format(out, "%s run%s out of good moves: at move %d, every move soon loses a piece.",
                    loser.opening, loser.s, number);
    else
        text_format(out, "%s run%s out of safe moves: at move %d, %s gives up a piece.",
                    loser.opening, loser.s, number,
                    cause->legal > 1 ? "every move" : "the only move");
}

static void cramp_format(Text *out, const Cause *cause, const Voice *voice) {
    Person loser = person_of(voice, side_other(cause->side));
    text_format(out, "%s run%s short of room: at move %d, all but %s of %s ", loser.opening,
                loser.s, move_number(voice, cause->ply), cause->safe > 1 ? "two" : "one",
                loser.owner);
    count_format(out, cause->legal);
    text_add(out,
             cause->kind == CAUSE_CRAMP ? " moves give up a piece." : " moves soon lose a piece.");
}

static void breakthrough_format(Text *out, const Cause *cause, const Voice *voice) {
    SquareName runner = square_name(cause->square, voice->notation);
    SquareName crown = square_name(cause->line.moves[cause->ply].to, voice->notation);
    const char *owner = person_of(voice, cause->side).owner;
    if (cause->kind == CAUSE_BACK_ROW)
        text_format(
            out, "It opens square %s in the back row, and %s man on %s gets through to crown there",
            crown.text, owner, runner.text);
    else if (cause->start.turn == cause->side)
        text_format(out, "It gets %s man on %s through to crown on %s", owner, runner.text,
                    crown.text);
    else
        text_format(out, "It lets %s man on %s through to crown on %s", owner, runner.text,
                    crown.text);
    text_format(out, " at move %d", move_number(voice, cause->ply));
    int cost = material_lead(cause->start, cause->side) -
               material_lead(position_at(cause, cause->line.length), cause->side);
    text_add(out,
             cost > 0 && position_is_quiet(cause->start) ? ", at the price of a sacrifice." : ".");
}

void cause_format(Text *out, const Cause *cause, const Voice *voice) {
    Person winner = person_of(voice, cause->side),
           loser = person_of(voice, side_other(cause->side));
    int number = move_number(voice, cause->ply);
    text_add(out, out->length && cause->kind ? " " : "");
    switch (cause->kind) {
    case CAUSE_COMBINATION:
        text_add(out, cause->start.turn != cause->side ? "It allows"
                      : cause->ply                     ? "It sets up"
                                                       : "It starts");
        if (cause->ply >= AT_ONCE_PLIES)
            text_format(out, ", on move %d,", number);
        text_add_char(out, ' ');
        idea_format(out, voice->rules, &cause->idea, voice->notation);
        text_add_char(out, '.');
        break;
    case CAUSE_TRAP:
        subject_format(out, cause, voice);
        text_format(out, " pitch%s %s, and %s last piece must jump into a trap.",
                    *winner.s ? "es" : "", move_at(cause, voice, cause->ply).text, loser.owner);
        break;
    case CAUSE_HANGING_PIECE:
        text_format(out, "It leaves a piece hanging: %s jump%s %s", winner.name, winner.s,
                    move_at(cause, voice, 1).text);
        outcome_format(out, cause, voice, " and");
        break;
    case CAUSE_NO_RETURN:
        text_format(out, "%s jump%s %s in any case, but now %s get%s no piece in return.",
                    winner.opening, winner.s, move_at(cause, voice, 1).text, loser.name, loser.s);
        break;
    case CAUSE_WRONG_JUMP:
        text_format(out, "It is the wrong jump: when the captures are over, %s", winner.name);
        outcome_format(out, cause, voice, "");
        break;
    case CAUSE_FREE_MOVE:
        text_format(out, "Jumping this way gives %s a free move, %s, while %s must still jump. %s",
                    winner.name, move_at(cause, voice, cause->ply).text, loser.name,
                    winner.opening);
        outcome_format(out, cause, voice, "");
        break;
    case CAUSE_ATTACK:
        attack_format(out, cause, voice);
        outcome_format(out, cause, voice, ", and");
        break;
    case CAUSE_EXPOSED_MAN:
        attack_format(out, cause, voice);
        text_add_char(out, '.');
        break;
    case CAUSE_THREAT:
        text_format(out,
                    "At move %d %s threaten%s a shot with %s, and every answer gives up a piece.",
                    move_number(voice, cause->ply - 1), winner.name, winner.s,
                    move_short(voice->rules, position_passed(position_at(cause, cause->ply)),
                               cause->idea.move, voice->notation)
                        .text);
        break;
    case CAUSE_LAST_MOVE:
        text_format(out, "The exchange hands %s the last move. ", winner.name);
        zugzwang_format(out, cause, voice);
        break;
    case CAUSE_ZUGZWANG:
    case CAUSE_SLOW_LOSS:
        zugzwang_format(out, cause, voice);
        break;
    case CAUSE_CRAMP:
    case CAUSE_SLOW_CRAMP:
        cramp_format(out, cause, voice);
        break;
    case CAUSE_FORCED_SACRIFICE:
        text_format(out, "By move %d %s %s nothing better than to give up a piece, with %s.",
                    number, loser.name, loser.has, move_at(cause, voice, cause->ply).text);
        break;
    case CAUSE_BREAKTHROUGH:
    case CAUSE_BACK_ROW:
        breakthrough_format(out, cause, voice);
        break;
    case CAUSE_LONG_DIAGONAL:
        subject_format(out, cause, voice);
        text_format(out, " take%s the long diagonal with %s.", winner.s,
                    move_at(cause, voice, cause->ply).text);
        break;
    case CAUSE_RELIEF:
        subject_format(out, cause, voice);
        text_format(out, " ease%s the pressure by an exchange, with %s.", winner.s,
                    move_at(cause, voice, cause->ply).text);
        break;
    default:
        break;
    }
}

void cause_hint_format(Text *out, const Cause *cause, const Voice *voice) {
    const char *loser = person_of(voice, side_other(cause->side)).name;
    text_add(out, "It misses a way to ");
    if (cause->term == TERM_ZUGZWANG)
        text_format(out, "run %s out of safe moves.", loser);
    else if (cause->term == TERM_CRAMP)
        text_format(out, "cramp %s.", loser);
    else if (cause->kind == CAUSE_FORCED_SACRIFICE)
        text_format(out, "make %s give up a piece.", loser);
    else
        text_add(out, cause->kind == CAUSE_BREAKTHROUGH    ? "break through to a king."
                      : cause->kind == CAUSE_LONG_DIAGONAL ? "take the long diagonal."
                      : cause->kind == CAUSE_ATTACK        ? "steal a piece."
                      : cause->kind == CAUSE_EXPOSED_MAN   ? "attack an advanced man."
                      : cause->kind == CAUSE_THREAT        ? "threaten a shot."
                                                           : "force a combination.");
}

void cause_advice_format(Text *out, const Cause *cause, bool missed) {
    static const char *const advice[CAUSE_COUNT][2] = {
        [CAUSE_COMBINATION] =
            {"Before you move, try each of your opponent's pitches, and follow the jumps to their "
             "end.",
             "Look for a shot at every move: try each pitch, and follow the jumps to their end."},
        [CAUSE_TRAP] =
            {"With few pieces left, try each of your opponent's pitches before you choose a "
             "square.",
             "Against a last piece, look for the pitch that makes it jump where you want it."},
        [CAUSE_HANGING_PIECE] =
            {"Before you let go of a piece, see what can be jumped, and count what you get back."},
        [CAUSE_NO_RETURN] = {"When a man must go, look for the move that gets one back for it."},
        [CAUSE_EXPOSED_MAN] =
            {"Before a man crosses the middle, count how often it can be attacked and backed up.",
             "Attack a man that has come too far, and make your opponent spend moves on it."},
        [CAUSE_FORCED_SACRIFICE] =
            {"Look a few moves ahead for a way to go on that keeps all your men.",
             "When your opponent is short of good moves, keep up the pressure."},
        [CAUSE_WRONG_JUMP] =
            {"With a choice of jumps, follow each to its end and count the pieces."},
        [CAUSE_FREE_MOVE] =
            {"With two jumps due, ask what your opponent can do while you make the second."},
        [CAUSE_ATTACK] =
            {"Keep each man where you can back it up as often as it can be attacked.",
             "When an enemy man has little support, count how often you can attack it."},
        [CAUSE_THREAT] =
            {"Watch the gaps behind your men, for shots are built on them.",
             "Bring a man up to threaten a shot when your opponent cannot fill the gap."},
        [CAUSE_ZUGZWANG] = {"Count each side's safe moves before you spend one of yours.",
                            "When your opponent is short of safe moves, keep him so, and wait."},
        [CAUSE_LAST_MOVE] =
            {"Before an exchange in the ending, work out who will have the last move."},
        [CAUSE_CRAMP] = {"Keep safe moves in hand, and trade before your men are hemmed in.",
                         "Take away your opponent's safe moves before you open the game."},
        [CAUSE_BREAKTHROUGH] =
            {"Before a man leaves its post, see which enemy man it was stopping.",
             "Look for the wing where your opponent is thin, and count the steps to a king."},
        [CAUSE_BACK_ROW] = {"Keep a man in the back row while an enemy man can reach his square."},
        [CAUSE_LONG_DIAGONAL] = {"In an ending with kings, fight for the long diagonal first.",
                                 "In an ending with kings, fight for the long diagonal first."},
        [CAUSE_RELIEF] = {
            "When you have the better game, do not let your opponent trade his way out."}};
    CauseKind kind = cause->kind == CAUSE_SLOW_LOSS    ? CAUSE_ZUGZWANG
                     : cause->kind == CAUSE_SLOW_CRAMP ? CAUSE_CRAMP
                                                       : cause->kind;
    text_add(out, advice[kind][missed] ? advice[kind][missed] : "");
}

void sketch_json(Text *out, const char *key, const Sketch *sketch) {
    json_begin_object(out, key);
    json_integer(out, "ply", sketch->ply);
    squares_json(out, "rings", sketch->rings);
    json_begin_list(out, "arrows");
    for (const Route *arrow = sketch->arrows; arrow < sketch->arrows + sketch->arrow_count; arrow++)
        square_list_json(out, NULL, arrow->squares, arrow->length);
    json_end_list(out);
    json_end_object(out);
}
