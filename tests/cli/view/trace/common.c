#define _DEFAULT_SOURCE

#include "common.h"

#include <dirent.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[1024];

static void remove_scratch(void) {
    DIR *listing = opendir(folder);
    for (const struct dirent *at; listing && (at = readdir(listing)) != NULL;)
        if (at->d_name[0] != '.')
            remove(scratch_path(at->d_name));
    if (listing)
        closedir(listing);
    rmdir(folder);
}

const char *scratch_path(const char *name) {
    static char path[sizeof folder + 260];
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/hpsm-trace-XXXXXX", parent ? parent : "/tmp");
        ck_assert_ptr_nonnull(mkdtemp(folder));
        atexit(remove_scratch);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

struct rig open_rig(void) {
    struct rig rig = {.file = fopen(scratch_path("trace"), "w")};
    rig.log.output = hpsm_to_file(rig.file);
    rig.trace = trace_open(scratch_path("trace"), NULL);
    ck_assert(rig.file && rig.trace);
    return rig;
}

void close_rig(struct rig *rig) {
    ck_assert_int_eq(hpsm_trace_log_close(&rig->log), HPSM_OK);
    ck_assert_str_eq(problem_of(rig->trace), "");
    trace_close(rig->trace);
    fclose(rig->file);
}

void catch_up(struct trace *trace) {
    while (trace_follow(trace))
        continue;
}

static char words[1 << 16];
static size_t length;

static void begin_words(void) {
    words[length = 0] = '\0';
}

__attribute__((format(printf, 1, 2))) static void add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(words + length, sizeof words - length, format, arguments);
    va_end(arguments);
    if (length >= sizeof words)
        ck_abort_msg("the text is too long");
}

static void add_text(const char *before, const cJSON *object, const char *name) {
    if (text_field(object, name))
        add("%s%s", before, text_field(object, name));
}

const char *machines_of(struct trace *trace) {
    catch_up(trace);
    begin_words();
    cJSON *machines = trace_machines(trace, 0, SIZE_MAX, "");
    for (const cJSON *at = machines->child; at; at = at->next)
        add("%s (chart %d, %d entries, %s%s)\n", text_field(at, "name"),
            integer_field(at, "chart", -1), integer_field(at, "entries", -1),
            flag_field(at, "running") ? "running" : "stopped",
            flag_field(at, "ended") ? ", ended" : "");
    cJSON_Delete(machines);
    return words;
}

static void add_entry(const cJSON *entry) {
    static const char *const lists[] = {"exited", "paused", "entered", "resumed"};
    add("%g %s", amount_field(entry, "time"), text_field(entry, "kind"));
    add_text(" ", entry, "op");
    add_text(" ", entry, "state");
    add_text(" from ", entry, "from");
    add_text(" to ", entry, "to");
    add_text(" by ", entry, "cause");
    add_text(" ", entry, "event");
    add_text(" if ", entry, "guard");
    add_text(": ", entry, "message");
    if (field(entry, "times"))
        add(", %g times", amount_field(entry, "times"));
    const cJSON *item;
    cJSON_ArrayForEach(item, array_field(entry, "tries")) {
        add("; try %d", integer_field(item, "transition", -1));
        add_text(" ", item, "message");
        if (field(item, "seconds"))
            add(" %g", amount_field(item, "seconds"));
    }
    for (size_t i = 0; i < HPSM_COUNT(lists); i++) {
        cJSON_ArrayForEach(item, array_field(entry, lists[i])) {
            add("; %s %s", lists[i], item->valuestring);
        }
    }
    add(flag_field(entry, "partial") ? "; ...\n" : "\n");
}

const char *timeline_of(struct trace *trace, size_t machine, size_t first) {
    catch_up(trace);
    begin_words();
    cJSON *entries = trace_entries(trace, machine, first, SIZE_MAX);
    ck_assert_ptr_nonnull(entries);
    for (const cJSON *at = entries->child; at; at = at->next)
        add_entry(at);
    cJSON_Delete(entries);
    return words;
}

static void add_activation(const char *name, hpsm_activation activation) {
    add("%*s%s %g s", 2 * ((int)activation.depth - 1), "", name, activation.time);
    if (activation.pushed)
        add(", push %d", (int)activation.pushed);
    if (activation.suspended)
        add(", under push %d", (int)activation.suspended);
    add("\n");
}

/* `event` is NULL for a timer, and `activation` -1 for an event with no token. */
static void add_wait(const char *event, int activation, hpsm_wait wait) {
    if (event)
        add("event %s", event);
    else
        add("timer %d", (int)wait.transition);
    if (activation >= 0)
        add(" of %d", activation);
    if (wait.kept)
        add(" is kept\n");
    else
        add(" in %g s%s\n", wait.seconds, wait.frozen ? ", frozen" : "");
}

static void add_waits(const cJSON *waits) {
    for (const cJSON *at = waits->child; at; at = at->next)
        add_wait(
            text_field(at, "event"), integer_field(at, "activation", -1),
            (hpsm_wait){.transition = integer_field(at, "transition", -1),
                        .seconds = field(at, "seconds") ? amount_field(at, "seconds") : INFINITY,
                        .kept = flag_field(at, "kept"),
                        .frozen = flag_field(at, "frozen")});
}

const char *state_of(struct trace *trace, size_t machine, size_t entry) {
    catch_up(trace);
    begin_words();
    cJSON *state = trace_state(trace, machine, entry);
    if (!state)
        return "(no state)";
    for (const cJSON *at = field(state, "activations")->child; at; at = at->next)
        add_activation(text_field(at, "name"),
                       (hpsm_activation){.time = amount_field(at, "clock"),
                                         .depth = (uint32_t)integer_field(at, "depth", 0),
                                         .pushed = (uint32_t)integer_field(at, "pushed", 0),
                                         .suspended = (uint32_t)integer_field(at, "suspended", 0)});
    add_waits(field(state, "timers"));
    add_waits(field(state, "events"));
    add_text("final ", state, "final");
    cJSON_Delete(state);
    return words;
}

static int index_of_token(const hpsm_machine *machine, hpsm_token token) {
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        if (activation.token == token)
            return (int)i;
    return -1;
}

const char *words_for_machine(const hpsm_machine *machine) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    begin_words();
    hpsm_activation activation;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &activation); i++)
        add_activation(hpsm_state_name(chart, activation.state), activation);
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        char digits[16];
        snprintf(digits, sizeof digits, "%d", (int)wait.event);
        const char *name = hpsm_event_name(chart, wait.event);
        if (hpsm_event_id(chart, name) != wait.event)
            name = digits;
        add_wait(wait.event ? name : NULL, index_of_token(machine, wait.token), wait);
    }
    if (hpsm_machine_final(machine))
        add("final %s", hpsm_state_name(chart, hpsm_machine_final(machine)));
    return words;
}

const char *problem_of(struct trace *trace) {
    catch_up(trace);
    begin_words();
    struct trace_status status = trace_status(trace);
    if (status.problem)
        add("%lu: %s", status.problem_line, status.problem);
    return words;
}
