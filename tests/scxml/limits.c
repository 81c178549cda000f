/* Large charts load, and larger ones are refused. */
#include "fixture.h"
#include "ring.h"

#include <stdlib.h>
#include <string.h>

struct run {
    const char *text;
    size_t times;
};

static char *joined(const struct run *runs) {
    size_t size = 1;
    for (const struct run *run = runs; run->text; run++)
        size += strlen(run->text) * run->times;
    char *text = calloc(size, 1);
    char *end = text;
    for (const struct run *run = runs; run->text; run++)
        for (size_t i = 0, each = strlen(run->text); i < run->times; i++, end += each)
            memcpy(end, run->text, each);
    return text;
}

/* Loads the runs of text, and expects a refusal that says this; or none for NULL. */
static void expect(const char *refusal, const struct run *runs) {
    char *text = joined(runs);
    if (refusal)
        assert_refused(text, refusal);
    else
        assert_loaded(text, NULL);
    free(text);
}

#define EXPECT(refusal, ...)                                                                       \
    expect((refusal), (const struct run[]){{"<scxml>", 1}, __VA_ARGS__, {"</scxml>", 1}, {0}})

START_TEST(a_file_may_be_32_mib) {
    size_t room = HPSM_SCXML_MAX_BYTES - strlen("<scxml><state/><!----></scxml>");
    EXPECT(NULL, {"<state/><!--", 1}, {"x", room}, {"-->", 1});
    EXPECT("larger than 32 MiB", {"<state/><!--", 1}, {"x", room + 1}, {"-->", 1});
}
END_TEST

START_TEST(states_nest_as_deep_as_the_core_allows) {
    EXPECT(NULL, {"<state>", HPSM_MAX_DEPTH}, {"</state>", HPSM_MAX_DEPTH});
    EXPECT("128", {"<state>", HPSM_MAX_DEPTH + 1}, {"</state>", HPSM_MAX_DEPTH + 1});
    EXPECT("nested more than 256", {"<state>", 100000});
    EXPECT("nested more than 256", {"<x xmlns='urn:x'>", 100000});
}
END_TEST

START_TEST(states_are_counted_as_they_are_read) {
    EXPECT(NULL, {"<state/>", HPSM_MAX_STATES});
    EXPECT("more than 60000 states", {"<state/>", HPSM_MAX_STATES + 1}, {"<unread", 1});
}
END_TEST

START_TEST(a_cond_may_be_long_but_not_deep) {
    const struct run open = {"<state><transition event='e' cond='", 1};
    const struct run close = {"'/></state>", 1};
    EXPECT(NULL, open, {"!", 100000}, {"a||", 100000}, {"a", 1}, close);
    EXPECT(NULL, open, {"(a||", HPSM_SCXML_MAX_NESTING}, {"a", 1}, {")", HPSM_SCXML_MAX_NESTING},
           close);
    EXPECT("brackets are nested more than 256", open, {"(", 100000}, close);
}
END_TEST

START_TEST(a_small_file_cannot_ask_for_gigabytes) {
    EXPECT("more than 64 MiB", {"<state><transition event='", 1}, {"e ", 100000}, {"' cond='", 1},
           {"g", 100000}, {"'/></state>", 1});
    expect("amplification", (const struct run[]){{"<!DOCTYPE scxml [<!ENTITY a '", 1},
                                                 {"x", 100000},
                                                 {"'>]><scxml name='", 1},
                                                 {"&a;", 100000},
                                                 {"'/>", 1},
                                                 {0}});
    expect("with the DTD's defaults",
           (const struct run[]){{"<!DOCTYPE scxml [<!ATTLIST data expr CDATA '", 1},
                                {"x", 1000000},
                                {"'>]><scxml><datamodel>", 1},
                                {"<data/>", 100000},
                                {0}});
}
END_TEST

static void *count_bytes(void *user, size_t size) {
    *(size_t *)user += size;
    return malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static size_t bytes_for_ring(size_t states) {
    size_t bytes = 0;
    char *text = ring_chart(states);
    hpsm_scxml *file = load_bytes(text, strlen(text),
                                  (hpsm_scxml_desc){.allocator = {count_bytes, release, &bytes}});
    hpsm_machine *machine = start(file, NULL);
    hpsm_machine_change(machine, hpsm_state_id(hpsm_scxml_chart(file), "s1499"), NULL);
    hpsm_machine_send(machine, hpsm_scxml_event(file, "go.e1499"), NULL);
    ck_assert_str_eq(state_of(machine), "s1500");
    hpsm_machine_destroy(machine);
    hpsm_scxml_destroy(file);
    free(text);
    return bytes;
}

static void ignore(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)call, (void)element, (void)user;
}

/* The namespace grows with the file, and must not be copied for each element. */
static size_t bytes_for_scripts(size_t states) {
    size_t bytes = 0;
    char *text = joined((const struct run[]){
        {"<scxml xmlns:g='urn:", 1},
        {"g", states / 4},
        {"'>", 1},
        {"<state><datamodel><data id='x'/></datamodel><onentry><g:go/><script>x = 1</script>"
         "<send target='far'><param/></send></onentry></state>",
         states},
        {"</scxml>", 1},
        {0}});
    hpsm_scxml_desc desc = {.on_element = ignore, .allocator = {count_bytes, release, &bytes}};
    hpsm_scxml *file = load_bytes(text, strlen(text), desc);
    ck_assert_ptr_nonnull(file);
    hpsm_scxml_destroy(file);
    free(text);
    return bytes;
}

START_TEST(memory_grows_about_linearly_with_what_is_handed_over) {
    ck_assert_uint_lt(bytes_for_scripts(10000), 12 * bytes_for_scripts(1000));
}
END_TEST

START_TEST(memory_grows_about_linearly_with_states_and_events) {
    ck_assert_uint_lt(bytes_for_ring(20000), 15 * bytes_for_ring(2000));
}
END_TEST

Suite *limits_suite(void) {
    return SUITE("limits", a_file_may_be_32_mib, states_nest_as_deep_as_the_core_allows,
                 states_are_counted_as_they_are_read, a_cond_may_be_long_but_not_deep,
                 a_small_file_cannot_ask_for_gigabytes,
                 memory_grows_about_linearly_with_states_and_events,
                 memory_grows_about_linearly_with_what_is_handed_over);
}
