#define _DEFAULT_SOURCE

#include "simulator.h"

#include "../../base/assertion.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 100, MOST_EVENTS = 500, MOST_DEADLINES = 10000 };

/* What the session writes is caught between begin_listening() and end_listening(). */
static void begin_listening(struct simulator *simulator) {
    simulator->session.err = memo_open(&simulator->said);
    simulator->session.out = memo_open(&simulator->shown);
}

static void end_listening(struct simulator *simulator) {
    if (hpsm_trace_log_flush(&simulator->log) != HPSM_OK)
        fputs("error: the page is out of date, as a temporary file cannot be written\n",
              simulator->session.err);
    char *said = memo_close(&simulator->said);
    char *rest = NULL;
    for (char *line = strtok_r(said, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (cJSON_GetArraySize(simulator->lines) == MOST_LINES)
            cJSON_DeleteItemFromArray(simulator->lines, 0);
        cJSON_AddItemToArray(simulator->lines, cJSON_CreateString(line + strspn(line, ": ")));
    }
    free(said);
    free(memo_close(&simulator->shown));
    simulator->session.out = simulator->session.err = NULL;
    simulator->revision++;
}

static void make_true_if_there(struct session *session, const char *name) {
    for (size_t i = 0; i < session->guard_count; i++)
        if (strcmp(session->guards[i].name, name) == 0)
            session->guards[i].answer = true;
}

/* Puts a session of the loaded chart in place, with the old one's answers, and gives the old one.
 * The machines of both have the same owner, so either can go on with either machine. */
static struct session renew_session(struct simulator *simulator) {
    struct session *session = &simulator->session;
    struct session old = *session;
    *session = (struct session){.file = simulator->loaded,
                                .path = "",
                                .out = old.out,
                                .err = old.err,
                                .start = hpsm_state_id(hpsm_scxml_chart(simulator->loaded),
                                                       simulator->file.options->initial)};
    if (!session_open(session)) {
        say(stderr, "hpsm", 0, "error", "there is not enough memory for a machine of this chart");
        exit(STATUS_FAILED);
    }
    for (size_t i = 0; i < old.guard_count; i++)
        if (old.guards[i].answer)
            make_true_if_there(session, old.guards[i].name);
    return old;
}

static void close_old_session(struct simulator *simulator, struct session *old) {
    simulator->session.closing = true; /* The old machine's owner, which must not hear it exit. */
    session_close(old);
    simulator->session.closing = false;
}

static void trace_new_machine(struct simulator *simulator) {
    hpsm_trace_log_add(&simulator->log, simulator->session.machine, NULL);
    simulator->machine_count++;
    cJSON_Delete(simulator->lines);
    simulator->lines = cJSON_CreateArray();
    free(simulator->restarted);
    simulator->restarted = NULL;
}

static void new_machine(struct simulator *simulator) {
    struct session old = renew_session(simulator);
    close_old_session(simulator, &old);
    trace_new_machine(simulator);
}

static void start(struct simulator *simulator) {
    session_obey(&simulator->session, (struct order){.kind = ORDER_RESTART});
}

static void start_first_machine(struct simulator *simulator) {
    const struct options *options = simulator->file.options;
    new_machine(simulator);
    for (size_t i = 0; i < options->guard_count; i++)
        make_true_if_there(&simulator->session, options->guards[i]);
    start(simulator);
}

/* Moves the machine to the chart just loaded, or if that is refused starts a new one. */
static void carry_on(struct simulator *simulator) {
    struct session *session = &simulator->session;
    struct session old = renew_session(simulator);
    hpsm_machine *running = old.machine;
    hpsm_machine *spare = session->machine;
    hpsm_error error;
    hpsm_result result = hpsm_machine_reload(running, hpsm_scxml_chart(session->file), &error);
    bool has_moved = result >= 0 || result == HPSM_E_STEP_LIMIT;
    if (has_moved) {
        session->machine = running;
        old.machine = spare;
    }
    close_old_session(simulator, &old);
    free(simulator->restarted);
    simulator->restarted = NULL;
    if (has_moved)
        return;
    trace_new_machine(simulator);
    simulator->restarted = strdup(error.message);
    start(simulator);
}

static void load(struct simulator *simulator) {
    hpsm_scxml *before = simulator->loaded;
    hpsm_scxml *loaded = chart_file_load(&simulator->file);
    simulator->revision++;
    if (!loaded)
        return;
    simulator->loaded = loaded;
    simulator->loads++;
    begin_listening(simulator);
    if (before)
        carry_on(simulator);
    else
        start_first_machine(simulator);
    end_listening(simulator);
    hpsm_scxml_destroy(before);
}

static bool has_named_things(struct simulator *simulator, const struct options *options) {
    const char *path = options->charts[0];
    hpsm_id state = 0;
    bool found = find_named_state(simulator->loaded, path, "--initial", options->initial, &state) &&
                 find_named_state(simulator->loaded, path, "--home", options->home, &state) &&
                 find_named_state(simulator->loaded, path, "--subtree", options->subtree, &state);
    struct session aloud = simulator->session;
    aloud.path = path;
    aloud.out = stdout;
    aloud.err = stderr;
    for (size_t i = 0; found && i < options->guard_count; i++)
        found = session_set_guard(&aloud, options->guards[i], true);
    return found;
}

enum status simulator_open(struct simulator *simulator, const struct options *options,
                           FILE *trace) {
    *simulator = (struct simulator){.file = {.options = options},
                                    .log = {.output = hpsm_to_file(trace)},
                                    .lines = cJSON_CreateArray()};
    load(simulator);
    return !simulator->loaded || has_named_things(simulator, options) ? STATUS_OK : STATUS_USAGE;
}

void simulator_close(struct simulator *simulator) {
    hpsm_trace_log_close(&simulator->log);
    session_close(&simulator->session);
    hpsm_scxml_destroy(simulator->loaded);
    chart_file_close(&simulator->file);
    cJSON_Delete(simulator->lines);
    free(simulator->restarted);
}

void simulator_follow(struct simulator *simulator) {
    if (chart_file_was_saved(&simulator->file))
        load(simulator);
    if (findings_collect(&simulator->file.findings, false))
        simulator->revision++;
}

/* One update cannot be interrupted, and a very short timer that repeats would make it last for
 * hours. So time goes from one deadline to the next, and this gives false after too many. */
static bool wait_by_deadlines(struct session *session, double seconds, int *deadlines_passed) {
    for (;; ++*deadlines_passed) {
        double deadline = hpsm_machine_next_deadline(session->machine);
        if (seconds - deadline < 1e-9) /* The clock counts whole nanoseconds. */
            break;
        if (*deadlines_passed == MOST_DEADLINES) {
            say(session->err, "", 0, "warning", "time stopped short, after %d timers",
                MOST_DEADLINES);
            return false;
        }
        session_obey(session, (struct order){.kind = ORDER_WAIT, .seconds = deadline});
        seconds -= deadline;
    }
    session_obey(session, (struct order){.kind = ORDER_WAIT, .seconds = seconds});
    return true;
}

/* The timeline has only the chart's own names, so it would seem to show another event. */
static void tell_if_renamed(const struct session *session, const char *name) {
    const char *known =
        hpsm_event_name(hpsm_scxml_chart(session->file), hpsm_scxml_event(session->file, name));
    if (strcmp(known, name) != 0)
        say(session->err, "", 0, "note", "the chart does not name \"%s\", so it counts as %s", name,
            known);
}

enum waiting { BY_DEADLINES, IN_ONE_UPDATE };

/* False if time stopped short, which ends the script. */
static bool obey_lines(struct session *session, char *lines, size_t size, enum waiting waiting) {
    struct script script = {.stream = fmemopen(lines, size, "r")};
    if (!script.stream)
        return true;
    bool goes_on = true;
    int deadlines_passed = 0;
    for (struct order order; goes_on && (order = script_next(&script)).kind != ORDER_END;) {
        if (order.kind == ORDER_EVENT)
            tell_if_renamed(session, order.text);
        if (order.kind == ORDER_WAIT && waiting == BY_DEADLINES)
            goes_on = wait_by_deadlines(session, order.seconds, &deadlines_passed);
        else
            session_obey(session, order);
    }
    fclose(script.stream);
    script_free(&script);
    return goes_on;
}

void simulator_obey(struct simulator *simulator, char *script, size_t size) {
    HPSM_ASSERT(simulator->loaded);
    begin_listening(simulator);
    obey_lines(&simulator->session, script, size, BY_DEADLINES);
    end_listening(simulator);
}

void simulator_restart(struct simulator *simulator) {
    HPSM_ASSERT(simulator->loaded);
    begin_listening(simulator);
    new_machine(simulator);
    start(simulator);
    end_listening(simulator);
}

static bool take_path(struct session *session, char *script, enum waiting waiting) {
    for (size_t i = 0; i < session->guard_count; i++)
        session->guards[i].answer = false;
    return obey_lines(session, script, strlen(script), waiting);
}

/* Tries a path on a machine that is not traced, and says whether its timers are few enough. */
static bool rehearse(struct simulator *simulator, char *script) {
    begin_listening(simulator);
    struct session old = renew_session(simulator);
    close_old_session(simulator, &old);
    bool is_short = take_path(&simulator->session, script, BY_DEADLINES);
    end_listening(simulator);
    return is_short;
}

/* A path holds only if each of its waits is one update, as in the search. Nothing could stop such
 * an update, so it is made only for a path that the search has replayed, and that is not too long.
 */
bool simulator_play(struct simulator *simulator, size_t finding) {
    cJSON *item = findings_at(&simulator->file.findings, finding);
    char *script = cJSON_GetStringValue(cJSON_GetObjectItem(item, "script"));
    if (!script)
        return false;
    bool is_exact = !cJSON_HasObjectItem(item, "caveat") && rehearse(simulator, script);
    begin_listening(simulator);
    new_machine(simulator);
    if (!take_path(&simulator->session, script, is_exact ? IN_ONE_UPDATE : BY_DEADLINES)) {
        cJSON_DeleteItemFromObject(item, "caveat");
        cJSON_AddStringToObject(item, "caveat", "Too many timers fire to play this to its end.");
    }
    end_listening(simulator);
    return true;
}

/* Who names an event, in a transition or a deferral. */
enum use { UNUSED, USED_ELSEWHERE, USED_HERE };

/* The loader numbers a file's events from 1, so `uses` has a place for each. */
static void note_use(enum use *uses, const hpsm_machine *machine, hpsm_id state, hpsm_id event) {
    if (event <= 0)
        return;
    HPSM_ASSERT((size_t)event <= hpsm_chart_describe(hpsm_machine_chart(machine))->event_count);
    if (uses[event] != USED_HERE)
        uses[event] = state < 0 || hpsm_machine_is_in(machine, state) ? USED_HERE : USED_ELSEWHERE;
}

static enum use *find_uses(const hpsm_machine *machine, size_t count) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    enum use *uses = memset(resize(NULL, count + 1, sizeof *uses), 0, (count + 1) * sizeof *uses);
    const hpsm_transition_desc *transition;
    for (size_t i = 0; (transition = hpsm_chart_transition(chart, i)); i++)
        note_use(uses, machine, transition->from, transition->on);
    const hpsm_state_desc *state;
    for (size_t i = 0; (state = hpsm_chart_state(chart, i)); i++)
        for (const hpsm_id *event = state->defer; event && *event; event++)
            note_use(uses, machine, state->id, *event);
    return uses;
}

static const char *outcome_word(hpsm_result result) {
    if (result == HPSM_OK)
        return "taken";
    if (result == HPSM_DEFERRED)
        return "deferred";
    return result == HPSM_UNHANDLED || result == HPSM_E_NOT_RUNNING ? "unhandled" : "refused";
}

/* Past MOST_EVENTS, only those that an active state names are listed. */
static void add_events(cJSON *events, hpsm_machine *machine) {
    const hpsm_chart *chart = hpsm_machine_chart(machine);
    size_t count = hpsm_chart_describe(chart)->event_count;
    enum use *uses = find_uses(machine, count);
    size_t listed = 0;
    for (hpsm_id id = 1; (size_t)id <= count; id++) {
        if (uses[id] == UNUSED || (listed++ >= MOST_EVENTS && uses[id] != USED_HERE))
            continue;
        hpsm_result result = hpsm_machine_probe(machine, id, NULL, NULL, NULL);

        cJSON *event = cJSON_CreateObject();
        cJSON_AddItemToArray(events, event);
        cJSON_AddStringToObject(event, "name", hpsm_event_name(chart, id));
        cJSON_AddStringToObject(event, "outcome", outcome_word(result));
        cJSON_AddStringToObject(event, "why", hpsm_result_text(result));
    }
    free(uses);
}

static void add_guards(cJSON *guards, const struct session *session) {
    for (size_t i = 0; i < session->guard_count; i++) {
        cJSON *guard = cJSON_CreateObject();
        cJSON_AddItemToArray(guards, guard);
        cJSON_AddStringToObject(guard, "name", session->guards[i].name);
        cJSON_AddBoolToObject(guard, "answer", session->guards[i].answer);
    }
}

cJSON *simulator_describe(const struct simulator *simulator) {
    const struct chart_file *file = &simulator->file;
    hpsm_machine *machine = simulator->session.machine;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "broken", file->is_broken);
    cJSON_AddItemToObject(json, "problems", cJSON_Duplicate(file->problems, true));
    cJSON_AddNumberToObject(json, "unlisted", (double)file->unlisted);
    if (file->findings.result)
        cJSON_AddItemToObject(json, "findings", cJSON_Duplicate(file->findings.result, true));
    if (simulator->restarted)
        cJSON_AddStringToObject(json, "restarted", simulator->restarted);
    cJSON_AddItemToObject(json, "log", cJSON_Duplicate(simulator->lines, true));
    add_guards(cJSON_AddArrayToObject(json, "guards"), &simulator->session);
    cJSON *events = cJSON_AddArrayToObject(json, "events");
    if (!machine)
        return json;
    add_events(events, machine);
    cJSON_AddNumberToObject(json, "machine", (double)(simulator->machine_count - 1));
    if (isfinite(hpsm_machine_next_deadline(machine)))
        cJSON_AddNumberToObject(json, "deadline", hpsm_machine_next_deadline(machine));
    return json;
}
