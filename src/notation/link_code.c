#include "notation/link_code.h"

#include "base/bytes.h"
#include "base/number.h"
#include "base/version.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Not Base64: programs for messages take its other two characters for punctuation or for italics.
static const char alphabet[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

enum { BASE = 62, CHECK_LENGTH = 4, RULES_RADIX = 16 };

bool number_push(LongNumber *number, int value, int radix) {
    assert(value >= 0 && value < radix);
    uint64_t carry = (uint64_t)value;
    for (size_t i = 0; i < number->length || carry; i++, carry /= BASE) {
        if (i == LONGEST_CODE)
            return false;
        number->length += i == number->length;
        carry += number->digits[i] * (uint64_t)radix;
        number->digits[i] = (uint8_t)(carry % BASE);
    }
    return true;
}

int number_pop(LongNumber *number, int radix) {
    uint64_t rest = 0;
    for (size_t i = number->length; i-- > 0; rest %= (uint64_t)radix) {
        rest = rest * BASE + number->digits[i];
        number->digits[i] = (uint8_t)(rest / (uint64_t)radix);
    }
    while (number->length && !number->digits[number->length - 1])
        number->length--;
    return (int)rest;
}

void link_name_copy(char *name, const char *text, int most) {
    size_t length = text ? strlen(text) : 0;
    while (length > (size_t)most || (length && (text[length] & 0xC0) == 0x80))
        length--;
    memcpy(name, text ? text : "", length);
    name[length] = '\0';
}

bool number_push_name(LongNumber *number, const char *name, int most) {
    for (size_t i = strlen(name); i-- > 0;)
        if (!number_push(number, (unsigned char)name[i], 256))
            return false;
    return number_push(number, (int)strlen(name), most + 1);
}

void number_pop_name(LongNumber *number, char *name, int most) {
    for (int left = number_pop(number, most + 1); left > 0; left--)
        *name++ = (char)max_int(number_pop(number, 256), ' ');
    *name = '\0';
}

bool number_push_rules(LongNumber *number, const Rules *rules) {
    return number_push(number, (int)(rules - rules_all), RULES_RADIX);
}

const Rules *number_pop_rules(LongNumber *number, Error *error) {
    int index = number_pop(number, RULES_RADIX);
    if (index < RULES_COUNT)
        return &rules_all[index];
    error_set(error, ERROR_INPUT, "this link's rules need a newer Spearhit");
    return NULL;
}

static void sorted_moves(const Rules *rules, Position position, MoveList *list) {
    moves_generate(rules, position, list);
    moves_sort(list);
}

bool number_push_move(LongNumber *number, const Rules *rules, Position position, Move move) {
    MoveList legal;
    sorted_moves(rules, position, &legal);
    return number_push(number, moves_find(&legal, move), legal.count);
}

bool number_pop_move(LongNumber *number, const Rules *rules, Position position, Move *move) {
    MoveList legal;
    sorted_moves(rules, position, &legal);
    if (legal.count)
        *move = legal.moves[number_pop(number, legal.count)];
    return legal.count > 0;
}

static void write_check(const char *code, size_t length, char check[CHECK_LENGTH]) {
    uint64_t sum = bytes_checksum(code, length);
    for (int i = 0; i < CHECK_LENGTH; i++, sum /= BASE)
        check[i] = alphabet[sum % BASE];
}

bool link_code_write(Text *out, const LongNumber *number, int version, Error *error) {
    char code[1 + LONGEST_CODE + CHECK_LENGTH] = {alphabet[version]};
    for (size_t i = 0; i < number->length; i++)
        code[1 + i] = alphabet[number->digits[i]];
    write_check(code, 1 + number->length, code + 1 + number->length);
    text_add_bytes(out, code, 1 + number->length + CHECK_LENGTH);
    return text_check(out, error);
}

bool link_damaged(Error *error) {
    return error_set(error, ERROR_INPUT,
                     "this link was cut short or changed on its way: ask for it to be sent again");
}

bool link_code_read(const char *code, int latest, LongNumber *number, Error *error) {
    size_t length = strspn(code, alphabet);
    if (code[length] || length <= 1 + CHECK_LENGTH || length > 1 + LONGEST_CODE + CHECK_LENGTH)
        return link_damaged(error);
    char check[CHECK_LENGTH];
    write_check(code, length - CHECK_LENGTH, check);
    if (memcmp(check, code + length - CHECK_LENGTH, CHECK_LENGTH) != 0)
        return link_damaged(error);
    number->length = length - 1 - CHECK_LENGTH;
    for (size_t i = 0; i < number->length; i++)
        number->digits[i] = (uint8_t)(strchr(alphabet, code[1 + i]) - alphabet);
    return version_check("link", strchr(alphabet, *code) - alphabet, latest, error);
}
