/* The C half of a program that exchanges payloads with C++. */
#ifndef TESTS_CPP_C_SIDE_H
#define TESTS_CPP_C_SIDE_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

struct tagged {
    int value;
};
typedef struct {
    int value;
} untagged;
enum colour { RED = 3 };

/* Sends one payload of each of those types, then a bool, an unsigned long and a string. */
void c_send_each(hpsm_machine *machine, hpsm_id event);

/* Which of those a payload is, by the spelling of C; or "none". */
const char *c_recognise(const hpsm_payload *payload);

HPSM_END_DECLS

#endif
