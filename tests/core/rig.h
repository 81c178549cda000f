/* One chart and one machine whose hooks write what they do to a log.
 *
 * A test gives the chart's shape as text, adds transitions and requests, starts the machine, and
 * compares each call's log with one string.
 */
#ifndef TESTS_CORE_RIG_H
#define TESTS_CORE_RIG_H

#include "suite.h"

#include <hpsm/hpsm.h>

/* The states and events that tests may use. Each one's name is its own in lower case. */
// clang-format off
enum {
    A = 1, B, C, D, A1, A2, A3, A11, A12, B1, B2, H, END,
    P, LEFT, L1, L2, L3, RIGHT, R1, R2, R3,
    MENU, GAME, PLAYING, PAUSED, OPTIONS, DIALOG, DETAIL,
    STATE_LIMIT
};
// clang-format on
enum { GO = 101, BACK, NEXT, OPEN, PING, PONG, DONE, QUIT, EVENT_LIMIT };
enum { UNKNOWN = 9999 };

#define FLOW "menu game(playing paused) options dialog"
#define TREE "a(a1(a11 a12) a2) b(b1 b2) c"
#define REGIONS "p[left(l1 l2 l3) right(r1 r2 r3)] a b"

/* What a hook or an observer does right after it has logged `line`. */
typedef struct request {
    const char *line;
    hpsm_op op;
    hpsm_id to;
    hpsm_id send;
    hpsm_id raise;
    hpsm_id post;
    double delay;
    bool outlives;
    hpsm_id cancel;
    int value; /* The payload, unless 0. */
    hpsm_hook *run;
    bool once;
} request;

extern struct rig {
    hpsm_chart_desc desc;
    hpsm_state_desc states[STATE_LIMIT];
    hpsm_transition_desc transitions[32];
    hpsm_event_desc events[EVENT_LIMIT - GO];
    request requests[16];
    size_t request_count;
    hpsm_chart *chart;
    hpsm_machine *machine;
    hpsm_observer observer;
    bool log_updates;
    bool open; /* What `gate` answers. */
    char log[8192];
} rig;

/* Begins a new chart. "a(b c)" is a compound state and "a[b c]" a parallel one. */
void states(const char *shape);
hpsm_state_desc *state(hpsm_id id);
hpsm_event_desc *event(hpsm_id id);
void add_transition(hpsm_transition_desc transition);
void add_request(request wanted);

#define TRANSITION(source, trigger, ...)                                                           \
    add_transition((hpsm_transition_desc){.from = (source), .on = (trigger), .to = __VA_ARGS__})
#define WHEN(text, ...) add_request((request){.line = (text), __VA_ARGS__})

/* In a transition: an action that logs this text. */
#define ACTION(text) .action = log_action, .user = text
void log_action(hpsm_call *call);
bool never(const hpsm_call *call);
bool gate(const hpsm_call *call);

/* An int as a payload. Enter, resume, actions, moves and drops log it as "=7". */
#define INT(number) HPSM_PAYLOAD(int, &(int){number})

/* Takes the logging hooks off history states, which are never active. */
void trim_histories(void);
/* Compiles the chart and makes the machine. */
void build(void);
/* The same, then starts the machine and clears the log. */
void start(void);
/* Logs each move from now on, as "change a>b". */
void observe(void);
void log_move(const hpsm_move *made, void *user);

__attribute__((format(printf, 1, 2))) void note(const char *format, ...);
void clear_log(void);
const char *name_of(hpsm_id state_or_event);
const char *result_name(hpsm_result result);
const char *op_name(hpsm_op op);

/* A machine's activations, such as "game(~playing paused)", where ~ marks a suspended one. */
const char *stacks_of(const hpsm_machine *machine);
hpsm_activation newest(hpsm_id id);
/* The message of the machine's latest refusal. */
const char *refusal(void);

hpsm_result send_event(hpsm_id id);
hpsm_result move(hpsm_op op, hpsm_id target);
hpsm_result update(double dt);
#define POST(...) hpsm_machine_post(rig.machine, &(hpsm_message){.event = __VA_ARGS__})

void expect_text(int line, const char *got, const char *wanted);
void expect_words(int line, const char *text, const char *const words[]);
void expect_result(int line, hpsm_result got, hpsm_result wanted);
void expect_log(int line, const char *wanted);

/* The call gives this result, and the log since the last comparison is this. */
#define EXPECT(call, result, text) (RETURNS(call, result), LOGGED(text))
#define RETURNS(call, result) expect_result(__LINE__, (call), (result))
#define LOGGED(text) expect_log(__LINE__, (text))
#define SEND(id, text) EXPECT(send_event(id), HPSM_OK, text)
#define MOVE(op, target, text) EXPECT(move(op, target), HPSM_OK, text)
#define UPDATE(dt, text) EXPECT(update(dt), HPSM_OK, text)
#define DRAW(text) EXPECT(hpsm_machine_draw(rig.machine, NULL), HPSM_OK, text)
#define STACKS(text) expect_text(__LINE__, stacks_of(rig.machine), (text))
#define MENTIONS(text, ...) expect_words(__LINE__, (text), (const char *const[]){__VA_ARGS__, NULL})
#define SECONDS(got, wanted) ck_assert_double_eq_tol(got, wanted, 1e-8)

/* A step that sets the scene: it must succeed, and what it logs is not of interest. */
#define GIVEN(call) (RETURNS(call, HPSM_OK), clear_log())

#endif
