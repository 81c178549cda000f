#include "common.h"

/* Charts and machines lie here, so that no test has to free them. */
static void *lasting(size_t size) {
    static max_align_t memory[1 << 16];
    static size_t used;
    max_align_t *room = memory + used;
    used += size / sizeof *memory + 1;
    ck_assert_uint_le(used, HPSM_COUNT(memory));
    return room;
}

hpsm_chart *chart_from(hpsm_chart_desc desc) {
    static const char *const names[] = {"", "a", "b", "c", "d", "e", "f", "g", "h"};
    static const hpsm_event_desc events[] = {{.id = GO, .name = "go"},
                                             {.id = BACK, .name = "back"},
                                             {.id = SKIP, .name = "skip"},
                                             {.id = DONE, .name = "done"}};
    hpsm_state_desc *states = lasting(desc.state_count * sizeof *states);
    for (size_t i = 0; i < desc.state_count; i++) {
        states[i] = desc.states[i];
        if (!states[i].name && states[i].id <= H)
            states[i].name = names[states[i].id];
    }
    desc.states = states;
    if (!desc.events) {
        desc.events = events;
        desc.event_count = HPSM_COUNT(events);
    }
    hpsm_error error;
    size_t size = hpsm_chart_size(&desc);
    hpsm_chart *chart = hpsm_chart_init(lasting(size), size, &desc, &error);
    ck_assert_msg(chart, "%s", error.message);
    return chart;
}

hpsm_machine *machine_of(const hpsm_chart *chart) {
    size_t size = hpsm_machine_size(chart);
    return hpsm_machine_init(lasting(size), size, chart, NULL, NULL);
}

hpsm_machine *started(const hpsm_chart *chart) {
    hpsm_machine *machine = machine_of(chart);
    ck_assert_int_eq(hpsm_machine_start(machine, NULL), HPSM_OK);
    return machine;
}

static char page_data[1 << 16];
static hpsm_text page_text = {.data = page_data, .size = sizeof page_data};

hpsm_output page(void) {
    return hpsm_to_text(&page_text);
}

const char *written(void) {
    page_data[page_text.length] = '\0';
    page_text.length = 0;
    return page_data;
}

const char *searched(const hpsm_chart *chart, hpsm_search_desc desc, hpsm_verdict expected) {
    hpsm_error error;
    desc.output = page();
    hpsm_verdict verdict = hpsm_search(chart, &desc, &error);
    const char *findings = written();
    ck_assert_msg(verdict == expected, "verdict %d: %s%.3000s", verdict, error.message, findings);
    return findings;
}

bool yes(const hpsm_call *call) {
    return call != NULL;
}

bool no(const hpsm_call *call) {
    return call == NULL;
}

void idle(hpsm_call *call) {
    (void)call;
}
