#include "common.h"

static hpsm_result put(hpsm_output output, const char *text) {
    return output.write(output.user, text, strlen(text));
}

static const char *dumped(const hpsm_ring *ring) {
    ck_assert_int_eq(hpsm_ring_dump(ring, page()), HPSM_OK);
    return written();
}

START_TEST(a_string_is_appended_to_until_it_is_full) {
    char data[6];
    hpsm_text text = {.data = data, .size = sizeof data};
    ck_assert_int_eq(put(hpsm_to_text(&text), "ab"), HPSM_OK);
    ck_assert_int_eq(put(hpsm_to_text(&text), "cde"), HPSM_OK);
    ck_assert_int_eq(put(hpsm_to_text(&text), "f"), HPSM_E_BUFFER);
    ck_assert_str_eq(data, "abcde");
    ck_assert_uint_eq(text.length, 5);
}
END_TEST

START_TEST(a_full_string_ends_at_a_whole_character) {
    char data[6];
    hpsm_text text = {.data = data, .size = sizeof data};
    ck_assert_int_eq(put(hpsm_to_text(&text), "暂停"), HPSM_E_BUFFER);
    ck_assert_str_eq(data, "暂");
}
END_TEST

START_TEST(a_ring_gives_its_newest_whole_lines) {
    char data[10];
    hpsm_ring ring = {.data = data, .size = sizeof data};
    ck_assert_str_eq(dumped(&ring), "");
    put(hpsm_to_ring(&ring), "one\ntwo\n");
    ck_assert_str_eq(dumped(&ring), "one\ntwo\n");
    put(hpsm_to_ring(&ring), "3\n");
    ck_assert_str_eq(dumped(&ring), "one\ntwo\n3\n");
    put(hpsm_to_ring(&ring), "4\n");
    ck_assert_str_eq(dumped(&ring), "two\n3\n4\n");
    put(hpsm_to_ring(&ring), "5\n");
    ck_assert_str_eq(dumped(&ring), "two\n3\n4\n5\n");
    put(hpsm_to_ring(&ring), "longer than the ring\n6\n");
    ck_assert_str_eq(dumped(&ring), "6\n");
}
END_TEST

START_TEST(a_stream_gets_the_text) {
    FILE *file = tmpfile();
    char line[16] = "";
    ck_assert_ptr_nonnull(file);
    ck_assert_int_eq(put(hpsm_to_file(file), "hello\n"), HPSM_OK);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    ck_assert_ptr_nonnull(fgets(line, sizeof line, file));
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_str_eq(line, "hello\n");
}
END_TEST

START_TEST(a_stream_that_cannot_be_written_is_an_error) {
    FILE *file = fopen("/dev/null", "r");
    ck_assert_ptr_nonnull(file);
    hpsm_result result = hpsm_chart_diagram(CHART(STATES({.id = A})), HPSM_DOT, hpsm_to_file(file));
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_int_eq(result, HPSM_E_IO);
}
END_TEST

Suite *output_suite(void) {
    return SUITE("output", a_string_is_appended_to_until_it_is_full,
                 a_full_string_ends_at_a_whole_character, a_ring_gives_its_newest_whole_lines,
                 a_stream_gets_the_text, a_stream_that_cannot_be_written_is_an_error);
}
