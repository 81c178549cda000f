/* Encodings and durations, as people save and type them. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>
#include <uchar.h>

#define DECLARED(encoding) "<?xml version='1.0' encoding = '" encoding "'?>\r\n"
#define NAMED(id) CHART("<state id='" id "'/>")

static void assert_state(const void *bytes, size_t size, const char *name, bool warns) {
    hpsm_scxml *file = load_bytes(bytes, size, (hpsm_scxml_desc){0});
    ck_assert_msg(file, "refused: %s", problems);
    ck_assert_str_eq(hpsm_chart_state(hpsm_scxml_chart(file), 0)->name, name);
    ck_assert_int_eq(problems[0] != '\0', warns);
    hpsm_scxml_destroy(file);
}

START_TEST(eight_bit_files_give_utf8_names) {
    static const struct {
        const char *text, *name;
        bool warns;
    } examples[] = {
        {NAMED("菜单"), "菜单", false},
        {"\xEF\xBB\xBF" DECLARED("windows-1252") NAMED("menü"), "menü", false},
        {DECLARED("utf-16") NAMED("menü"), "menü", false},
        {DECLARED("ISO-8859-1") NAMED("men\xFC"), "menü", false},
        {DECLARED("Windows-1252") NAMED("\x8Cuvre\x80"), "Œuvre€", false},
        {DECLARED("Shift_JIS") NAMED("menu"), "menu", false},
        {DECLARED("UTF-8") NAMED("men\xFC"), "menü", true},
        {NAMED("men\xFC") "\r\n\x1A", "menü", true},
        {DECLARED("ISO-8859-1") NAMED("menü"), "menü", true},
    };
    for (size_t i = 0; i < HPSM_COUNT(examples); i++)
        assert_state(examples[i].text, strlen(examples[i].text), examples[i].name,
                     examples[i].warns);
}
END_TEST

START_TEST(utf16_loads_in_either_order_with_or_without_a_mark) {
    static const char16_t units[] = u"\uFEFF" DECLARED("UTF-8") NAMED("菜ü🎮");
    for (size_t big = 0; big < 2; big++) {
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < HPSM_COUNT(units); i++) {
            bytes[2 * i + big] = (unsigned char)(units[i] & 0xFF);
            bytes[2 * i + 1 - big] = (unsigned char)(units[i] >> 8);
        }
        assert_state(bytes, sizeof bytes, "菜ü🎮", false);
        assert_state(bytes + 2, sizeof bytes - 4, "菜ü🎮", false);
    }
}
END_TEST

START_TEST(another_encoding_is_refused_by_name) {
    assert_refused(DECLARED("windows-1251") NAMED("\xEC\xE5\xED\xFE"),
                   "windows-1251 is not supported: save the file as UTF-8");
}
END_TEST

START_TEST(utf32_is_refused_by_name_in_either_order_with_or_without_a_mark) {
    static const char32_t units[] = U"\uFEFF" NAMED("a");
    for (size_t form = 0; form < 4; form++) {
        size_t big = form % 2, skipped = form / 2 * 4;
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (unsigned char)(units[i / 4] >> 8 * (big ? 3 - i % 4 : i % 4));
        ck_assert_ptr_null(
            load_bytes(bytes + skipped, sizeof bytes - skipped, (hpsm_scxml_desc){0}));
        ck_assert_ptr_nonnull(strstr(problems, "UTF-32 is not supported"));
    }
}
END_TEST

START_TEST(a_duration_may_be_written_in_many_ways) {
    static const char *const ways[] = {
        "1.5s", "1500ms", " 1500 MS ", "1500", ".025m", "01.50s", "1.500000000000000000000000001s"};
    for (size_t i = 0; i < HPSM_COUNT(ways); i++) {
        char text[256];
        snprintf(text, sizeof text, IN_STATE("<transition hpsm:after='%s' target='a'/>"), ways[i]);
        hpsm_scxml *file = load(text);
        ck_assert_msg(file, "refused: %s", problems);
        ck_assert_double_eq_tol(hpsm_chart_transition(hpsm_scxml_chart(file), 0)->after, 1.5,
                                1e-12);
        hpsm_scxml_destroy(file);
    }
}
END_TEST

Suite *encodings_suite(void) {
    return SUITE("encodings", eight_bit_files_give_utf8_names,
                 utf16_loads_in_either_order_with_or_without_a_mark,
                 another_encoding_is_refused_by_name,
                 utf32_is_refused_by_name_in_either_order_with_or_without_a_mark,
                 a_duration_may_be_written_in_many_ways);
}
