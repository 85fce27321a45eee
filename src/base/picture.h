// A picture as a list of filled shapes, the last on top, which can be written as SVG or as PNG.
#pragma once

#include "base/array.h"
#include "base/text.h"

#include <stdint.h>

typedef struct {
    int x; // to the right
    int y; // downward
} Point;

typedef enum { SHAPE_POLYGON, SHAPE_DISC, SHAPE_LABEL, SHAPE_CENTRED_LABEL } ShapeKind;

enum { MAX_CORNERS = 7, LABEL_SIZE = 160 };

typedef struct {
    ShapeKind kind;
    uint32_t colour;           // 0xRRGGBB
    int size;                  // the number of corners, the radius, or the height of the type
    Point points[MAX_CORNERS]; // the corners, the centre, or a place on the baseline
    char label[LABEL_SIZE];
} Shape;

// Starts as {0}, and free(shapes.items) ends it. `failed` is set when memory runs out.
typedef struct {
    int width;
    int height;
    ARRAY(Shape) shapes;
    bool failed;
} Picture;

static inline void picture_add(Picture *picture, Shape shape) {
    picture->failed |= !ARRAY_PUSH(&picture->shapes, shape);
}

// Adds an element for each shape, to go inside an <svg>.
void picture_svg_elements(Text *out, const Picture *picture);
// Adds a PNG file that is `pixels` wide. From src/platform; a browser has its own way.
bool picture_png(Text *out, const Picture *picture, int pixels, Error *error);

// Adds text that stays text in HTML and SVG, in an attribute too.
void html_escape(Text *out, const char *text);
// The same, with each hyphened word in a <span>, which a style can keep a browser from breaking in
// the middle of a move. `words` is cut up.
void html_add_unbroken(Text *out, char *words);
