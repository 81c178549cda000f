/* A caller's mistakes, and memory that runs out. */
#include "fixture.h"
#include "ring.h"

#include <stdlib.h>
#include <string.h>

START_TEST(null_and_unknown_ids_give_nothing) {
    hpsm_scxml *file = load(IN_STATE(""));
    hpsm_scxml_destroy(NULL);
    ck_assert_ptr_null(hpsm_scxml_chart(NULL));
    ck_assert_ptr_null(hpsm_scxml_unbound(NULL, 0));
    ck_assert_ptr_null(hpsm_scxml_unbound(file, SIZE_MAX));
    ck_assert_int_eq(hpsm_scxml_event(NULL, "e"), 0);
    ck_assert_int_eq(hpsm_scxml_event(file, NULL), 0);
    ck_assert_uint_eq(hpsm_scxml_state_line(NULL, 1), 0);
    ck_assert_uint_eq(hpsm_scxml_state_line(file, 99), 0);
    ck_assert_uint_eq(hpsm_scxml_state_line(file, HPSM_ANY_STATE), 0);
    ck_assert_uint_eq(hpsm_scxml_transition_line(NULL, 0), 0);
    ck_assert_uint_eq(hpsm_scxml_transition_line(file, 0), 0);
    hpsm_scxml_destroy(file);
}
END_TEST

static hpsm_result file_error(const char *path, const hpsm_scxml_desc *desc) {
    hpsm_error error;
    ck_assert_ptr_null(hpsm_scxml_load_file(path, desc, &error));
    return error.code;
}

START_TEST(a_bad_argument_is_an_error) {
    const char *text = IN_STATE("");
    hpsm_scxml_desc half = {.allocator.allocate = budgeted(NULL).allocate};
    hpsm_scxml_desc no_bindings = {.binding_count = 1};
    ck_assert_int_eq(file_error(NULL, NULL), HPSM_E_ARGUMENT);
    ck_assert_int_eq(file_error("no/such.scxml", &half), HPSM_E_ARGUMENT);
    ck_assert_int_eq(file_error("no/such.scxml", NULL), HPSM_E_IO);
    ck_assert_int_eq(file_error(".", NULL), HPSM_E_IO);
    ck_assert_ptr_null(hpsm_scxml_load_buffer(NULL, 10, NULL, NULL));
    ck_assert_ptr_null(hpsm_scxml_load_buffer(text, strlen(text), &no_bindings, NULL));
}
END_TEST

START_TEST(a_file_cut_anywhere_is_refused) {
    const char *text = "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>" IN_STATE("<!--ü-->");
    for (size_t size = 1; size < strlen(text); size++) {
        char *exact = memcpy(malloc(size), text, size);
        ck_assert_ptr_null(load_bytes(exact, size, (hpsm_scxml_desc){0}));
        free(exact);
    }
}
END_TEST

static void ignore(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)call, (void)element, (void)user;
}

static void assert_memory_is_the_only_problem(const char *text, bool hand_over) {
    for (size_t failing = 0;; failing++) {
        struct budget budget = {.failing = failing};
        hpsm_scxml_desc desc = {.allocator = budgeted(&budget),
                                .on_element = hand_over ? ignore : NULL};
        hpsm_error error;
        hpsm_scxml *file = hpsm_scxml_load_buffer(text, strlen(text), &desc, &error);
        bool failed = budget.calls > failing;
        ck_assert_msg(error.code == (failed ? HPSM_E_MEMORY : HPSM_OK), "%s", error.message);
        ck_assert_int_eq(file == NULL, failed);
        hpsm_scxml_destroy(file);
        ck_assert_uint_eq(budget.held, 0);
        if (!failed)
            return;
    }
}

/* Memory is taken in blocks, so states are added to move their ends through the rest of the load.
 */
START_TEST(each_allocation_may_fail) {
    static const char body[] =
        "<state id='\xE4' hpsm:defer='d' hpsm:on-enter='h'><initial><transition target='b'>"
        "<log label='l'/></transition></initial><final id='b'/><transition event='e f' target='b' "
        "cond='In(b) || !g'><if cond='x'><raise event='r'/><else/><send event='s' id='i'/></if>"
        "</transition><datamodel><data id='unread'/></datamodel></state></scxml>";
    static const char scripted[] =
        "<script>s</script><state><datamodel><data id='d'>1</data></datamodel><onentry>"
        "<g:go xmlns:g='urn:g' g:a='1'>t<g:b/></g:go><send id='i' event='e'><param/></send>"
        "<cancel sendid='i'/><if cond='x > 1'><assign/></if></onentry></state></scxml>";
    enum { MOST = 200 };
    static const char filler[] = "<state/>";
    static const char root[] = ROOT " hpsm:events='e f.* unused'>";
    char text[MOST * sizeof filler + sizeof body + sizeof scripted + sizeof root];
    memcpy(text, root, sizeof root);
    for (size_t size = strlen(text), i = 0; i < MOST; i++, size += strlen(filler)) {
        memcpy(text + size, body, sizeof body);
        assert_memory_is_the_only_problem(text, false);
        memcpy(text + size, scripted, sizeof scripted);
        assert_memory_is_the_only_problem(text, true);
        memcpy(text + size, filler, sizeof filler);
    }
    char *ring = ring_chart(300);
    assert_memory_is_the_only_problem(ring, false);
    free(ring);
}
END_TEST

Suite *misuse_suite(void) {
    return SUITE("misuse", null_and_unknown_ids_give_nothing, a_bad_argument_is_an_error,
                 a_file_cut_anywhere_is_refused, each_allocation_may_fail);
}
