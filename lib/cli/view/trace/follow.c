/* Opening a trace, keeping up with it, and saying where it stops. */
#include "../../../base/error.h"
#include "../../cli.h"
#include "glance.h"
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FOLLOWER_PIECE = 64 * 1024, SEEKER_PIECE = 4096, BYTES_AT_A_TIME = 1 << 20 };

struct trace *trace_open(const char *path, hpsm_error *error) {
    struct trace *trace = resize(NULL, 1, sizeof *trace);
    *trace = (struct trace){.follower = {.source = &trace->source, .piece = FOLLOWER_PIECE},
                            .seeker = {.source = &trace->source, .piece = SEEKER_PIECE}};
    if (!source_open(&trace->source, path, error)) {
        free(trace);
        return NULL;
    }
    trace->index.file = tmpfile();
    if (!trace->index.file) {
        hpsm__set_error(error, HPSM_E_IO, "cannot make a temporary file: %s", strerror(errno));
        trace_close(trace);
        return NULL;
    }
    hpsm__clear_error(error);
    return trace;
}

static void forget_contents(struct trace *trace) {
    struct contents *contents = &trace->contents;
    for (size_t i = 0; i < contents->machine_count; i++)
        free(contents->machines[i]);
    free(contents->machines);
    free(contents->charts);
    forget_built_chart(&contents->built);
    *contents = (struct contents){0};
    lines_clear(&trace->follower);
    lines_clear(&trace->seeker);
    trace->index.size = 0;
}

void trace_close(struct trace *trace) {
    if (!trace)
        return;
    forget_contents(trace);
    source_close(&trace->source);
    if (trace->index.file)
        fclose(trace->index.file);
    free(trace);
}

cJSON *read_record(struct trace *trace, uint64_t offset) {
    lines_seek(&trace->seeker, offset);
    return line_parse(lines_next(&trace->seeker));
}

static bool has_stopped(const struct contents *contents) {
    return contents->problem.code != HPSM_OK;
}

/* As a tracer writes without `json`: "   0.250 flow: event pause". */
static bool is_text_record(struct span text) {
    size_t at = 0;
    while (at < text.size && text.text[at] >= '0' && text.text[at] <= '9')
        at++;
    return at > 0 && at + 4 < text.size && text.text[at] == '.' && text.text[at + 4] == ' ';
}

static const char *why_unreadable(const struct contents *contents, struct span text) {
    if (contents->has_header)
        return "this line is damaged: it is not a JSON object";
    if (hpsm__span_skip(&text, "<"))
        return "this is not a trace, and a chart cannot come through a pipe: name its file";
    if (is_text_record(text))
        return "this is a text trace, which does not describe its charts: write one with "
               "hpsm_trace_log_add";
    return "this is not an hpsm trace: write one with hpsm_trace_log_add";
}

/* Returns false if there is no more to take for now. */
static bool take_line(struct trace *trace, struct line line) {
    struct contents *contents = &trace->contents;
    const cJSON *record = line_glance(line);
    cJSON *large_record = NULL;
    if (!record)
        record = large_record = line_parse(line);
    bool blank = line.text.size == 0;
    bool may_become_record = blank || contents->has_header || line.text.text[0] == '{';
    if (line.kind == LINE_UNFINISHED && !record && may_become_record) {
        contents->is_cut = !blank && source_is_still(&trace->source);
        return false;
    }
    if (!contents->took_unfinished)
        contents->lines++;
    if (line.kind == LINE_TOO_LONG)
        hpsm__set_error(&contents->problem, HPSM_E_LIMIT, "this line is longer than %d MiB",
                        TRACE_LONGEST_LINE >> 20);
    else if (!record && !blank)
        hpsm__set_error(&contents->problem, HPSM_E_FORMAT, "%s",
                        why_unreadable(contents, line.text));
    else if (record && !contents->took_unfinished)
        take_record(trace, record, line.offset, &contents->problem);
    cJSON_Delete(large_record);
    contents->took_unfinished = line.kind == LINE_UNFINISHED;
    contents->problem_line = contents->lines;
    return line.kind == LINE_WHOLE && !has_stopped(contents);
}

/* Returns whether it has left some for the next time. */
static bool take_lines(struct trace *trace) {
    struct contents *contents = &trace->contents;
    const uint64_t enough = lines_tell(&trace->follower) + BYTES_AT_A_TIME;
    contents->is_cut = false;
    while (take_line(trace, lines_next(&trace->follower)))
        if (lines_tell(&trace->follower) >= enough)
            return true;
    if (trace->source.failure && !has_stopped(contents)) {
        hpsm__set_error(&contents->problem, HPSM_E_IO, "cannot read any further: %s",
                        strerror(trace->source.failure));
        contents->problem_line = contents->lines + 1;
    }
    return false;
}

bool trace_follow(struct trace *trace) {
    struct contents *contents = &trace->contents;
    const struct trace_status before = trace_status(trace);
    enum source_change change = source_refresh(&trace->source, !has_stopped(contents));
    if (change == SOURCE_REPLACED) {
        forget_contents(trace);
        trace->generation++;
    }
    if (!has_stopped(contents) && take_lines(trace))
        return true;
    const struct trace_status after = trace_status(trace);
    return change != SOURCE_SAME || after.lines != before.lines ||
           after.problem != before.problem || after.drained != before.drained;
}

int trace_descriptor(const struct trace *trace) {
    return trace->source.spool && !trace->source.drained ? trace->source.input : -1;
}

void trace_read_all(struct trace *trace) {
    struct contents *contents = &trace->contents;
    for (;;) {
        while (trace_follow(trace))
            continue;
        if (has_stopped(contents) || trace_descriptor(trace) < 0)
            break;
        source_wait(&trace->source);
    }
    if (has_stopped(contents))
        return;
    contents->is_cut = !contents->took_unfinished && lines_next(&trace->follower).text.size > 0;
    if (!contents->is_cut && contents->machine_count == 0) {
        hpsm__set_error(&contents->problem, HPSM_E_FORMAT,
                        "the trace ends before its first machine");
        contents->problem_line = contents->lines;
    }
}

struct trace_status trace_status(const struct trace *trace) {
    const struct contents *contents = &trace->contents;
    struct trace_status status = {.generation = trace->generation,
                                  .lines = contents->lines,
                                  .machine_count = contents->machine_count,
                                  .closed = contents->closed,
                                  .drained = trace->source.drained};
    if (has_stopped(contents)) {
        status.problem = contents->problem.message;
        status.problem_line = contents->problem_line;
    } else if (contents->is_cut) {
        status.problem = "the trace is cut short in the middle of this line";
        status.problem_line = contents->lines + !contents->took_unfinished;
    }
    return status;
}

static bool name_holds(const char *name, const char *part) {
    const size_t size = strlen(part);
    while (strncasecmp(name, part, size) != 0)
        if (*name++ == '\0')
            return false;
    return true;
}

cJSON *trace_machines(const struct trace *trace, size_t first, size_t count, const char *part) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = first; i < trace->contents.machine_count && count > 0; i++) {
        const struct traced_machine *machine = trace->contents.machines[i];
        if (!name_holds(machine->name, part))
            continue;
        count--;
        cJSON *item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "machine", (double)i);
        cJSON_AddStringToObject(item, "name", machine->name);
        cJSON_AddNumberToObject(item, "chart", (double)machine->chart);
        cJSON_AddNumberToObject(item, "entries", (double)machine->timeline.count);
        cJSON_AddNumberToObject(item, "time", machine->time);
        cJSON_AddBoolToObject(item, "running", machine->running);
        cJSON_AddBoolToObject(item, "ended", machine->ended);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}

size_t trace_entry_count(const struct trace *trace, size_t machine) {
    const struct contents *contents = &trace->contents;
    return machine < contents->machine_count ? contents->machines[machine]->timeline.count : 0;
}
