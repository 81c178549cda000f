#include "session.h"

#include <stdlib.h>
#include <string.h>

static int by_name(const void *left, const void *right) {
    return strcmp(((const struct guard *)left)->name, ((const struct guard *)right)->name);
}

static struct guard *find_guard(const struct session *session, const char *name) {
    struct guard key = {name, false};
    return session->guards
               ? bsearch(&key, session->guards, session->guard_count, sizeof key, by_name)
               : NULL;
}

static bool answer_guard(const hpsm_call *call, const char *name, void *user) {
    (void)user;
    const struct guard *guard = find_guard(hpsm_owner(call), name);
    return guard && guard->answer;
}

/* Standard output is flushed first, so that on one terminal the lines keep their order. */
static void complain(const struct session *session, const char *level, const char *message) {
    unsigned long line = session->script.line;
    fflush(session->out);
    say(session->err, line ? "<stdin>" : session->path, line, level, "%s", message);
}

static void print_log(const hpsm_call *call, const char *label, const char *expr, void *user) {
    const struct session *session = hpsm_owner(call);
    (void)user;
    if (session->closing)
        return;
    fflush(session->out);
    say(session->err, session->path, 0, "log", "%s%s%s", label, *label && *expr ? ": " : "", expr);
}

/* What the chart itself asks for is no news, and running out of room or steps is a failure. */
static void judge(struct session *session, hpsm_result result, const char *message) {
    if (result >= 0 || result == HPSM_E_NOT_RUNNING || session->closing)
        return;
    bool failure = result == HPSM_E_QUEUE_FULL || result == HPSM_E_STEP_LIMIT;
    complain(session, failure ? "error" : "warning", message);
    if (strstr(message, "raise limits."))
        complain(session, "note", "in a file, limits.NAME is hpsm:max-NAME on <scxml>");
    if (failure)
        session->status = worse(session->status, STATUS_FAILED);
}

static void judge_drop(const hpsm_drop *drop, void *user) {
    (void)user;
    judge(hpsm_machine_owner(drop->machine), drop->why, drop->message);
}

static void judge_call(struct session *session, hpsm_result result) {
    hpsm_error error;
    bool explained = result < 0 && hpsm_machine_error(session->machine, &error) == result;
    judge(session, result, explained ? error.message : hpsm_result_text(result));
}

hpsm_scxml_desc session_callbacks(void) {
    return (hpsm_scxml_desc){
        .unbound_guard = answer_guard, .on_log = print_log, .on_drop = judge_drop};
}

static void print_hook(const hpsm_trace *trace, void *user) {
    static const char *const hooks[] = {[HPSM_TRACE_EXIT] = "  exit ",
                                        [HPSM_TRACE_PAUSE] = "  pause ",
                                        [HPSM_TRACE_ENTER] = "  enter ",
                                        [HPSM_TRACE_RESUME] = "  resume "};
    const struct session *session = user;
    if ((size_t)trace->kind < HPSM_COUNT(hooks) && hooks[trace->kind] && !session->closing)
        print_name(session->out, hooks[trace->kind],
                   hpsm_state_name(hpsm_scxml_chart(session->file), trace->state), "\n");
}

static void list_guards(struct session *session) {
    const hpsm_scxml_name *name;
    for (size_t i = 0; (name = hpsm_scxml_unbound(session->file, i)); i++) {
        if (name->kind != HPSM_SCXML_GUARD)
            continue;
        session->guards = grow(session->guards, session->guard_count, sizeof *session->guards);
        session->guards[session->guard_count++] = (struct guard){name->name, false};
    }
    if (session->guards)
        qsort(session->guards, session->guard_count, sizeof *session->guards, by_name);
}

bool session_open(struct session *session) {
    session->machine = hpsm_machine_create(hpsm_scxml_chart(session->file), session);
    if (!session->machine) {
        complain(session, "error", "there is not enough memory for a machine of this chart");
        return false;
    }
    list_guards(session);
    session->list_end = end_of_event_list(session->file);
    session->hook_printer = (hpsm_observer){.on_trace = print_hook, .user = session};
    if (session->hooks)
        hpsm_machine_subscribe(session->machine, &session->hook_printer);
    return true;
}

void session_close(struct session *session) {
    session->closing = true;
    hpsm_machine_destroy(session->machine);
    script_free(&session->script);
    free(session->guards);
}

/* At a terminal a slip costs only a retry. */
static void refuse_line(struct session *session, const char *message) {
    complain(session, "error", message);
    if (!session->interactive || session->script.line == 0 || ferror(session->script.stream))
        session->status = STATUS_USAGE;
}

bool session_set_guard(struct session *session, const char *name, bool answer) {
    struct guard *guard = find_guard(session, name);
    if (guard) {
        guard->answer = answer;
        return true;
    }
    char message[1024];
    size_t size = (size_t)snprintf(message, sizeof message,
                                   "the chart has no guard named \"%.200s\"; it has%s", name,
                                   session->guard_count ? "" : " none");
    for (size_t i = 0; i < session->guard_count && size < sizeof message; i++)
        size += (size_t)snprintf(message + size, sizeof message - size, "%s \"%.200s\"",
                                 i ? "," : "", session->guards[i].name);
    refuse_line(session, message);
    return false;
}

static void warn_if_unlisted(const struct session *session, const char *name) {
    const char *likely = NULL;
    if (!is_unlisted(session, name, &likely))
        return;
    char message[512];
    snprintf(message, sizeof message, "\"%.200s\" is not in the chart's hpsm:events%s%.200s%s",
             name, likely ? ": did you mean \"" : "", likely ? likely : "", likely ? "\"?" : "");
    complain(session, "warning", message);
}

static void send_event(struct session *session, const char *name) {
    if (hpsm__span_count_words(hpsm__span(name)) > 1)
        complain(session, "warning", "the whole line is one event's name: write one on each line");
    else
        warn_if_unlisted(session, name);
    hpsm_result result =
        hpsm_machine_send(session->machine, hpsm_scxml_event(session->file, name), NULL);
    judge_call(session, result);
    if (session->interactive && (result > HPSM_OK || result == HPSM_E_NOT_RUNNING))
        fprintf(session->err, "(%s)\n", hpsm_result_text(result));
}

static void explain(struct session *session, const char *name) {
    if (*name)
        warn_if_unlisted(session, name);
    hpsm_id event = *name ? hpsm_scxml_event(session->file, name) : HPSM_NO_EVENT;
    hpsm_explain(session->machine, event, NULL, hpsm_to_file(session->out));
}

static bool carry_out(struct session *session, struct order order) {
    switch (order.kind) {
    case ORDER_EVENT:
        send_event(session, order.text);
        return true;
    case ORDER_WAIT:
        judge_call(session, hpsm_machine_update(session->machine, order.seconds));
        return true;
    case ORDER_EXPLAIN:
        explain(session, order.text);
        return true;
    case ORDER_SET:
    case ORDER_UNSET:
        return session_set_guard(session, order.text, order.kind == ORDER_SET);
    case ORDER_RESTART:
        hpsm_machine_stop(session->machine);
        judge_call(session, hpsm_machine_start_in(session->machine, session->start, NULL));
        return true;
    default:
        refuse_line(session, order.text);
        return false;
    }
}

void session_obey(struct session *session, struct order order) {
    if (carry_out(session, order))
        show_configuration(session->out, session->machine);
}
