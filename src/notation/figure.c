#include "notation/figure.h"

#include "base/utf8.h"
#include "notation/fen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In the picture's units.
enum {
    SQUARE = 100,
    FRAME = 5,
    MARGIN = 10,
    SIDE = 8 * SQUARE + 2 * MARGIN,
    RADIUS = 35,
    RIM = 4,
    NAME_TYPE = 26,
    CAPTION_TYPE = 32,
    CAPTION_LINE = 44,
    HATCH = 20
};
// What fits under the board, where a capital takes 3 and any other letter 2.
enum { CAPTION_ROOM = 74 };
enum { INK_BLACK = 0x000000, INK_WHITE = 0xFFFFFF };

const char *const figure_ink_names[] = {"colour", "grey", "newsprint", NULL};

static const struct {
    uint32_t unused, playing, name, black, white, arrow;
} inks[] = {{0xEEDCAE, 0x3D7757, INK_WHITE, 0x26221F, 0xFFFDF7, 0xE8590C},
            {INK_WHITE, 0xD4D4D4, INK_BLACK, INK_BLACK, INK_WHITE, 0x555555},
            {INK_WHITE, INK_WHITE, INK_BLACK, INK_BLACK, INK_WHITE, INK_BLACK}};

static Point corner_of(int row, int column, const FigureStyle *style) {
    if ((style->notation == NOTATION_JAMAICAN) != style->flipped)
        column = 7 - column;
    return (Point){MARGIN + SQUARE * column, MARGIN + SQUARE * (style->flipped ? 7 - row : row)};
}

// A little off the middle, to leave the square's name in sight.
static Point centre_of(int square, const FigureStyle *style) {
    Point corner = corner_of(square_row(square), square_column(square), style);
    return (Point){corner.x + SQUARE / 2 + (style->unnamed ? 0 : 6),
                   corner.y + SQUARE / 2 + (style->unnamed ? 0 : 9)};
}

static void add_square(Picture *picture, Point at, int side, uint32_t colour) {
    picture_add(picture,
                (Shape){SHAPE_POLYGON,
                        colour,
                        4,
                        {at, {at.x + side, at.y}, {at.x + side, at.y + side}, {at.x, at.y + side}},
                        ""});
}

// Each line is drawn once from the top left corner and once from the bottom right.
static void add_hatching(Picture *picture, Point at) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        Point from = {at.x + (sign < 0) * SQUARE, at.y + (sign < 0) * SQUARE};
        for (int near = HATCH / 2 - 2; near < SQUARE; near += HATCH) {
            int one = sign * near, other = sign * (near + 4);
            picture_add(picture, (Shape){SHAPE_POLYGON,
                                         INK_BLACK,
                                         4,
                                         {{from.x + one, from.y},
                                          {from.x + other, from.y},
                                          {from.x, from.y + other},
                                          {from.x, from.y + one}},
                                         ""});
        }
    }
}

static void draw_board(Picture *picture, const FigureStyle *style) {
    add_square(picture, (Point){MARGIN - FRAME, MARGIN - FRAME}, 8 * SQUARE + 2 * FRAME, INK_BLACK);
    add_square(picture, (Point){MARGIN, MARGIN}, 8 * SQUARE, inks[style->ink].unused);
    for (int row = 0; row < 8; row++)
        for (int column = 0; column < 8; column++) {
            int square = square_at(row, column);
            Point at = corner_of(row, column, style);
            if (style->ink != INK_NEWSPRINT && square != NO_SQUARE)
                add_square(picture, at, SQUARE, inks[style->ink].playing);
            else if (style->ink == INK_NEWSPRINT && square == NO_SQUARE)
                add_hatching(picture, at);
            if (square == NO_SQUARE || style->unnamed)
                continue;
            Shape name = {SHAPE_LABEL,
                          inks[style->ink].name,
                          NAME_TYPE,
                          {{at.x + 3, at.y + NAME_TYPE - 1}},
                          ""};
            memcpy(name.label, square_name(square, style->notation).text, sizeof(SquareName));
            picture_add(picture, name);
        }
}

static void draw_pieces(Picture *picture, Position position, const FigureStyle *style) {
    static const Point crown[] = {{-17, 14}, {-22, -14}, {-9, -3}, {0, -19},
                                  {9, -3},   {22, -14},  {17, 14}};
    for (Squares pieces = position_occupied(position); pieces;) {
        int square = squares_pop(&pieces);
        bool black = squares_have(position.pieces[BLACK], square);
        Point at = centre_of(square, style);
        picture_add(picture, (Shape){SHAPE_DISC, INK_BLACK, RADIUS, {at}, ""});
        picture_add(picture, (Shape){SHAPE_DISC,
                                     black ? inks[style->ink].black : inks[style->ink].white,
                                     RADIUS - RIM,
                                     {at},
                                     ""});
        Shape king = {SHAPE_POLYGON, black ? INK_WHITE : INK_BLACK, COUNT_OF(crown), {{0}}, ""};
        for (size_t i = 0; i < COUNT_OF(crown); i++)
            king.points[i] = (Point){at.x + crown[i].x, at.y + crown[i].y};
        if (squares_have(position.kings, square))
            picture_add(picture, king);
    }
}

// One leg of an arrow, wider by `edge` all round. The first starts at its piece's rim, and only the
// last has a head.
static void add_leg(Picture *picture, Point from, Point to, bool first, bool last, int edge,
                    uint32_t colour) {
    double length = hypot(to.x - from.x, to.y - from.y), shaft = 5 + edge;
    double tail = first ? RADIUS - 8 - edge : -shaft,
           neck = last ? length - 30 - edge : length + shaft;
    double barb = last ? 17 + 2 * edge : shaft, tip = last ? length + 6 + 2 * edge : neck;
    const double outline[][2] = {{tail, shaft}, {neck, shaft},  {neck, barb},  {tip, 0},
                                 {neck, -barb}, {neck, -shaft}, {tail, -shaft}};
    double dx = (to.x - from.x) / length, dy = (to.y - from.y) / length;
    Shape leg = {SHAPE_POLYGON, colour, COUNT_OF(outline), {{0}}, ""};
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        leg.points[i] = (Point){from.x + (int)lround(outline[i][0] * dx - outline[i][1] * dy),
                                from.y + (int)lround(outline[i][0] * dy + outline[i][1] * dx)};
    picture_add(picture, leg);
}

static void draw_arrow(Picture *picture, const Route *route, const FigureStyle *style, int edge) {
    for (int i = 1; i < route->length; i++)
        if (route->squares[i - 1] != route->squares[i])
            add_leg(picture, centre_of(route->squares[i - 1], style),
                    centre_of(route->squares[i], style), i == 1, i + 1 == route->length, edge,
                    edge ? INK_WHITE : inks[style->ink].arrow);
}

// Copies as many words as fit into `line`, and returns the rest. A longer word is broken.
static const char *take_line(const char *text, Text *line) {
    const char *rest = NULL;
    size_t whole_words = 0;
    for (int used = 0; *text && *text != '\n';) {
        if (*text == ' ')
            rest = text + 1, whole_words = line->length;
        if (used >= CAPTION_ROOM) {
            text_truncate(line, rest ? whole_words : line->length);
            return rest ? rest : text;
        }
        uint32_t character = UTF8_REPLACEMENT;
        size_t length = utf8_decode(text, strlen(text), &character);
        utf8_add(line, character < ' ' ? ' ' : character); // XML has no place for controls
        used += 2 + ((character >= 'A' && character <= 'Z') ||
                     (character >= 0x400 && character < 0x430));
        text += length ? length : 1;
    }
    return text + (*text == '\n');
}

static void draw_caption(Picture *picture, const char *caption) {
    Text line = {0};
    while (*caption) {
        text_truncate(&line, 0);
        caption = take_line(caption, &line);
        picture->height += CAPTION_LINE;
        Shape label = {SHAPE_CENTRED_LABEL,
                       INK_BLACK,
                       CAPTION_TYPE,
                       {{SIDE / 2, picture->height - MARGIN}},
                       ""};
        snprintf(label.label, sizeof label.label, "%s", text_string(&line));
        picture_add(picture, label);
    }
    picture->height += picture->height > SIDE ? MARGIN : 0;
    picture->failed |= line.failed;
    text_free(&line);
}

Picture figure_draw(Position position, const FigureStyle *style) {
    Picture picture = {.width = SIDE, .height = SIDE};
    draw_board(&picture, style);
    draw_pieces(&picture, position, style);
    // White edges keep the arrows in sight over black pieces, and go first so as to hide none.
    for (int edge = 3; edge >= 0; edge -= 3)
        for (size_t i = 0; i < style->arrow_count; i++)
            draw_arrow(&picture, &style->arrows[i], style, edge);
    draw_caption(&picture, style->caption ? style->caption : "");
    return picture;
}

static void take_elements(Text *out, Picture *picture, const char *closing) {
    picture_svg_elements(out, picture);
    text_add(out, closing);
    free(picture->shapes.items);
}

void figure_svg(Text *out, Position position, const FigureStyle *style, int pixels) {
    Picture picture = figure_draw(position, style);
    text_format(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\" role=\"img\"><title>%s</title><rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>",
        pixels, (pixels * picture.height + SIDE / 2) / SIDE, SIDE, picture.height,
        fen_of(position).text);
    take_elements(out, &picture, "</svg>\n");
}

void svg_define_boards(Text *out) {
    text_add(out, "<svg class=\"defs\" aria-hidden=\"true\"><defs>\n");
    for (Notation notation = 0; notation_names[notation]; notation++) {
        Picture board = {0};
        draw_board(&board, &(FigureStyle){.ink = INK_GREY, .notation = notation});
        text_format(out, "<g id=\"board-%s\">", notation_names[notation]);
        take_elements(out, &board, "</g>\n");
    }
    text_add(out, "</defs></svg>\n");
}

void svg_format_diagram(Text *out, Position position, Notation notation) {
    Picture pieces = {0};
    draw_pieces(&pieces, position, &(FigureStyle){.ink = INK_GREY, .notation = notation});
    text_format(
        out, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\"><use href=\"#board-%s\"/>",
        SIDE, SIDE, fen_of(position).text, notation_names[notation]);
    take_elements(out, &pieces, "</svg>");
}
