#include "graph.h"

#include <string.h>

/* It holds all that a look-up needs but the key, as each further place is a cache miss. */
typedef struct hpsm__graph_bucket {
    uint32_t hash;
    uint32_t key, key_size;
    uint32_t node; /* 0 when empty. */
} graph_bucket;

typedef struct hpsm__graph_edge {
    uint32_t from;
    uint32_t next; /* The next that leads to the same node, or 0. */
} graph_edge;

enum { GRAPH_FIRST_BUCKETS = 64 };

bool hpsm__graph_init(hpsm__graph *graph, hpsm__arena *arena) {
    *graph = (hpsm__graph){
        .arena = arena, .count = 1, .bucket_count = GRAPH_FIRST_BUCKETS, .edge_count = 1};
    graph->nodes = hpsm__arena_grow(arena, NULL, 1, sizeof *graph->nodes);
    graph->first_edge = hpsm__arena_grow(arena, NULL, 1, sizeof *graph->first_edge);
    graph->buckets = HPSM__TAKE(arena, graph_bucket, graph->bucket_count);
    if (arena->failed)
        return false;
    graph->nodes[0] = (hpsm__graph_node){0};
    graph->first_edge[0] = 0;
    return true;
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
    if (graph->count < graph->bucket_count / 2)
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

uint32_t hpsm__graph_add(hpsm__graph *graph, const unsigned char *key, size_t size,
                         hpsm__graph_node node) {
    hpsm__arena *arena = graph->arena;
    uint32_t added = graph->count;
    graph_bucket bucket = {graph_hash(key, size), graph->nodes[added - 1].key_end, (uint32_t)size,
                           added};
    node.key_end = bucket.key + bucket.key_size;
    graph->keys = hpsm__arena_grow(arena, graph->keys, node.key_end, 1);
    graph->nodes = hpsm__arena_grow(arena, graph->nodes, added + 1, sizeof node);
    graph->first_edge = hpsm__arena_grow(arena, graph->first_edge, added + 1, sizeof(uint32_t));
    if (arena->failed || !graph_widen(graph))
        return 0;
    memcpy(graph->keys + bucket.key, key, size);
    graph->nodes[added] = node;
    graph->first_edge[added] = 0;
    graph_file(graph->buckets, graph->bucket_count, bucket);
    return graph->count++;
}

void hpsm__graph_link(hpsm__graph *graph, uint32_t from, uint32_t to) {
    if (from == to)
        return;
    graph->edges =
        hpsm__arena_grow(graph->arena, graph->edges, graph->edge_count + 1, sizeof(graph_edge));
    if (graph->arena->failed)
        return;
    graph->edges[graph->edge_count] = (graph_edge){from, graph->first_edge[to]};
    graph->first_edge[to] = graph->edge_count++;
}

void hpsm__graph_spread(hpsm__graph *graph, uint32_t fact) {
    uint32_t *reached = HPSM__TAKE(graph->arena, uint32_t, graph->count);
    if (!reached)
        return;
    uint32_t count = 0;
    for (uint32_t node = 0; node < graph->count; node++)
        if (graph->nodes[node].facts & fact)
            reached[count++] = node;
    for (uint32_t i = 0; i < count && count < graph->count; i++) {
        for (uint32_t at = graph->first_edge[reached[i]]; at; at = graph->edges[at].next) {
            uint32_t from = graph->edges[at].from;
            if (!(graph->nodes[from].facts & fact))
                reached[count++] = from;
            graph->nodes[from].facts |= fact;
        }
    }
}
