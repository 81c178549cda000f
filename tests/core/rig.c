#include "rig.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct rig rig;

// clang-format off
static const char *const state_names[STATE_LIMIT] = {
    "-", "a", "b", "c", "d", "a1", "a2", "a3", "a11", "a12", "b1", "b2", "h", "end",
    "p", "left", "l1", "l2", "l3", "right", "r1", "r2", "r3",
    "menu", "game", "playing", "paused", "options", "dialog", "detail"};
// clang-format on
static const char *const event_names[EVENT_LIMIT - GO] = {"go",   "back", "next", "open",
                                                          "ping", "pong", "done", "quit"};

const char *name_of(hpsm_id state_or_event) {
    if (state_or_event >= 0 && state_or_event < STATE_LIMIT)
        return state_names[state_or_event];
    if (state_or_event >= GO && state_or_event < EVENT_LIMIT)
        return event_names[state_or_event - GO];
    return state_or_event == HPSM_ROOT ? "root" : "?";
}

const char *op_name(hpsm_op op) {
    static const char *const names[] = {"-",     "change", "push",    "pop",    "reset", "pop-to",
                                        "start", "stop",   "restore", "switch", "reload"};
    return (size_t)op < HPSM_COUNT(names) ? names[op] : "?";
}

const char *result_name(hpsm_result result) {
    static const char *const outcomes[] = {"ok",      "queued",   "deferred",  "unhandled",
                                           "guarded", "too-soon", "overruled", "cancelled"};
    // clang-format off
    static const char *const errors[] = {
        "", "argument", "memory", "buffer", "limit", "busy", "not-running", "running",
        "unknown-state", "unknown-event", "on-stack", "nothing-to-pop", "not-suspended",
        "bare-overlay", "payload", "stack-full", "queue-full", "stale", "step-limit", "bad-id",
        "duplicate", "cycle", "bad-state", "bad-transition", "format", "version", "mismatch", "io"};
    // clang-format on
    return result < 0 ? errors[-result] : outcomes[result];
}

static void append(char *text, size_t size, const char *more) {
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%s", more);
}

void note(const char *format, ...) {
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (rig.log[0])
        append(rig.log, sizeof rig.log, ", ");
    append(rig.log, sizeof rig.log, line);
}

void clear_log(void) {
    rig.log[0] = '\0';
}

static void note_with(const char *line, const hpsm_payload *payload) {
    const int *value = HPSM_READ(int, payload);
    if (value)
        note("%s=%d", line, *value);
    else
        note("%s", line);
}

/* An observer has no call, and asks through the machine. */
static hpsm_result ask(const request *wanted, hpsm_call *call) {
    int value = wanted->value;
    hpsm_payload typed = {HPSM_TYPE(int), &value};
    const hpsm_payload *payload = value ? &typed : NULL;
    if (wanted->op)
        return call ? hpsm_ask(call, wanted->op, wanted->to, payload)
                    : hpsm_machine_move(rig.machine, wanted->op, wanted->to, payload);
    if (wanted->send)
        return call ? hpsm_send(call, wanted->send, payload)
                    : hpsm_machine_send(rig.machine, wanted->send, payload);
    if (wanted->raise)
        return hpsm_raise(call, wanted->raise, payload);
    if (wanted->cancel)
        return hpsm_cancel(call, wanted->cancel);
    return hpsm_post(call, &(hpsm_message){.event = wanted->post,
                                           .payload = payload,
                                           .delay = wanted->delay,
                                           .outlives = wanted->outlives});
}

static void serve(const char *line, hpsm_call *call) {
    for (size_t i = 0; i < rig.request_count; i++) {
        request *wanted = &rig.requests[i];
        if (strcmp(wanted->line, line) != 0)
            continue;
        if (wanted->once)
            wanted->line = "";
        if (wanted->run) {
            wanted->run(call);
            continue;
        }
        hpsm_result result = ask(wanted, call);
        if (result != (wanted->cancel ? HPSM_OK : HPSM_QUEUED))
            note("asking gave %s", result_name(result));
    }
}

static void log_hook(hpsm_call *call, const char *hook, bool logged, const hpsm_payload *payload) {
    char line[64];
    snprintf(line, sizeof line, "%s %s", hook, name_of(hpsm_state(call)));
    if (logged)
        note_with(line, payload);
    serve(line, call);
}

static void log_enter(hpsm_call *call) {
    log_hook(call, "enter", true, hpsm_payload_of(call));
}

static void log_resume(hpsm_call *call) {
    log_hook(call, "resume", true, hpsm_payload_of(call));
}

static void log_exit(hpsm_call *call) {
    log_hook(call, "exit", true, NULL);
}

static void log_pause(hpsm_call *call) {
    log_hook(call, "pause", true, NULL);
}

static void log_restore(hpsm_call *call) {
    log_hook(call, "restore", true, NULL);
}

static void log_update(hpsm_call *call) {
    log_hook(call, "update", rig.log_updates, NULL);
}

static void log_fixed(hpsm_call *call) {
    log_hook(call, "fixed", true, NULL);
}

static void log_draw(const hpsm_call *call, void *context) {
    (void)context;
    note("draw %s", name_of(hpsm_state(call)));
}

void log_action(hpsm_call *call) {
    note_with(hpsm_user(call), hpsm_payload_of(call));
    serve(hpsm_user(call), call);
}

void log_move(const hpsm_move *made, void *user) {
    char line[96];
    snprintf(line, sizeof line, "%s%s %s>%s", user ? (const char *)user : "", op_name(made->op),
             name_of(made->from), name_of(made->to));
    note_with(line, made->payload);
    serve(line, NULL);
}

static void log_drop(const hpsm_drop *drop, void *user) {
    (void)user;
    ck_assert(drop->machine && drop->message && drop->message[0]);
    char line[96];
    snprintf(line, sizeof line, "drop %s%s%s (%s)",
             drop->event ? name_of(drop->event) : op_name(drop->op), drop->target ? " " : "",
             drop->target ? name_of(drop->target) : "", result_name(drop->why));
    note_with(line, drop->payload);
    serve(line, NULL);
}

bool never(const hpsm_call *call) {
    (void)call;
    return false;
}

bool gate(const hpsm_call *call) {
    (void)call;
    return rig.open;
}

static hpsm_state_desc *add_state(const char *name, size_t length, hpsm_id parent) {
    hpsm_id id = A;
    while (id < STATE_LIMIT &&
           (strlen(state_names[id]) != length || strncmp(state_names[id], name, length) != 0))
        id++;
    ck_assert_msg(id < STATE_LIMIT, "no state is named as at \"%s\"", name);
    hpsm_state_desc *added = &rig.states[rig.desc.state_count++];
    *added = (hpsm_state_desc){.id = id,
                               .name = state_names[id],
                               .parent = parent,
                               .on_enter = log_enter,
                               .on_exit = log_exit,
                               .on_pause = log_pause,
                               .on_resume = log_resume,
                               .on_update = log_update,
                               .on_fixed_update = log_fixed,
                               .on_draw = log_draw,
                               .on_restore = log_restore};
    return added;
}

static void reset_rig(void) {
    rig.request_count = 0;
    hpsm_machine_destroy(rig.machine);
    hpsm_chart_destroy(rig.chart);
    memset(&rig, 0, sizeof rig);
    rig.desc = (hpsm_chart_desc){.states = rig.states,
                                 .transitions = rig.transitions,
                                 HPSM_EVENTS(rig.events),
                                 .on_drop = log_drop};
    for (hpsm_id id = GO; id < EVENT_LIMIT; id++)
        *event(id) = (hpsm_event_desc){.id = id, .name = name_of(id)};
}

void states(const char *shape) {
    reset_rig();
    hpsm_id parent = 0;
    while (*shape) {
        size_t length = strcspn(shape, " ()[]");
        if (length == 0) {
            if (strchr(")]", *shape))
                parent = state(parent)->parent;
            shape++;
            continue;
        }
        hpsm_state_desc *added = add_state(shape, length, parent);
        shape += length;
        if (*shape == '[')
            added->kind = HPSM_PARALLEL;
        if (*shape == '[' || *shape == '(')
            parent = added->id;
    }
}

hpsm_state_desc *state(hpsm_id id) {
    size_t i = 0;
    while (i + 1 < rig.desc.state_count && rig.states[i].id != id)
        i++;
    ck_assert_msg(rig.states[i].id == id, "the chart has no %s", name_of(id));
    return &rig.states[i];
}

hpsm_event_desc *event(hpsm_id id) {
    return &rig.events[id - GO];
}

void add_transition(hpsm_transition_desc transition) {
    ck_assert_uint_lt(rig.desc.transition_count, HPSM_COUNT(rig.transitions));
    rig.transitions[rig.desc.transition_count++] = transition;
}

void add_request(request wanted) {
    ck_assert_uint_lt(rig.request_count, HPSM_COUNT(rig.requests));
    rig.requests[rig.request_count++] = wanted;
}

void trim_histories(void) {
    for (hpsm_state_desc *desc = rig.states; desc < rig.states + STATE_LIMIT; desc++) {
        if (desc->kind != HPSM_HISTORY && desc->kind != HPSM_DEEP_HISTORY)
            continue;
        desc->on_enter = desc->on_exit = desc->on_pause = desc->on_resume = NULL;
        desc->on_update = desc->on_fixed_update = desc->on_restore = NULL;
        desc->on_draw = NULL;
    }
}

void build(void) {
    trim_histories();
    hpsm_error error;
    rig.chart = hpsm_chart_create(&rig.desc, &error);
    ck_assert_msg(rig.chart, "%s", error.message);
    rig.machine = hpsm_machine_create(rig.chart, &rig);
    ck_assert_ptr_nonnull(rig.machine);
}

void start(void) {
    build();
    GIVEN(hpsm_machine_start(rig.machine, NULL));
}

void observe(void) {
    rig.observer.on_state_changed = log_move;
    RETURNS(hpsm_machine_subscribe(rig.machine, &rig.observer), HPSM_OK);
}

const char *stacks_of(const hpsm_machine *machine) {
    static char text[2048];
    text[0] = '\0';
    uint32_t depth = 1;
    hpsm_activation stay;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &stay); i++) {
        for (; depth > stay.depth; depth--)
            append(text, sizeof text, ")");
        if (i > 0)
            append(text, sizeof text, stay.depth > depth ? "(" : " ");
        depth = stay.depth;
        append(text, sizeof text, stay.suspended ? "~" : "");
        append(text, sizeof text, hpsm_state_name(hpsm_machine_chart(machine), stay.state));
    }
    for (; depth > 1; depth--)
        append(text, sizeof text, ")");
    return text;
}

hpsm_activation newest(hpsm_id id) {
    hpsm_activation found;
    ck_assert_msg(hpsm_machine_find(rig.machine, id, &found), "%s is on no stack", name_of(id));
    return found;
}

const char *refusal(void) {
    static hpsm_error error;
    ck_assert_int_ne(hpsm_machine_error(rig.machine, &error), HPSM_OK);
    return error.message;
}

hpsm_result send_event(hpsm_id id) {
    return hpsm_machine_send(rig.machine, id, NULL);
}

hpsm_result move(hpsm_op op, hpsm_id target) {
    return hpsm_machine_move(rig.machine, op, target, NULL);
}

hpsm_result update(double dt) {
    return hpsm_machine_update(rig.machine, dt);
}

void expect_text(int line, const char *got, const char *wanted) {
    ck_assert_msg(strcmp(got, wanted) == 0, "line %d: wanted \"%s\" but got \"%.1500s\"", line,
                  wanted, got);
}

void expect_words(int line, const char *text, const char *const words[]) {
    for (; *words; words++)
        ck_assert_msg(strstr(text, *words), "line %d: no \"%s\" in \"%s\"", line, *words, text);
}

void expect_result(int line, hpsm_result got, hpsm_result wanted) {
    ck_assert_msg(got == wanted, "line %d: wanted %s but got %s, after \"%.1500s\"", line,
                  result_name(wanted), result_name(got), rig.log);
}

void expect_log(int line, const char *wanted) {
    expect_text(line, rig.log, wanted);
    clear_log();
}
