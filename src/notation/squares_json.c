#include "notation/squares_json.h"

void squares_json(Text *out, const char *key, Squares squares) {
    json_begin_list(out, key);
    while (squares)
        json_integer(out, NULL, squares_pop(&squares) + 1);
    json_end_list(out);
}

void square_list_json(Text *out, const char *key, const uint8_t *squares, int count) {
    json_begin_list(out, key);
    for (int i = 0; i < count; i++)
        json_integer(out, NULL, squares[i] + 1);
    json_end_list(out);
}
