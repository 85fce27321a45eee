#include "base/picture.h"

#include <string.h>

void html_escape(Text *out, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text) {
        size_t plain = strcspn(text, special);
        text_add_bytes(out, text, plain);
        text += plain;
        if (*text)
            text_add(out, entities[strchr(special, *text++) - special]);
    }
}

void html_add_unbroken(Text *out, char *words) {
    for (char *word = words, *space; word; word = space ? space + 1 : NULL) {
        if ((space = strchr(word, ' ')))
            *space = '\0';
        bool hyphened = strchr(word, '-');
        text_add(out, hyphened ? "<span>" : "");
        html_escape(out, word);
        text_format(out, "%s%s", hyphened ? "</span>" : "", space ? " " : "");
    }
}

static void add_element(Text *out, const Shape *shape) {
    Point at = shape->points[0];
    if (shape->kind == SHAPE_POLYGON) {
        text_add(out, "<path d=\"");
        for (int i = 0; i < shape->size; i++)
            text_format(out, "%c%d %d", i ? 'L' : 'M', shape->points[i].x, shape->points[i].y);
        text_format(out, "z\" fill=\"#%06x\"/>", (unsigned)shape->colour);
    } else if (shape->kind == SHAPE_DISC) {
        text_format(out, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" fill=\"#%06x\"/>", at.x, at.y,
                    shape->size, (unsigned)shape->colour);
    } else {
        text_format(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\"%s>", at.x, at.y,
                    shape->size, (unsigned)shape->colour,
                    shape->kind == SHAPE_CENTRED_LABEL ? " text-anchor=\"middle\"" : "");
        html_escape(out, shape->label);
        text_add(out, "</text>");
    }
}

void picture_svg_elements(Text *out, const Picture *picture) {
    text_add(out, "<g font-family=\"DejaVu Sans,Verdana,sans-serif\">");
    for (size_t i = 0; i < picture->shapes.count; i++)
        add_element(out, &picture->shapes.items[i]);
    text_add(out, "</g>");
    out->failed |= picture->failed;
}
