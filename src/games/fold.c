#include "games/fold.h"

#include "base/array.h"
#include "base/utf8.h"

#include <string.h>

// For each character from the first of a range, its small letter with no accent, or '.' if that is
// itself. The keys are stored, so they must be the same in every build, and no system's own tables
// will do. tests/games checks these against Unicode's.
enum { LATIN = 0xC0, GREEK_AND_CYRILLIC = 0x370, MORE_LATIN = 0x1E00 };

static const uint_least16_t latin[] = u"aaaaaaæceeeeiiiidnooooo ouuuuyþ.aaaaaa.ceeeeiiii"
                                      u"dnooooo ouuuuy.yaaaaaaccccccccddddeeeeeeeeeegggg"
                                      u"gggghhhhiiiiiiiiiiĳ.jjkk.llllllllllnnnnnn.ŋ.oooo"
                                      u"ooœ.rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"
                                      u".ɓƃ.ƅ.ɔƈ.ɖɗƌ..ǝəɛƒ.ɠɣ.ɩɨƙ...ɯɲ.ɵooƣ.ƥ.ʀƨ.ʃ..ƭ.ʈu"
                                      u"uʊʋƴ.ƶ.ʒƹ...ƽ.......ǆǆ.ǉǉ.ǌǌ.aaiioouuuuuuuuuu.aa"
                                      u"aaææǥ.ggkkooooʒʒjǳǳ.ggƕƿnnaaææooaaaaeeeeiiiioooo"
                                      u"rrrruuuussttȝ.hhƞ.ȣ.ȥ.aaeeooooooooyy......ⱥȼ.ƚⱦ."
                                      u".ɂ.ƀʉʌɇ.ɉ.ɋ.ɍ.ɏ.";
static const uint_least16_t greek_and_cyrillic[] =
    u"ͱ.ͳ.ʹ.ͷ........ϳ......α.εηι.ο.υωιαβγδεζηθικλμνξο"
    u"πρ.στυφχψωιυαεηιυ.................σ.......ιυουωϗ"
    u"...ϒϒ...ϙ.ϛ.ϝ.ϟ.ϡ.ϣ.ϥ.ϧ.ϩ.ϫ.ϭ.ϯ.....θ..ϸ.ϲϻ..ͻͼͽ"
    u"ееђгєѕііјљњћкиуџабвгдежзииклмнопрстуфхцчшщъыьэюя"
    u".........и......................ее.г...і....киу."
    u"ѡ.ѣ.ѥ.ѧ.ѩ.ѫ.ѭ.ѯ.ѱ.ѳ.ѵ.ѵѵѹ.ѻ.ѽ.ѿ.ҁ.........ҋ.ҍ.ҏ."
    u"ггғ.ҕ.җ.ҙ.қ.ҝ.ҟ.ҡ.ң.ҥ.ҧ.ҩ.ҫ.ҭ.ү.ұ.ҳ.ҵ.ҷ.ҹ.һ.ҽ.ҿ."
    u"ӏжжӄ.ӆ.ӈ.ӊ.ӌ.ӎ..ааааӕ.ееә.әәжжззӡ.ииииооө.өөээуу"
    u"ууууччӷ.ыыӻ.ӽ.ӿ.ԁ.ԃ.ԅ.ԇ.ԉ.ԋ.ԍ.ԏ.ԑ.ԓ.ԕ.ԗ.ԙ.ԛ.ԝ.ԟ."
    u"ԡ.ԣ.ԥ.ԧ.ԩ.ԫ.ԭ.ԯ.";
static const uint_least16_t more_latin[] = u"aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiii"
                                           u"kkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrr"
                                           u"ssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyy"
                                           u"zzzzzzhtwy.s..ß.aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee"
                                           u"eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuu"
                                           u"uuyyyyyyyyỻ.ỽ.ỿ.";

static bool within(uint32_t character, uint32_t first, size_t count) {
    return character >= first && character - first < count;
}

static uint32_t plain_letter(uint32_t character) {
    uint32_t plain = '.';
    if (within(character, 'A', 26))
        plain = character | 0x20;
    else if (within(character, LATIN, COUNT_OF(latin) - 1))
        plain = latin[character - LATIN];
    else if (within(character, GREEK_AND_CYRILLIC, COUNT_OF(greek_and_cyrillic) - 1))
        plain = greek_and_cyrillic[character - GREEK_AND_CYRILLIC];
    else if (within(character, MORE_LATIN, COUNT_OF(more_latin) - 1))
        plain = more_latin[character - MORE_LATIN];
    return plain == '.' ? character : plain;
}

// Apostrophes, accents that follow their letter, and marks that are never seen.
static bool is_dropped(uint32_t character) {
    return character == '\'' || character == '`' || character == 0xAD || character == 0xB4 ||
           within(character, 0x2B9, 7) || within(character, 0x300, 0x70) ||
           within(character, 0x200B, 5) || within(character, 0x2018, 2) || character == 0xFEFF;
}

// All but letters and digits below the accented ones, and Unicode's spaces and punctuation.
static bool parts_words(uint32_t letter) {
    return (letter < LATIN && !within(letter, 'a', 26) && !within(letter, '0', 10)) ||
           within(letter, 0x2000, 0x70) || within(letter, 0x3000, 3);
}

void name_fold(Text *out, const char *name) {
    bool begun = false, parted = false;
    for (size_t left = strlen(name), length; left; name += length, left -= length) {
        uint32_t character = (unsigned char)*name;
        length = character < 0x80 ? 1 : utf8_decode(name, left, &character);
        if (!length) {
            length = 1;
            character = UTF8_REPLACEMENT;
        }
        if (is_dropped(character))
            continue;
        uint32_t letter = plain_letter(character);
        if (parts_words(letter)) {
            parted = begun;
            continue;
        }
        if (parted)
            text_add_char(out, ' ');
        begun = true;
        parted = false;
        if (letter == u'ß' || letter == u'æ' || letter == u'œ' || letter == u'ĳ')
            text_add(out, letter == u'ß'   ? "ss"
                          : letter == u'æ' ? "ae"
                          : letter == u'œ' ? "oe"
                                           : "ij");
        else
            utf8_add(out, letter);
    }
}

// Takes a word of the key, which is not yet in `*taken`, for one of the query.
static bool take_word(const char *key, const char *word, size_t length, bool whole,
                      uint64_t *taken) {
    for (uint64_t bit = 1; *key; bit <<= 1) {
        size_t own = strcspn(key, " ");
        if (!(*taken & bit) && (whole ? own == length : own >= length) &&
            memcmp(key, word, length) == 0) {
            *taken |= bit;
            return true;
        }
        key += own + (key[own] != '\0');
    }
    return false;
}

NameMatch name_match(const char *key, const char *query) {
    if (strcmp(key, query) == 0)
        return MATCH_EXACT;
    NameMatch match = *query ? MATCH_WORDS : MATCH_NONE;
    for (uint64_t taken = 0; *query && match;) {
        size_t length = strcspn(query, " ");
        if (!take_word(key, query, length, true, &taken))
            match = take_word(key, query, length, false, &taken) ? MATCH_STARTS : MATCH_NONE;
        query += length + (query[length] != '\0');
    }
    return match;
}
