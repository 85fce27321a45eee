#include "base/bytes.h"
#include "base/json.h"
#include "base/number.h"
#include "base/utf8.h"
#include "support/testing.h"

#include <math.h>

static void json_has_its_commas_and_escapes(void **state) {
    (void)state;
    Text out = {0};
    json_begin_object(&out, NULL);
    json_string(&out, "a\"", "{\\\n\x1b\xd0\x96\xff\xe2\x80\xa8[");
    json_begin_list(&out, "b");
    json_integer(&out, NULL, -1);
    json_number(&out, NULL, 0.25);
    json_number(&out, NULL, NAN);
    json_string(&out, NULL, NULL);
    json_end_list(&out);
    json_bool(&out, "c", true);
    json_end_object(&out);
    assert_string_equal(out.data, "{\"a\\\"\":\"{\\\\\\n\\u001b\xd0\x96\xef\xbf\xbd\\u2028[\","
                                  "\"b\":[-1,0.25,null,null],\"c\":true}");
    text_free(&out);
}

static void every_character_survives_utf8(void **state) {
    (void)state;
    Text out = {0};
    for (uint32_t character = 1; character <= 0x10FFFF; character += 1 + character / 256) {
        text_truncate(&out, 0);
        utf8_add(&out, character);
        uint32_t read = 0;
        bool surrogate = character >= 0xD800 && character <= 0xDFFF;
        assert_int_equal(utf8_decode(out.data, out.length, &read), surrogate ? 0 : out.length);
        assert_int_equal(read, surrogate ? 0 : character);
        assert_int_equal(utf8_decode(out.data, out.length - 1, &read), 0);
    }
    text_free(&out);
}

static void long_formats_are_whole(void **state) {
    (void)state;
    Text out = {0};
    text_format(&out, "%1000d|", 7);
    assert_int_equal(out.length, 1001);
    assert_string_equal(out.data + 998, " 7|");
    text_free(&out);
}

static void only_whole_numbers_parse(void **state) {
    (void)state;
    int64_t integer;
    double real;
    assert_true(number_parse_integer("-12", &integer) && integer == -12);
    assert_true(number_parse_real("2.5e1", &real) && real == 25);
    static const char *const bad[] = {"", " 1", "1x", "0x10", "nan", "inf", "1e999", "-", NULL};
    for (const char *const *text = bad; *text; text++)
        assert_false(number_parse_integer(*text, &integer) || number_parse_real(*text, &real));
    assert_false(number_parse_integer("99999999999999999999", &integer));
}

static void a_checksum_notices_every_bit_and_the_length(void **state) {
    (void)state;
    unsigned char bytes[77] = {0};
    uint64_t sound = bytes_checksum(bytes, sizeof bytes);
    assert_int_not_equal(bytes_checksum(bytes, sizeof bytes - 1), sound);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (unsigned char)(1 << bit % 8);
        assert_int_not_equal(bytes_checksum(bytes, sizeof bytes), sound);
        bytes[bit / 8] = 0;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_its_commas_and_escapes),
        cmocka_unit_test(every_character_survives_utf8),
        cmocka_unit_test(long_formats_are_whole),
        cmocka_unit_test(only_whole_numbers_parse),
        cmocka_unit_test(a_checksum_notices_every_bit_and_the_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
