/* Windows whose callbacks write the journal. Content is a string, and loads end when a test says.
 */
#ifndef TESTS_WINDOW_FIXTURE_H
#define TESTS_WINDOW_FIXTURE_H

#include <hpsm/window.h>

#include "../kit_tests.h"

extern hpsm_windows *manager;
extern hpsm_load last_load;

#define STATUS(window) hpsm_window_status_of(window)
#define EXPECT_STATE(window, name) ck_assert_int_eq(STATUS(window).state, HPSM_WINDOW_##name)
#define NUMBER(value) HPSM_PAYLOAD(int, &(int){value})

void make_manager(hpsm_windows_desc desc);

/* Fills in the callbacks that the description lacks. */
hpsm_window add_window(hpsm_window_desc desc);

/* The same, and opens it. */
hpsm_window open_window(hpsm_window_desc desc);

/* The same two for a window that loads at once, from its name and any other fields. */
#define ADD(...) add_window((hpsm_window_desc){.load = load_at_once, .name = __VA_ARGS__})
#define OPEN(...) open_window((hpsm_window_desc){.load = load_at_once, .name = __VA_ARGS__})

/* The visible windows from the bottom, with the blocked ones in brackets and a star for focus.
 * It empties the journal. */
const char *window_order(void);
#define EXPECT_ORDER(expected) ck_assert_str_eq(window_order(), (expected))

/* Runs one update of that length. */
void run_frame(double seconds);

/* A `may_close` that says no. */
bool refuse(hpsm_window window, void *user);

/* Ends the last load, and runs an update. */
void finish_load(char *content);
void fail_load(const char *why);

/* Fails whatever loads are still running, so that the manager can go. */
void end_loads_and_destroy(void);

/* Checks that every call refuses the handle. */
void expect_stale(hpsm_window window);

/* A `load` that finishes at once, with the window's name. */
void load_at_once(hpsm_load load, const hpsm_payload *payload, void *user);

#endif
