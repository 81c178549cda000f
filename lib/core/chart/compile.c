/* Compiling a chart into one block of memory. */
#include "compile.h"
#include "../step/shortcut.h"

#include <string.h>

#define MAX_CHART_BYTES 0x7FFFFFFF

/* Hands out the parts of a block. With no memory it only adds up their sizes. */
struct carving {
    unsigned char *memory;
    uint64_t used;
};

static void *carve(struct carving *block, uint64_t count, size_t size) {
    void *part = block->memory ? block->memory + block->used : NULL;
    block->used += round_up(count * size, MAX_ALIGN);
    return part;
}

/* At most half full, so that a search is short and always ends. */
static struct table carve_table(struct carving *block, size_t count) {
    uint32_t bits = 1;
    while ((1U << bits) < 2 * count)
        bits++;
    return (struct table){carve(block, 1U << bits, sizeof(struct cell)), (1U << bits) - 1,
                          32 - bits};
}

static uint64_t carve_chart(struct compiler *c, hpsm_chart *chart, void *memory) {
    struct carving block = {memory, round_up(sizeof *chart, MAX_ALIGN)};
    size_t states = c->desc.state_count;
    size_t rows = c->desc.transition_count;
    size_t events = c->desc.event_count;
    chart->nodes = carve(&block, states + 2, sizeof *chart->nodes);
    chart->states = carve(&block, states + 2, sizeof *chart->states);
    chart->rows = carve(&block, rows, sizeof *chart->rows);
    chart->events = carve(&block, events, sizeof *chart->events);
    chart->state_ids = carve_table(&block, states);
    chart->state_names = carve_table(&block, states);
    chart->event_ids = carve_table(&block, events);
    chart->event_names = carve_table(&block, events);
    chart->row_keys = carve_table(&block, rows);
    c->names = carve(&block, c->name_bytes, 1);
    c->ids = carve(&block, c->id_count, sizeof *c->ids);
    c->lists = carve(&block, c->id_count + 2 * (states + 1 + rows), sizeof *c->lists);
    c->routes_left = SHORTCUT_IS_BUILT ? 16 * states + 4 * rows : 0;
    c->routes = carve(&block, c->routes_left, sizeof(const struct row *));
    c->outlines = carve(&block, states + 1, sizeof *c->outlines);
    c->claims = carve(&block, states + 1, sizeof *c->claims);
    return block.used;
}

size_t hpsm__measure_chart(struct compiler *c, const hpsm_chart_desc *desc, hpsm_desc_sizes sizes,
                           hpsm_error *error) {
    *c = (struct compiler){.sizes = sizes, .error = error};
    hpsm__succeed(error);
    hpsm__read_description(c, desc);
    if (c->failed)
        return 0;
    hpsm_chart unused;
    uint64_t size = carve_chart(c, &unused, NULL);
    if (size > MAX_CHART_BYTES)
        hpsm__reject(c, HPSM_E_LIMIT, "the chart would take more than 2 GB");
    return c->failed ? 0 : (size_t)size;
}

hpsm_chart *hpsm__compile(struct compiler *c, void *memory) {
    c->chart = memory;
    carve_chart(c, c->chart, memory);
    hpsm__copy_description(c);
    hpsm__index_events(c);
    hpsm__build_tree(c);
    if (c->chart->any)
        hpsm__validate(c);
    if (c->failed)
        return NULL;
    hpsm__link(c);
    hpsm__lay_out(c);
    if (c->failed)
        return NULL;
    if (SHORTCUT_IS_BUILT)
        hpsm__find_routes(c);
    return c->chart;
}

size_t hpsm_chart_size_sized(const hpsm_chart_desc *desc, hpsm_desc_sizes sizes) {
    struct compiler c;
    return hpsm__measure_chart(&c, desc, sizes, NULL);
}

hpsm_chart *hpsm_chart_init_sized(void *buffer, size_t size, const hpsm_chart_desc *desc,
                                  hpsm_desc_sizes sizes, hpsm_error *error) {
    struct compiler c;
    size_t needed = hpsm__measure_chart(&c, desc, sizes, error);
    if (needed == 0 || !hpsm__check_buffer(buffer, size, needed, error))
        return NULL;
    return hpsm__compile(&c, memset(buffer, 0, needed));
}

void hpsm_chart_destroy(hpsm_chart *chart) {
    if (chart && chart->heap.release)
        chart->heap.release(chart->heap.user, chart);
}
