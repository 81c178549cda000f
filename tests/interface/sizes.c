/* Programs keep charts and machines in fixed buffers, so neither may outgrow the first release's.
 *
 * With --record it prints the figures for sizes_record.h. It needs no Check, so that it can be
 * built for any ABI.
 */
#include "sizes_record.h"

#include <hpsm/hpsm.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 8000 };

static hpsm_state_desc states[MOST];
static hpsm_transition_desc transitions[MOST];
static hpsm_event_desc events[MOST];
static hpsm_chart_desc desc;

static hpsm_state_desc *add_state(hpsm_id parent) {
    hpsm_state_desc *added = &states[desc.state_count++];
    *added = (hpsm_state_desc){.id = (hpsm_id)desc.state_count, .parent = parent};
    return added;
}

static hpsm_transition_desc *add_transition(hpsm_id from, hpsm_id on, hpsm_id to) {
    hpsm_transition_desc *added = &transitions[desc.transition_count++];
    *added = (hpsm_transition_desc){.from = from, .on = on, .to = to};
    return added;
}

/* Returns the innermost state. */
static hpsm_id add_chain(hpsm_id parent, int depth) {
    for (int i = 0; i < depth; i++)
        parent = add_state(parent)->id;
    return parent;
}

static void flat(int count) {
    for (int i = 0; i < count; i++)
        add_state(0);
}

static void ring(int count) {
    flat(count);
    for (hpsm_id id = 1; id <= count; id++)
        add_transition(id, 1, id % count + 1);
}

static void every_pair(int count) {
    flat(count);
    for (hpsm_id from = 1; from <= count; from++)
        for (hpsm_id to = 1; to <= count; to++)
            add_transition(from, to, to);
}

static void one_event_each(int count) {
    flat(count);
    for (hpsm_id id = 1; id <= count; id++)
        add_transition(id, id * 4096, id % count + 1);
}

static void unnamed_events(int count) {
    flat(2);
    for (hpsm_id event = 1; event <= count; event++)
        add_transition(1, event, 2);
}

static void named_events(int count) {
    flat(1);
    for (hpsm_id event = 1; event <= count; event++)
        events[desc.event_count++] = (hpsm_event_desc){.id = event};
}

static void families(int count) {
    named_events(count);
    for (hpsm_id event = 1; event <= count; event++) {
        events[event - 1].family = event / 2;
        add_transition(add_state(0)->id, event, 1);
    }
}

static void wildcards(int count) {
    flat(count);
    for (hpsm_id id = 1; id <= count; id++) {
        add_transition(id, HPSM_ANY_EVENT, 1);
        add_transition(HPSM_ANY_STATE, id, id);
        add_transition(HPSM_ROOT, count + id, id);
    }
}

/* Each transition enters a whole chain. */
static void deep(int depth) {
    hpsm_id one = add_chain(0, depth);
    hpsm_id other = add_chain(0, depth);
    for (hpsm_id event = 1; event <= depth; event++) {
        add_transition(one, event, other);
        add_transition(other, event, 1);
    }
}

static void bare_regions(int count) {
    add_state(0)->kind = HPSM_PARALLEL;
    for (int i = 0; i < count; i++)
        add_state(1);
}

/* Each transition from outside enters every region. */
static void entered_regions(int count) {
    bare_regions(count);
    hpsm_id outside = add_state(0)->id;
    for (hpsm_id event = 1; event <= count; event++)
        add_transition(outside, event, 1 + event);
}

static void finishing_regions(int count) {
    bare_regions(count);
    states[0].done_event = 2;
    for (hpsm_id region = 2; region < 2 + count; region++) {
        hpsm_id first = add_state(region)->id;
        add_state(region)->kind = HPSM_FINAL;
        add_transition(first, 1, first + 1);
        states[region - 1].done_event = 2 + region;
    }
}

static void several_targets(int count) {
    static const hpsm_id others[] = {3, 4, 0};
    bare_regions(3);
    for (int i = 0; i < count; i++)
        add_transition(add_state(0)->id, 1, 2)->also_to = others;
}

static void history(int count) {
    for (int i = 0; i < count; i++) {
        hpsm_id parent = add_state(0)->id;
        hpsm_id leaf = add_chain(parent, 3);
        add_state(parent)->kind = i % 2 ? HPSM_HISTORY : HPSM_DEEP_HISTORY;
        add_transition(HPSM_ROOT, 1 + i, leaf + 1);
    }
}

static void history_of_regions(int count) {
    bare_regions(count);
    add_state(1)->kind = HPSM_DEEP_HISTORY;
    add_state(0)->payload = (hpsm_type){"point", 8, 4};
}

static void timer_each(int count) {
    flat(count);
    for (hpsm_id id = 1; id <= count; id++)
        add_transition(id, 0, id % count + 1)->after = 1;
}

static void timers_of_one_state(int count) {
    flat(1);
    for (int i = 1; i <= count; i++)
        add_transition(1, 0, 0)->after = i;
}

static void data_of_size(int size) {
    for (int i = 0; i < 6; i++)
        add_state(i / 2)->data = (hpsm_type){"data", (uint32_t)size, 1};
}

static void data_aligned_to(int align) {
    ring(3);
    states[1].data = (hpsm_type){"data", (uint32_t)align, (uint32_t)align};
}

static void pushes(int count) {
    flat(count);
    for (hpsm_id id = 2; id <= count; id++) {
        add_transition(id - 1, 1, id)->op = HPSM_PUSH;
        add_transition(id, 2, 0)->op = HPSM_POP;
    }
}

static void repeats(int count) {
    pushes(count);
    for (hpsm_id id = 2; id <= count; id++) {
        states[id - 1].repeats = true;
        add_state(id)->data = (hpsm_type){"data", 24, 8};
    }
}

static void deferring(int count) {
    static const hpsm_id deferred[] = {2, 3, 4, 0};
    ring(count);
    for (int i = 0; i < count; i++)
        states[i].defer = deferred;
}

static void named_states(int count) {
    static char names[100][32];
    ring(count);
    for (int i = 0; i < count; i++) {
        snprintf(names[i], sizeof names[i], "the state numbered %d", i);
        states[i].name = transitions[i].guard_name = names[i];
    }
}

typedef struct shape {
    const char *name;
    void (*describe)(int size);
    int size;
} shape;

#define SHAPE(describe, size)                                                                      \
    { #describe " " #size, describe, size }

static const shape shapes[] = {SHAPE(flat, 1),
                               SHAPE(flat, 2),
                               SHAPE(flat, 1000),
                               SHAPE(ring, 1),
                               SHAPE(ring, 2),
                               SHAPE(ring, 8),
                               SHAPE(ring, 1024),
                               SHAPE(every_pair, 4),
                               SHAPE(every_pair, 64),
                               SHAPE(one_event_each, 16),
                               SHAPE(one_event_each, 2000),
                               SHAPE(unnamed_events, 4096),
                               SHAPE(named_events, 1),
                               SHAPE(named_events, 4096),
                               SHAPE(families, 500),
                               SHAPE(wildcards, 100),
                               SHAPE(deep, 4),
                               SHAPE(deep, 128),
                               SHAPE(bare_regions, 2),
                               SHAPE(bare_regions, 40),
                               SHAPE(bare_regions, 5000),
                               SHAPE(entered_regions, 500),
                               SHAPE(finishing_regions, 2),
                               SHAPE(finishing_regions, 40),
                               SHAPE(finishing_regions, 2000),
                               SHAPE(several_targets, 50),
                               SHAPE(history, 1),
                               SHAPE(history, 50),
                               SHAPE(history_of_regions, 40),
                               SHAPE(timer_each, 1),
                               SHAPE(timer_each, 100),
                               SHAPE(timers_of_one_state, 2000),
                               SHAPE(data_of_size, 1),
                               SHAPE(data_of_size, 1000),
                               SHAPE(data_aligned_to, 8),
                               SHAPE(data_aligned_to, 4096),
                               SHAPE(pushes, 2),
                               SHAPE(pushes, 200),
                               SHAPE(repeats, 2),
                               SHAPE(repeats, 30),
                               SHAPE(deferring, 1),
                               SHAPE(deferring, 100),
                               SHAPE(named_states, 100)};

static const hpsm_limits limits[LIMIT_SETS] = {
    {.lean = false},
    {.lean = true},
    {.lean = true, .delayed = 1, .payload_bytes = 1},
    {.lean = true, .repeats = 1, .deferred = 1, .payload_bytes = 17},
    {.repeats = 3, .deferred = 7, .delayed = 5, .payload_bytes = 333, .steps = 9},
    {.repeats = 2000, .deferred = 1000, .delayed = 10000, .payload_bytes = 100000}};

/* The chart's size is the largest under any of the limits. */
static figures measure(const shape *measured) {
    figures found = {.shape = measured->name};
    desc = (hpsm_chart_desc){.states = states, .transitions = transitions, .events = events};
    measured->describe(measured->size);
    for (int i = 0; i < LIMIT_SETS; i++) {
        hpsm_error error;
        desc.limits = limits[i];
        hpsm_chart *chart = hpsm_chart_create(&desc, &error);
        if (!chart) {
            printf("Bail out! %s: %s\n", measured->name, error.message);
            exit(EXIT_FAILURE);
        }
        if (hpsm_chart_size(&desc) > found.chart)
            found.chart = hpsm_chart_size(&desc);
        found.machines[i] = hpsm_machine_size(chart);
        hpsm_chart_destroy(chart);
    }
    return found;
}

static void print_figures(const char *before, const figures *printed) {
    printf("%s{\"%s\", %zu, {", before, printed->shape, printed->chart);
    for (int i = 0; i < LIMIT_SETS; i++)
        printf("%s%zu", i ? ", " : "", printed->machines[i]);
    puts("}},");
}

static void check_shape(size_t index, const figures *recorded) {
    figures found = measure(&shapes[index]);
    bool fits = strcmp(found.shape, recorded->shape) == 0 && found.chart <= recorded->chart;
    for (int i = 0; i < LIMIT_SETS; i++)
        fits = fits && found.machines[i] <= recorded->machines[i];
    printf("%s %zu - %s takes no more room than it did\n", fits ? "ok" : "not ok", index + 1,
           found.shape);
    if (!fits) {
        print_figures("# recorded: ", recorded);
        print_figures("# found:    ", &found);
    }
}

/* The record that was made with the same sizes and alignments as this build has, or NULL. */
static const figures *find_record(void) {
    _Static_assert(HPSM_COUNT(record_64) == HPSM_COUNT(shapes), "each shape has its figures");
    _Static_assert(HPSM_COUNT(record_32) == HPSM_COUNT(shapes), "each shape has its figures");
    if (_Alignof(max_align_t) != 16 || sizeof(hpsm_op) != 4)
        return NULL;
    if (sizeof(void *) == 8 && _Alignof(uint64_t) == 8)
        return record_64;
    if (sizeof(void *) == 4 && _Alignof(uint64_t) == 4)
        return record_32;
    return NULL;
}

int main(int argc, char **argv) {
    const figures *record = find_record();
    if (argc == 2 && strcmp(argv[1], "--record") == 0) {
        for (size_t i = 0; i < HPSM_COUNT(shapes); i++) {
            figures found = measure(&shapes[i]);
            print_figures("    ", &found);
        }
    } else if (!record) {
        puts("1..0 # SKIP no sizes are recorded for this ABI");
    } else {
        for (size_t i = 0; i < HPSM_COUNT(shapes); i++)
            check_shape(i, &record[i]);
        printf("1..%zu\n", HPSM_COUNT(shapes));
    }
    return EXIT_SUCCESS;
}
