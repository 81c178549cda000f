#include "graph.h"

#include <string.h>

/* It holds all that a look-up needs but the key, as each further place is a cache miss. */
typedef struct hpsm__graph_bucket {
    uint32_t hash;
    uint32_t key, key_size;
    uint32_t node; /* 0 when empty. */
} graph_bucket;

enum { GRAPH_FIRST_BUCKETS = 64 };

bool hpsm__graph_init(hpsm__graph *graph, hpsm__arena *arena, size_t marks) {
    *graph = (hpsm__graph){.arena = arena,
                           .bucket_count = GRAPH_FIRST_BUCKETS,
                           .edge_count = 1,
                           .mark_count = 1,
                           .listed_count = 1};
    graph->buckets = HPSM__TAKE(arena, graph_bucket, graph->bucket_count);
    graph->first_listed = HPSM__TAKE(arena, uint32_t, marks);
    graph->marks = hpsm__arena_grow(arena, NULL, 1, sizeof *graph->marks);
    hpsm__graph_add_vertex(graph, (hpsm__vertex){0});
    if (!arena->failed)
        graph->marks[0] = 0;
    return !arena->failed;
}

static uint32_t graph_hash(const unsigned char *key, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, key + at, sizeof word);
        else
            memcpy(&word, key + at, size - at);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return (uint32_t)((hash * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
}

uint32_t hpsm__graph_find(const hpsm__graph *graph, const unsigned char *key, size_t size) {
    uint32_t hash = graph_hash(key, size);
    for (uint32_t at = hash;; at++) {
        graph_bucket bucket = graph->buckets[at & (graph->bucket_count - 1)];
        if (!bucket.node || (bucket.hash == hash && bucket.key_size == size &&
                             memcmp(graph->keys + bucket.key, key, size) == 0))
            return bucket.node;
    }
}

static void graph_file(graph_bucket *buckets, uint32_t count, graph_bucket bucket) {
    uint32_t at = bucket.hash;
    while (buckets[at & (count - 1)].node)
        at++;
    buckets[at & (count - 1)] = bucket;
}

/* Keeps the table at most half full. */
static bool graph_widen(hpsm__graph *graph) {
    if (graph->node_count < graph->bucket_count / 2)
        return true;
    uint32_t count = graph->bucket_count * 2;
    graph_bucket *buckets = HPSM__TAKE(graph->arena, graph_bucket, count);
    if (!buckets)
        return false;
    for (uint32_t i = 0; i < graph->bucket_count; i++)
        if (graph->buckets[i].node)
            graph_file(buckets, count, graph->buckets[i]);
    graph->buckets = buckets;
    graph->bucket_count = count;
    return true;
}

uint32_t hpsm__graph_add_vertex(hpsm__graph *graph, hpsm__vertex vertex) {
    graph->vertices =
        hpsm__arena_grow(graph->arena, graph->vertices, graph->count + 1, sizeof vertex);
    if (graph->arena->failed)
        return 0;
    graph->vertices[graph->count] = vertex;
    return graph->count++;
}

uint32_t hpsm__graph_add_node(hpsm__graph *graph, const unsigned char *key, size_t size,
                              hpsm__vertex node) {
    graph_bucket bucket = {graph_hash(key, size), graph->keys_size, (uint32_t)size, graph->count};
    node.key_end = bucket.key + bucket.key_size;
    graph->keys = hpsm__arena_grow(graph->arena, graph->keys, node.key_end, 1);
    if (!graph_widen(graph) || !hpsm__graph_add_vertex(graph, node))
        return 0;
    memcpy(graph->keys + bucket.key, key, size);
    graph->keys_size = node.key_end;
    graph->node_count++;
    graph_file(graph->buckets, graph->bucket_count, bucket);
    return bucket.node;
}

void hpsm__graph_mark(hpsm__graph *graph, uint32_t mark) {
    graph->marks = hpsm__arena_grow(graph->arena, graph->marks, graph->mark_count + 1, sizeof mark);
    if (graph->arena->failed)
        return;
    if (!graph->next_marks)
        graph->next_marks = graph->mark_count;
    graph->marks[graph->mark_count++] = mark;
}

void hpsm__graph_link(hpsm__graph *graph, uint32_t from, uint32_t to, unsigned flags) {
    if (graph->next_marks)
        hpsm__graph_mark(graph, 0);
    hpsm__edge edge = {.from = from, .to = to, .marks = graph->next_marks, .flags = flags};
    graph->next_marks = 0;
    edge.next_out = graph->vertices[from].first_out;
    const hpsm__edge *last = edge.next_out ? &graph->edges[edge.next_out] : NULL;
    bool is_twice = last && last->to == to && last->flags == flags && !last->marks;
    if (!edge.marks && (is_twice || (from == to && !flags)))
        return;
    graph->edges = hpsm__arena_grow(graph->arena, graph->edges, graph->edge_count + 1, sizeof edge);
    if (graph->arena->failed)
        return;
    edge.next_in = graph->vertices[to].first_in;
    graph->edges[graph->edge_count] = edge;
    graph->vertices[from].first_out = graph->vertices[to].first_in = graph->edge_count++;
}

bool hpsm__edge_has(const hpsm__graph *graph, const hpsm__edge *edge, uint32_t mark) {
    for (const uint32_t *at = &graph->marks[edge->marks]; *at; at++)
        if (*at == mark)
            return true;
    return false;
}

void hpsm__graph_list(hpsm__graph *graph, uint32_t mark, uint32_t vertex) {
    graph->listed = hpsm__arena_grow(graph->arena, graph->listed, graph->listed_count + 1,
                                     sizeof *graph->listed);
    if (graph->arena->failed)
        return;
    graph->listed[graph->listed_count] = (hpsm__listed){vertex, graph->first_listed[mark]};
    graph->first_listed[mark] = graph->listed_count++;
}

void hpsm__graph_spread(hpsm__graph *graph, uint32_t fact) {
    uint32_t *reached = HPSM__TAKE(graph->arena, uint32_t, graph->count);
    if (!reached)
        return;
    uint32_t count = 0;
    for (uint32_t vertex = 1; vertex < graph->count; vertex++)
        if (graph->vertices[vertex].facts & fact)
            reached[count++] = vertex;
    for (uint32_t i = 0; i < count && count < graph->count; i++) {
        for (uint32_t at = graph->vertices[reached[i]].first_in; at;
             at = graph->edges[at].next_in) {
            hpsm__vertex *from = &graph->vertices[graph->edges[at].from];
            if (graph->edges[at].from != 0 && !(from->facts & fact))
                reached[count++] = graph->edges[at].from;
            from->facts |= fact;
        }
    }
}
