/* The entries of a timeline, each with the reason that the records of its step give. */
#include "fields.h"
#include "reader.h"

/* Other machines' records may lie within a step, where its hooks drive them. */
enum { MOST_STEP_LINES = 1000 };

static void copy_texts(cJSON *to, const cJSON *from, const char *const names[]) {
    for (; *names; names++)
        if (text_field(from, *names))
            cJSON_AddStringToObject(to, *names, text_field(from, *names));
}

static void copy_numbers(cJSON *to, const cJSON *from, const char *const names[]) {
    for (; *names; names++)
        if (cJSON_IsNumber(field(from, *names)))
            cJSON_AddNumberToObject(to, *names, field(from, *names)->valuedouble);
}

static void copy_fields(cJSON *to, const cJSON *record) {
    copy_texts(to, record, (const char *const[]){"state", "guard", "message", NULL});
    copy_numbers(to, record, (const char *const[]){"transition", "result", NULL});
    if (!field_is(record, "kind", "refusal")) /* Its own says 0, and its tries say what was left. */
        copy_numbers(to, record, (const char *const[]){"seconds", NULL});
}

static void append(cJSON *entry, const char *name, cJSON *item) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(entry, name);
    if (!cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(entry, name), item))
        cJSON_Delete(item);
}

/* A transition that was enabled is told again if another overrules it. The later word holds. */
static void add_try(cJSON *entry, const cJSON *record) {
    cJSON *try = cJSON_CreateObject();
    copy_fields(try, record);
    cJSON *tries = cJSON_GetObjectItemCaseSensitive(entry, "tries");
    cJSON *earlier = NULL;
    if (tries && integer_field(record, "result", 0) == HPSM_OVERRULED)
        earlier = tries->child;
    while (earlier &&
           integer_field(earlier, "transition", -1) != integer_field(try, "transition", -1))
        earlier = earlier->next;
    cJSON_Delete(cJSON_DetachItemViaPointer(tries, earlier));
    append(entry, "tries", try);
}

static void add_detail(cJSON *entry, const cJSON *record) {
    static const char *const lists[][2] = {
        {"exit", "exited"}, {"pause", "paused"}, {"enter", "entered"}, {"resume", "resumed"}};
    if (field_is(record, "kind", "try"))
        add_try(entry, record);
    for (size_t i = 0; i < HPSM_COUNT(lists); i++)
        if (field_is(record, "kind", lists[i][0]) && text_field(record, "state"))
            append(entry, lists[i][1], cJSON_CreateString(text_field(record, "state")));
}

static void add_step(struct trace *trace, cJSON *entry, const struct entry *place,
                     const cJSON *own) {
    lines_seek(&trace->seeker, place->step);
    for (size_t read = 0; lines_tell(&trace->seeker) < place->record; read++) {
        struct line line = lines_next(&trace->seeker);
        if (line.kind != LINE_WHOLE || read == MOST_STEP_LINES) {
            cJSON_AddTrueToObject(entry, "partial");
            return;
        }
        cJSON *record = line_parse(line);
        if (integer_field(record, "id", 0) == integer_field(own, "id", 0) &&
            amount_field(record, "step") == amount_field(own, "step"))
            add_detail(entry, record);
        cJSON_Delete(record);
    }
}

static bool stopped_in_final_state(struct trace *trace, const struct entry *place) {
    cJSON *state = read_record(trace, place->state);
    bool final = integer_field(state, "final", 0) > 0;
    cJSON_Delete(state);
    return final;
}

/* NULL for an entry that is no request's or transition's. */
static const char *cause_of(struct trace *trace, const struct entry *place, const cJSON *record,
                            const hpsm_transition_desc *transition) {
    if (field_is(record, "kind", "attach") || field_is(record, "kind", "flicker"))
        return NULL;
    if (field(record, "event"))
        return "event";
    if (transition && (transition->after > 0 || transition->after_fn))
        return "timeout";
    if (transition)
        return transition->guard ? "guard" : "eventless";
    if (integer_field(record, "result", 0) == HPSM_E_STEP_LIMIT && !field(record, "state"))
        return "eventless";
    if (field_is(record, "op", "stop") && stopped_in_final_state(trace, place))
        return "final";
    return "call";
}

static void add_reason(struct trace *trace, cJSON *entry, const struct entry *place,
                       const cJSON *record) {
    const hpsm_chart *chart = trace_chart(trace, (size_t)place->chart);
    int32_t index = integer_field(record, "transition", -1);
    const hpsm_transition_desc *transition = NULL;
    if (chart && index >= 0)
        transition = hpsm_chart_transition(chart, (size_t)index);
    if (transition && transition->guard_name && !field(entry, "guard"))
        cJSON_AddStringToObject(entry, "guard", transition->guard_name);
    const char *cause = cause_of(trace, place, record, transition);
    if (cause)
        cJSON_AddStringToObject(entry, "cause", cause);
    add_step(trace, entry, place, record);
}

static cJSON *read_entry(struct trace *trace, const struct timeline *timeline, size_t number) {
    struct entry place;
    if (!index_read(&trace->index, timeline, number, &place))
        return NULL;
    cJSON *record = read_record(trace, place.record);
    const char *kind = field_is(record, "kind", "fire") ? "stay" : text_field(record, "kind");
    cJSON *entry = NULL;
    if (kind) {
        entry = cJSON_CreateObject();
        cJSON_AddNumberToObject(entry, "entry", (double)number);
        cJSON_AddNumberToObject(entry, "chart", (double)place.chart);
        cJSON_AddStringToObject(entry, "kind", kind);
        if (place.repeats > 0)
            cJSON_AddNumberToObject(entry, "times", place.repeats + 1.0);
        copy_numbers(entry, record, (const char *const[]){"time", "moves", NULL});
        copy_texts(entry, record,
                   (const char *const[]){"op", "from", "to", "event", "payload", NULL});
        copy_fields(entry, record);
        add_reason(trace, entry, &place, record);
    }
    cJSON_Delete(record);
    return entry;
}

cJSON *trace_entries(struct trace *trace, size_t machine, size_t first, size_t count) {
    if (machine >= trace->contents.machine_count)
        return NULL;
    cJSON *entries = cJSON_CreateArray();
    for (size_t i = 0; i < count && i < TRACE_LARGEST_WINDOW; i++) {
        cJSON *entry = read_entry(trace, &trace->contents.machines[machine]->timeline, first + i);
        if (!entry)
            break;
        cJSON_AddItemToArray(entries, entry);
    }
    return entries;
}
