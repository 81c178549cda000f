/* Taking in each record as it is first read. Only what the lists and the index need is kept. */
#include "../../../base/error.h"
#include "../../cli.h"
#include "fields.h"
#include "reader.h"

#include <errno.h>

enum { KNOWN_VERSION = 1 };

/* What a record about one machine means to its timeline. */
enum role {
    DETAIL,      /* It is only part of a step, or tells the time. */
    ENTRY,       /* The latest state is the one that it left. */
    EARLY_ENTRY, /* The state that it left may follow it. */
    STATE,
    UNKNOWN
};

static enum role role_of(const char *kind, const cJSON *record) {
    static const struct {
        const char *kind;
        enum role role;
    } roles[] = {{"state", STATE},       {"move", ENTRY},       {"try", DETAIL},
                 {"exit", DETAIL},       {"enter", DETAIL},     {"event", DETAIL},
                 {"clock", DETAIL},      {"pause", DETAIL},     {"resume", DETAIL},
                 {"refusal", ENTRY},     {"keep", EARLY_ENTRY}, {"flicker", ENTRY},
                 {"attach", EARLY_ENTRY}};
    if (strcmp(kind, "fire") == 0)
        return flag_field(record, "stays") ? EARLY_ENTRY : DETAIL;
    for (size_t i = 0; i < HPSM_COUNT(roles); i++)
        if (strcmp(kind, roles[i].kind) == 0)
            return roles[i].role;
    return UNKNOWN;
}

static bool damaged(hpsm_error *error, const char *why) {
    hpsm__set_error(error, HPSM_E_FORMAT, "this line is damaged: %s", why);
    return false;
}

static bool past_limit(hpsm_error *error, int most, const char *what) {
    hpsm__set_error(error, HPSM_E_LIMIT, "the trace has more than %d %s", most, what);
    return false;
}

static void end_run(struct contents *contents) {
    for (size_t i = contents->run_first_machine; i < contents->machine_count; i++)
        contents->machines[i]->ended = true;
    contents->run_first_machine = contents->machine_count;
    contents->run_first_chart = contents->chart_count;
    contents->closed = true;
}

static bool take_header(struct contents *contents, const cJSON *record, hpsm_error *error) {
    int32_t version = integer_field(record, "version", 0);
    if (version < 1)
        return damaged(error, "it gives no version");
    if (version > KNOWN_VERSION) {
        hpsm__set_error(error, HPSM_E_VERSION,
                        "this trace is of version %d, and this hpsm reads only version %d: use a "
                        "later hpsm",
                        (int)version, KNOWN_VERSION);
        return false;
    }
    end_run(contents);
    contents->has_header = true;
    contents->closed = false;
    return true;
}

static bool refuse_without_header(const cJSON *record, hpsm_error *error) {
    const char *why = "this is not an hpsm trace: write one with hpsm_trace_log_add";
    if (field_is(record, "kind", "chart") || (field(record, "machine") && field(record, "id")))
        why = "the start of this trace is missing, so it cannot be read";
    else if (field(record, "machine") && field(record, "kind"))
        why = "this is a plain JSON trace, which does not describe its charts: write one with "
              "hpsm_trace_log_add";
    hpsm__set_error(error, HPSM_E_FORMAT, "%s", why);
    return false;
}

/* Turns one of a run's numbers, which count from 1, into an index of the whole trace. */
static bool find_number(const cJSON *record, const char *name, size_t run_first, size_t count,
                        size_t *index) {
    int32_t number = integer_field(record, name, 0);
    *index = run_first + (size_t)number - 1;
    return number > 0 && *index < count;
}

static bool is_next_number(const cJSON *record, const char *name, size_t run_first, size_t count) {
    size_t index;
    return find_number(record, name, run_first, count + 1, &index) && index == count;
}

static bool take_chart(struct contents *contents, const cJSON *record, uint64_t offset,
                       hpsm_error *error) {
    if (!is_next_number(record, "chart", contents->run_first_chart, contents->chart_count))
        return damaged(error, "its chart's number is out of order");
    if (contents->chart_count == TRACE_MOST_CHARTS)
        return past_limit(error, TRACE_MOST_CHARTS, "charts");
    hpsm_error fault;
    hpsm_chart *chart = build_chart(record, &fault);
    if (!chart)
        return damaged(error, fault.message);
    hpsm_chart_destroy(chart);
    contents->charts = grow(contents->charts, contents->chart_count, sizeof *contents->charts);
    contents->charts[contents->chart_count++] = offset;
    return true;
}

/* A state and an attach both say which chart the machine runs, and what it is called now. */
static bool take_identity(const struct contents *contents, struct traced_machine *machine,
                          const cJSON *record, hpsm_error *error) {
    size_t chart;
    if (!find_number(record, "chart", contents->run_first_chart, contents->chart_count, &chart))
        return damaged(error, "no earlier line describes its chart");
    machine->chart = chart;
    const char *name = text_field(record, "machine");
    size_t length = name ? hpsm__utf8_cut(name, LONGEST_MACHINE_NAME) : 0;
    memcpy(machine->name, name ? name : "", length);
    machine->name[length] = '\0';
    return true;
}

static bool add_machine(struct contents *contents, const cJSON *record, hpsm_error *error) {
    if (!is_next_number(record, "id", contents->run_first_machine, contents->machine_count))
        return damaged(error, "its machine's id is out of order");
    if (contents->machine_count == TRACE_MOST_MACHINES)
        return past_limit(error, TRACE_MOST_MACHINES, "machines");
    struct traced_machine machine = {0};
    if (!take_identity(contents, &machine, record, error))
        return false;
    contents->machines =
        grow(contents->machines, contents->machine_count, sizeof *contents->machines);
    contents->machines[contents->machine_count++] =
        memcpy(resize(NULL, 1, sizeof machine), &machine, sizeof machine);
    return true;
}

static struct traced_machine *find_machine(const struct contents *contents, const cJSON *record,
                                           hpsm_error *error) {
    size_t index;
    if (find_number(record, "id", contents->run_first_machine, contents->machine_count, &index))
        return contents->machines[index];
    damaged(error, "no earlier line attaches its machine");
    return NULL;
}

static bool take_state(const struct contents *contents, struct traced_machine *machine,
                       const cJSON *record, uint64_t offset, hpsm_error *error) {
    const cJSON *activations = array_field(record, "activations");
    if (!activations)
        return damaged(error, "its state has no list of activations");
    if (!take_identity(contents, machine, record, error))
        return false;
    machine->running = activations->child != NULL;
    machine->state = offset;
    struct entry *newest = index_newest(&machine->timeline);
    if (machine->awaits_state && amount_field(record, "time") == machine->time &&
        newest->chart == machine->chart)
        newest->state = offset;
    return true;
}

/* Returns where the record's step starts. One that is in no step stands alone. */
static uint64_t follow_step(struct traced_machine *machine, const cJSON *record, uint64_t offset) {
    double step = amount_field(record, "step");
    if (step <= 0)
        return offset;
    if (step != machine->step)
        machine->step_start = offset;
    machine->step = step;
    return machine->step_start;
}

static bool is_same_stay(const cJSON *a, const cJSON *b) {
    const char *event = text_field(a, "event");
    return flag_field(a, "stays") && flag_field(b, "stays") &&
           integer_field(a, "transition", -1) == integer_field(b, "transition", -1) &&
           (event ? field_is(b, "event", event) : !field(b, "event"));
}

/* A stay for each movement of the mouse would bury the moves, so a run of them is one entry. */
static bool repeats_newest(struct trace *trace, struct traced_machine *machine,
                           const cJSON *record) {
    if (!flag_field(record, "stays") || machine->timeline.count == 0)
        return false;
    const struct entry *newest = index_newest(&machine->timeline);
    if (newest->chart != machine->chart || newest->repeats == UINT32_MAX)
        return false;
    cJSON *earlier = read_record(trace, newest->record);
    bool same = is_same_stay(earlier, record);
    cJSON_Delete(earlier);
    return same;
}

static bool add_entry(struct trace *trace, struct traced_machine *machine, const cJSON *record,
                      struct entry entry, hpsm_error *error) {
    entry.state = machine->state;
    entry.chart = (uint32_t)machine->chart;
    if (repeats_newest(trace, machine, record)) {
        struct entry *newest = index_newest(&machine->timeline);
        entry.repeats = newest->repeats + 1;
        *newest = entry;
        return true;
    }
    if (index_add(&trace->index, &machine->timeline, entry))
        return true;
    hpsm__set_error(error, HPSM_E_IO, "cannot write a temporary file: %s", strerror(errno));
    return false;
}

static bool take_machine_record(struct trace *trace, const char *kind, const cJSON *record,
                                uint64_t offset, hpsm_error *error) {
    enum role role = role_of(kind, record);
    /* One with no id is from a plain tracer that shares the file. */
    if (role == UNKNOWN || !field(record, "id"))
        return true;
    double time = amount_field(record, "time");
    if (time < 0)
        return damaged(error, "it gives no time");
    if (strcmp(kind, "attach") == 0 && !add_machine(&trace->contents, record, error))
        return false;
    struct traced_machine *machine = find_machine(&trace->contents, record, error);
    if (!machine)
        return false;
    struct entry entry = {.step = follow_step(machine, record, offset), .record = offset};
    if (role == STATE && !take_state(&trace->contents, machine, record, offset, error))
        return false;
    if ((role == ENTRY || role == EARLY_ENTRY) && !add_entry(trace, machine, record, entry, error))
        return false;
    machine->awaits_state = role == EARLY_ENTRY;
    machine->time = time;
    return true;
}

static bool take_destroy(const struct contents *contents, const cJSON *record, hpsm_error *error) {
    struct traced_machine *machine = find_machine(contents, record, error);
    if (machine)
        machine->ended = true;
    return machine != NULL;
}

bool take_record(struct trace *trace, const cJSON *record, uint64_t offset, hpsm_error *error) {
    struct contents *contents = &trace->contents;
    const char *kind = text_field(record, "kind");
    if (kind && strcmp(kind, "trace") == 0 && field_is(record, "format", "hpsm"))
        return take_header(contents, record, error);
    if (!contents->has_header)
        return refuse_without_header(record, error);
    if (!kind)
        return damaged(error, "it has no kind");
    if (strcmp(kind, "chart") == 0)
        return take_chart(contents, record, offset, error);
    if (strcmp(kind, "destroy") == 0)
        return take_destroy(contents, record, error);
    if (strcmp(kind, "end") != 0)
        return take_machine_record(trace, kind, record, offset, error);
    end_run(contents);
    return true;
}
