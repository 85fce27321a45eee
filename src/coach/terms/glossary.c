// In a phrase, %S is the side whose idea it is and %O the other; %m is the move and %P "pitches"
// with the move; %q is the squares and %p the pieces on them; %g and %t are pieces given and taken;
// %w is "wins", or "wins back" for a side that is behind. %R says how the move leaves the other
// side short of moves, or bound to capture.
#include "coach/terms/term.h"

const TermEntry glossary[TERM_COUNT] = {
    [TERM_TRAP] =
        {"trap", "two-for-one trap, new special",
         "How three kings catch one: they give up one king or two, so that the lone king must "
         "capture its way to a square where it is taken. The New Special ends this way.",
         "W:WK15,K23,K31:BK7", "23-16 7x20 15-24 20x27 31x24",
         "a trap: %S %P and catches the lone king"},
    [TERM_BOOMERANG] = {"boomerang", "counter-shot",
                        "A counter-shot. You let your opponent play a shot, because the position "
                        "that it leaves holds a larger one for you.",
                        "B:W17,19,21,22,23,25,27,28,30,31,32:B1,2,3,4,6,10,11,12,14,16,20",
                        "3-7 19-15 10x26 17x3 26x17 21x14 20-24 28x19 16x23 27x18 2-7 3x10 6x29",
                        "a boomerang: %S answers the shot with %m, gives %g and takes %t"},
    [TERM_IN_AND_OUT_SHOT] =
        {"in-and-out shot", "in-and-out",
         "A shot in which the opponent is made to capture into your king row and crown, and then "
         "to capture out again with the new king, into your jump.",
         "W:W13,18,22,24,27,28,30,32:B1,2,6,9,10,11,15,19,20,21",
         "30-25 21x30 22-17 15x22 17x26 30x23 27x18 20x27 32x5",
         "an in-and-out shot: %S %P, draws the new king out of %q, gives %g and takes %t"},
    [TERM_KING_SHOT] = {"king shot", "king stroke",
                        "A shot or stroke that ends in the opponent's king row, so that you come "
                        "out of it with a king.",
                        "W:W18,20,21,22,24,25,26,27,29,30,31,32:B1,2,3,5,6,7,8,9,11,12,14,16",
                        "18-15 11x18 20x4", "a king shot: %S %P, gives %g, takes %t and crowns"},
    [TERM_STROKE] = {"stroke", "",
                     "Forced play in which you give two or more pieces and take two or more. The "
                     "gain may be a piece, a king or only the better position.",
                     "W:W18,19,21,22,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,20",
                     "19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8",
                     "a stroke: %S %P, gives %g and takes %t"},
    [TERM_SHOT] = {"shot", "", "Forced play in which you give one piece and take two or more.",
                   "B:W14,24,26,27,28,30,31,32:B1,2,3,4,5,8,11,16", "16-19 24x15 11x9",
                   "a shot: %S %P, gives %g and takes %t"},
    [TERM_PITCH_AND_SQUEEZE] =
        {"pitch-and-squeeze", "",
         "Give a man, then squeeze an enemy man that has come too far. You win the man back, and "
         "your opponent has spent the time defending.",
         "W:W18,21,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,19", "18-14 9x18 27-24",
         "a pitch-and-squeeze: %S %P, then wins the man back with a squeeze on %q"},
    [TERM_STEAL] = {"steal", "",
                    "Winning a piece for nothing, by attacking one that cannot be backed up, moved "
                    "away or traded off.",
                    "W:W20,21,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,15,19", "27-23",
                    "a steal: %S attacks %p with %m and %w a piece"},
    [TERM_SACRIFICE] =
        {"sacrifice", "",
         "Giving a piece with no forced way to win it back, for a king, a bind or a clear road.",
         "W:W13,17,19,21,27,31:B1,10,11,12,14,20", "13-9 14x5 17-14",
         "a sacrifice: %S gives up material with %m"},
    [TERM_TRIANGLE] = {"triangle", "petroff's triangle, old special",
                       "The winning post for three kings against one: one king on the Mason-Dixon "
                       "line and one on each half of the double line. From it the Old Special "
                       "pitches twice and takes the lone king.",
                       "B:WK10,K11,K23:BK31", "31-13 23-16 13-31 10-24 31x20 11-2 20x11 2x16",
                       "the triangle: %S's kings stand on %q"},
    [TERM_LOCK] = {"lock", "pin",
                   "A group of men, none of which can move without loss, held by fewer enemy "
                   "pieces. The holder has pieces to spare elsewhere.",
                   "B:W21,22,25,28,32:B4,8,10,12,13", "10-14",
                   "a lock: after %m, %p cannot move without loss"},
    [TERM_CRAMP] = {"cramp", "",
                    "A position in which nearly every move loses a piece, though nothing is "
                    "threatened. The cramped side soon runs out of safe moves.",
                    "B:W18,19,21,22,23,25,26,27,28,31,32:B1,2,3,4,5,7,8,9,10,14,20", "1-6",
                    "a cramp: %R"},
    [TERM_ELBOW] =
        {"elbow", "belly",
         "A man with two friends beside it at a right angle. Pitch to the elbow and it must "
         "capture; your man then jumps one arm, lands where the elbow stood and jumps the other.",
         "W:W18,20,21,22,24,25,26,27,29,30,31,32:B1,2,3,5,6,7,8,9,11,12,14,16", "18-15 11x18 20x4",
         "a pitch to the elbow: %m draws off %p, and both its arms are jumped"},
    [TERM_DOUBLE_PITCH] =
        {"double pitch", "",
         "One move that gives two men in a single jump, to be won back afterwards.",
         "B:W12,13,18,20,25,27,28,30,31,32:B1,2,3,4,5,6,7,21", "3-8 12x10 6x29",
         "a double pitch: %m gives %p at once"},
    [TERM_SPARE_MOVE] = {"spare move", "free move",
                         "A time move that loads a shot. Your opponent is already bound to "
                         "capture, so you can put a man where the combination needs it.",
                         "B:W21,24,26,27,28,30,31,32:B1,2,3,4,5,7,8,16,17",
                         "7-11 21x14 16-19 24x15 11x9",
                         "a spare move: %O must take on %q, so %S has time for %m"},
    [TERM_TIME_MOVE] =
        {"time move", "waiting move",
         "A move made to hand over the turn: either while the opponent is bound to capture, or to "
         "keep your formation whole while the opponent's good moves run out.",
         "B:W13,17,19,21,22,23,25,27,30,31,32:B1,2,3,5,6,8,10,11,12,14,20", "5-9",
         "a time move: %R"},
    [TERM_SIDE_SPEARHIT] = {"side-spearhit", "",
                            "Offering a man that has no shaft behind it. The piece that takes it "
                            "lands beside another of your men, which starts a double jump.",
                            "W:W18,20,21,22,25,26,27,29,30,31,32:B1,2,3,5,6,7,8,9,11,12,19",
                            "18-14 9x18 22x24",
                            "a side-spearhit: %S offers %m and jumps back in from the side"},
    [TERM_PITCH] = {"pitch", "",
                    "Giving a piece on purpose, when you can win it back by force. It moves an "
                    "enemy piece to where you want it, or buys a move.",
                    "W:W18,19,21,22,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,20",
                    "19-15 10x19 18-14 9x18 22x8", "a pitch: %m gives %p, to be won back"},
    [TERM_UNPROP] = {"unprop", "",
                     "Moving away the man that backs up a prop, so that the opponent must jump and "
                     "you can jump back.",
                     "B:W13,17,20,21,24,25,26,28,30,31,32:B1,2,3,6,7,9,10,11,12,14,19",
                     "10-15 17x10 7x14", "an unprop: %m makes %O take %p, and %S takes back"},
    [TERM_WINDOW] = {"window", "",
                     "An empty square with an enemy man on each of the two squares beyond it. A "
                     "spearhit into the window makes one of them capture, and breaks up the pair.",
                     "W:W18,19,21,23,24,26,28,29,30,32:B1,2,3,4,5,6,7,9,10,11",
                     "19-15 10x19 24x8 4x11", "a spearhit into the window on %q: %m"},
    [TERM_SPEARHIT] = {"spearhit", "",
                       "Pushing the head of a spear along its own diagonal, so that the opponent "
                       "must take it and you take back at once.",
                       "B:W20,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,16",
                       "16-19 23x16 12x19", "a spearhit: %S offers %m and takes back at once"},
    [TERM_SQUEEZE] = {"squeeze", "",
                      "Moving up against an enemy man so that you threaten to jump it, while it "
                      "cannot jump you.",
                      "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,16", "24-20",
                      "a squeeze: %m attacks %p"},
    [TERM_TRADE] = {"trade", "exchange, cut",
                    "Forced play in which both sides lose the same number of pieces. To cut is to "
                    "trade off an advanced man.",
                    "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15",
                    "22-18 15x22 25x18", "a trade: %S plays %m, %g for %t"},
    [TERM_DYKE] = {"dyke", "dike",
                   "A wall of five men from the double corner to the far key square: 1, 6, 10, 15 "
                   "and 19 for Black, or 32, 27, 23, 18 and 14 for White. It rules the centre, but "
                   "built too early it can cramp its owner.",
                   "B:W13,20,21,22,24,26,28,29,30,31,32:B1,2,3,5,6,7,9,10,11,12,19", "11-15",
                   "the Dyke: %S has %q"},
    [TERM_LINES_OF_DEFENCE] =
        {"lines of defence", "lines of defense, line of defence",
         "Three men in a row behind your key square: 7, 10 and 14 for Black, or 26, 23 and 19 for "
         "White. When both sides hold theirs, a draw is likely.",
         "B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,16", "9-14",
         "a line of defence: %S has %q"},
    [TERM_PROP] = {"prop", "",
                   "A man set right against an enemy man, and safe only because a friend fills the "
                   "square behind it.",
                   "B:W18,19,21,23,25,26,27,28,30,31,32:B1,2,3,4,5,6,7,8,9,10,20", "10-14",
                   "a prop: %m stands against %p, backed from behind"},
    [TERM_SPEAR] = {"spear", "",
                    "Two or more of your men in a row on one diagonal, ready to trade. The front "
                    "man is the head and the rest are the shaft.",
                    "B:W20,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,16",
                    "16-19 23x16 12x19", "a spear: %S lines up %q"},
    [TERM_KEY_SQUARES] = {"key squares", "key square",
                          "14 for Black and 19 for White. Most openings are a fight to hold your "
                          "own and to trade off the man on your opponent's.",
                          "B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,16",
                          "9-14", "a key square: %S occupies %q"},
    [TERM_CENTRE] = {"centre", "center",
                     "14 and 15 for Black, 18 and 19 for White. Men there can go to either wing.",
                     "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12", "11-15",
                     "the centre: %S occupies %q"},
    [TERM_OUTPOST] = {"outpost", "",
                      "The side square next to the opponent's double corner: 20 for Black and 13 "
                      "for White. A man there cannot be jumped, and hems that corner in.",
                      "W:W17,21,22,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,10,11,12,14,16",
                      "17-13 16-20", "an outpost: %S occupies %q"},
    [TERM_ENDGAME_FORMATION] =
        {"endgame formation", "endgame formations",
         "A strong defence for the ending: 3, 7, 8 and 11 for Black, or 30, 26, 25 and 22 for "
         "White. Later it is the same without the man on 8 or 25.",
         "B:W16,21,26,28,31:B3,6,7,20,24", "20x11", "the endgame formation: %S has %q"},
    [TERM_ENDGAME_GUARD] = {"endgame guard", "guard",
                            "A man kept at home on 2 for Black, or on 31 for White. In the ending "
                            "it can step out to stop a man that heads for either corner.",
                            "B:WK17,21,25,26,27,30:B2,6,11,13", "13x22x31x24",
                            "the endgame guard: %S keeps a man on %q"},
    [TERM_MASON_DIXON_LINE] =
        {"mason-dixon line", "mason, long diagonal, single corner file",
         "The long diagonal, from 4 to 29. Men slide along it into the centre, and three kings "
         "must hold it to catch one.",
         "W:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,12,14,16", "22-18",
         "the Mason-Dixon line: %S plays %m on the long diagonal"},
    [TERM_DOUBLE_LINE] = {"double line", "",
                          "The two diagonals that join the double corners, from 1 to 28 and from 5 "
                          "to 32. A lone king that has lost the long diagonal runs here.",
                          "B:WK2,K22,K31:BK21", "21-14", "the double line: %S's king goes to %q"},
    [TERM_VACATING_THE_KING_ROW] =
        {"vacating the king row", "king row, vacate",
         "Moving a man off your own back row. It brings up a reserve, and opens a square on which "
         "an enemy man can crown.",
         "B:W19,21,22,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,16", "4-8",
         "vacating the king row: %m opens %q"},
    [TERM_HANGING_PIECE] =
        {"hanging piece", "loose piece",
         "A piece that is left where it can be jumped, with too little to take in return.",
         "B:W23,29,30:B2,3,14", "14-18 23x14", NULL},
    [TERM_WRONG_JUMP] =
        {"wrong jump", "",
         "With a choice of captures, the one that comes out worse. It may leave a piece to be "
         "taken, or leave a second jump due, which gives your opponent a free move.",
         "B:W7,18,26,29:B1,8,22,23", "22x15 26x10", NULL},
    [TERM_THREAT] = {"threat", "",
                     "A shot that is ready to be played at the next turn. It wins a piece if every "
                     "way of meeting it gives one up.",
                     "W:W14,15,18,19,21,29,30,31:B2,3,4,6,12,K32", "29-25 3-7 30-26 7-10 14x7 32x3",
                     NULL},
    [TERM_ZUGZWANG] = {"zugzwang", "out of moves",
                       "Running out of safe moves. Nothing is threatened, but you must move, and "
                       "every move gives up a piece.",
                       "B:W19,30:B12,14", "14-17 30-25 12-16 19x12", NULL},
    [TERM_LAST_MOVE] = {"last move", "the move, opposition",
                        "With equal numbers, the power to block the other side if the men simply "
                        "advance. An exchange can hand it over, and `last-move` says who has it.",
                        "B:W13,31:B1,5", "5-9 13x6 1x10 31-26 10-14 26-22 14-17 22x13", NULL},
    [TERM_BREAKTHROUGH] = {"breakthrough", "",
                           "A man gets past the defence and crowns well before the other side can. "
                           "A flying king is often worth a man or two to get.",
                           "B:W16,32:B3,5", "3-7 16-12 5-9 12-8 9-14 8-4", NULL},
};
