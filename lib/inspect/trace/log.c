/* A trace log: its output, and the machines and charts that it has numbered. */
#include "../../base/allocator.h"
#include "describe.h"
#include "timeline.h"

enum { LOG_FIRST_BUCKETS = 16 };

typedef struct log_chart {
    struct log_chart *next;
    uint64_t digest, number;
} log_chart;

typedef struct log_member {
    struct log_state *log;
    struct log_member *next;           /* In the order added. */
    struct log_member *next_in_bucket; /* By the machine's address. */
    hpsm_observer observer;
    const hpsm_chart *chart; /* The one that the timeline's number stands for. */
    hpsm__timeline timeline;
    char name[];
} log_member;

/* Made with the first machine, and kept in the log's first reserved word. */
typedef struct log_state {
    hpsm_output output;
    hpsm_allocator allocator;
    hpsm_result result; /* The output's first error. */

    log_chart *charts;
    uint64_t charts_written;
    const log_member *last_identified;

    log_member *members, **members_end;
    log_member **buckets;
    size_t member_count, bucket_count;
    uint64_t machines_added;
} log_state;

_Static_assert(sizeof(log_member) < 1024, "the header promises this");

/* A trace with a hole in it would mislead, so it ends at the first error. */
static hpsm_result log_write(void *user, const char *text, size_t size) {
    log_state *log = user;
    if (log->result == HPSM_OK) {
        hpsm_result result = log->output.write(log->output.user, text, size);
        log->result = result < 0 ? result : HPSM_OK;
    }
    return log->result;
}

static void log_print(log_state *log, const char *text) {
    log_write(log, text, strlen(text));
}

/* NULL once it has been destroyed. */
static const hpsm_machine *log_machine_of(const log_member *member) {
    return hpsm_observer_machine(&member->observer);
}

/* Charts are known by what they say, since a new one may take the address of one that has gone. */
static uint64_t log_number_chart(log_state *log, const hpsm_chart *chart) {
    uint64_t digest = hpsm__chart_digest(chart);
    for (const log_chart *known = log->charts; known; known = known->next)
        if (known->digest == digest)
            return known->number;
    uint64_t number = ++log->charts_written;
    hpsm__write_chart((hpsm_output){log_write, log}, chart, number);
    /* Without the memory to remember it, it is only written again the next time. */
    log_chart *known = hpsm__allocate(&log->allocator, sizeof *known);
    if (known) {
        *known = (log_chart){.next = log->charts, .digest = digest, .number = number};
        log->charts = known;
    }
    return number;
}

/* Follows the machine to a new chart. A pool's machines come one after another, and the first of
 * them vouches for the address as long as it still runs that chart. */
static void log_identify_chart(log_member *member) {
    const hpsm_chart *chart = hpsm_machine_chart(log_machine_of(member));
    if (chart == member->chart)
        return;
    const log_member *last = member->log->last_identified;
    if (last && last->chart == chart && hpsm_machine_chart(log_machine_of(last)) == chart)
        member->timeline.chart_number = last->timeline.chart_number;
    else
        member->timeline.chart_number = log_number_chart(member->log, chart);
    member->chart = chart;
    member->log->last_identified = member;
}

static void log_on_trace(const hpsm_trace *trace, void *user) {
    log_member *member = user;
    if (member->log->result != HPSM_OK)
        return;
    log_identify_chart(member);
    hpsm__timeline_hear(&member->timeline, trace);
}

static log_member **log_bucket_of(const log_state *log, const hpsm_machine *machine) {
    uint64_t mixed = (uint64_t)(uintptr_t)machine * 0x9E3779B97F4A7C15U;
    return &log->buckets[(mixed >> 32) % log->bucket_count];
}

static void log_put_in_bucket(log_state *log, log_member *member) {
    log_member **bucket = log_bucket_of(log, log_machine_of(member));
    member->next_in_bucket = *bucket;
    *bucket = member;
}

static bool log_has(const log_state *log, const hpsm_machine *machine) {
    for (const log_member *at = *log_bucket_of(log, machine); at; at = at->next_in_bucket)
        if (log_machine_of(at) == machine)
            return true;
    return false;
}

static void log_fill_buckets(log_state *log) {
    memset(log->buckets, 0, log->bucket_count * sizeof *log->buckets);
    for (log_member *member = log->members; member; member = member->next)
        log_put_in_bucket(log, member);
}

/* Nothing tells an observer that its machine is destroyed, so the log looks now and then. */
static void log_forget_destroyed(log_state *log) {
    log_member **link = &log->members;
    while (*link) {
        log_member *member = *link;
        if (log_machine_of(member)) {
            link = &member->next;
            continue;
        }
        log_print(log, "{\"kind\":\"destroy\",\"id\":");
        log_print(log, HPSM__COUNT(member->timeline.stamp.id));
        log_print(log, "}\n");
        *link = member->next;
        log->member_count--;
        hpsm__release(&log->allocator, member);
    }
    log->members_end = link;
    log->last_identified = NULL;
    log_fill_buckets(log);
}

static bool log_resize_buckets(log_state *log, size_t count) {
    log_member **buckets = hpsm__allocate(&log->allocator, count * sizeof *buckets);
    if (!buckets)
        return false;
    hpsm__release(&log->allocator, log->buckets);
    log->buckets = buckets;
    log->bucket_count = count;
    log_fill_buckets(log);
    return true;
}

/* Leaves the buckets at most half full each time, so that looking costs little for each machine. */
static bool log_make_room(log_state *log) {
    if (log->member_count < log->bucket_count)
        return true;
    log_forget_destroyed(log);
    return log->member_count <= log->bucket_count / 2 ||
           log_resize_buckets(log, 2 * log->bucket_count);
}

static log_state *log_open(const hpsm_trace_log *settings) {
    log_state *log = hpsm__allocate(&settings->allocator, sizeof *log);
    if (!log)
        return NULL;
    *log = (log_state){
        .output = settings->output, .allocator = settings->allocator, .members_end = &log->members};
    if (!log_resize_buckets(log, LOG_FIRST_BUCKETS)) {
        hpsm__release(&settings->allocator, log);
        return NULL;
    }
    log_print(log, "{\"kind\":\"trace\",\"format\":\"hpsm\",\"version\":1}\n");
    return log;
}

static log_member *log_new_member(log_state *log, hpsm_machine *machine, const char *name) {
    size_t name_size = name ? strlen(name) + 1 : 0;
    log_member *member =
        hpsm__allocate_object(&log->allocator, sizeof *member + name_size, "trace log", NULL);
    if (!member)
        return NULL;
    member->log = log;
    member->observer = (hpsm_observer){.on_trace = log_on_trace, .user = member};
    member->timeline.stamp =
        (hpsm__stamp){.output = {log_write, log},
                      .json = true,
                      .machine = machine,
                      .name = name ? memcpy(member->name, name, name_size) : NULL,
                      .id = ++log->machines_added};
    hpsm_machine_subscribe(machine, &member->observer);
    *log->members_end = member;
    log->members_end = &member->next;
    log->member_count++;
    log_put_in_bucket(log, member);
    return member;
}

hpsm_result hpsm_trace_log_add(hpsm_trace_log *log, hpsm_machine *machine, const char *name) {
    if (!log || !log->output.write || !machine || hpsm__is_half_allocator(&log->allocator))
        return HPSM_E_ARGUMENT;
    if (!log->reserved[0])
        log->reserved[0] = log_open(log);
    log_state *state = log->reserved[0];
    if (!state)
        return HPSM_E_MEMORY;
    if (state->result != HPSM_OK)
        return state->result;
    if (log_has(state, machine))
        return HPSM_E_DUPLICATE;
    log_member *member = log_make_room(state) ? log_new_member(state, machine, name) : NULL;
    if (!member)
        return HPSM_E_MEMORY;
    log_identify_chart(member);
    hpsm__timeline_begin(&member->timeline);
    return state->result;
}

hpsm_result hpsm_trace_log_flush(hpsm_trace_log *log) {
    if (!log)
        return HPSM_E_ARGUMENT;
    log_state *state = log->reserved[0];
    if (!state)
        return HPSM_OK;
    log_forget_destroyed(state);
    for (log_member *at = state->members; at && state->result == HPSM_OK; at = at->next) {
        log_identify_chart(at);
        hpsm__timeline_flush(&at->timeline);
    }
    return state->result;
}

hpsm_result hpsm_trace_log_close(hpsm_trace_log *log) {
    hpsm_result result = hpsm_trace_log_flush(log);
    log_state *state = log ? log->reserved[0] : NULL;
    if (!state)
        return result;
    log_print(state, "{\"kind\":\"end\"}\n");
    result = state->result;
    while (state->members) {
        log_member *member = state->members;
        state->members = member->next;
        hpsm_machine_unsubscribe(hpsm_observer_machine(&member->observer), &member->observer);
        hpsm__release(&state->allocator, member);
    }
    while (state->charts) {
        log_chart *chart = state->charts;
        state->charts = chart->next;
        hpsm__release(&state->allocator, chart);
    }
    hpsm__release(&state->allocator, state->buckets);
    hpsm__release(&state->allocator, state);
    log->reserved[0] = NULL;
    return result;
}
