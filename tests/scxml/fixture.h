/* Loads charts from text, and records what happens as text. */
#ifndef TESTS_SCXML_FIXTURE_H
#define TESTS_SCXML_FIXTURE_H

#include "suite.h"

#include <hpsm/scxml.h>

/* A file around a body, which starts on line 1. */
#define ROOT "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:hpsm='urn:hpsm:1'"
#define CHART(body) ROOT ">" body "</scxml>"
#define IN_STATE(body) CHART("<state id='a'>" body "</state>")
#define ON_ENTRY(body) IN_STATE("<onentry>" body "</onentry>")

/* Each problem of the last load, as "LINE: error: MESSAGE\n" or with "warning". */
extern char problems[4096];

/* The logs, drops and notes since the last load, each followed by a space. */
extern char heard[1024];
void note(const char *text);

/* Fills in the callbacks that write those two. */
hpsm_scxml *load_bytes(const void *bytes, size_t size, hpsm_scxml_desc desc);
hpsm_scxml *load(const char *text);

/* The load fails with one error and no warning, which holds `part`. */
void assert_refused(const char *text, const char *part);

/* The load succeeds with one warning, which holds `part`; or with none if that is NULL. */
void assert_loaded(const char *text, const char *part);

hpsm_machine *start(const hpsm_scxml *file, void *owner);
const char *state_of(const hpsm_machine *machine);

/* An allocator whose call number `failing` fails. */
struct budget {
    size_t calls, failing, held;
};

hpsm_allocator budgeted(struct budget *budget);

Suite *bindings_suite(void);
Suite *elements_suite(void);
Suite *encodings_suite(void);
Suite *events_suite(void);
Suite *limits_suite(void);
Suite *misuse_suite(void);
Suite *problems_suite(void);
Suite *snapshots_suite(void);
Suite *search_suite(void);
Suite *watch_suite(void);

#endif
