/* Makes every call in every configuration, breadth first, and notes what each does. */
#include "graph.h"

#include <hpsm/reflect.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Edges are capped too, as hooks that ask for moves can give one call thousands of outcomes. */
enum { BUCKETS = 4096, EDGES_PER_NODE = 20 };

/* What a machine holds. */
typedef struct holding {
    size_t count;
    hpsm_id states[MOST_ACTIVATIONS];
    hpsm_token tokens[MOST_ACTIVATIONS];
    goals suspended;
} holding;

typedef struct explorer {
    graph *graph;
    grid grid;
    uint32_t polled; /* A bit for each such transition. */
    int buckets[BUCKETS];
    size_t edge_room;
    hpsm_machine *machine; /* Every call is made on this one. */
    world world;
    hpsm_observer observer;
    /* The node being tried, and what the running call has done to it. */
    int from;
    holding before;
    edge edge;
    uint32_t entered, fired;
} explorer;

static void read_holding(const hpsm_machine *machine, holding *held) {
    held->count = 0;
    held->suspended = 0;
    for (hpsm_activation one; hpsm_machine_activation(machine, held->count, &one); held->count++) {
        held->states[held->count] = one.state;
        held->tokens[held->count] = one.token;
        if (one.suspended)
            held->suspended |= (goals)1 << held->count;
    }
}

static goals wanted_by(const hpsm_search_desc *search, const hpsm_machine *machine) {
    holding held;
    read_holding(machine, &held);
    bool started = held.count > 0 || hpsm_machine_final(machine);
    goals wanted = held.suspended;
    if (held.count > 0)
        wanted |= WAY_OUT;
    if (started && search->home)
        wanted |= WAY_HOME;
    return wanted;
}

/* Nodes and edges */

static int *bucket_of(explorer *now, const unsigned char *key, size_t size) {
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 33 + key[i];
    return &now->buckets[(hash * 2654435761U >> 16) % BUCKETS];
}

static int add_node(explorer *now, const unsigned char *key, size_t size, const hop *by) {
    graph *found = now->graph;
    const sample *of = found->sample;
    int count = found->node_count++;
    if ((count & (count - 1)) == 0) /* The room doubles at each power of two. */
        found->nodes = resized(found->nodes, (2 * (size_t)count + 1) * sizeof(node));
    hpsm_machine *copy = clone_machine(of, now->machine, NULL, size);
    int *bucket = bucket_of(now, key, size);
    found->nodes[count] =
        (node){.machine = copy,
               .key = memcpy((char *)copy + hpsm_machine_size(of->chart), key, size),
               .key_size = size,
               .same_hash = *bucket,
               .first_hop = *by,
               .wanted = wanted_by(&of->search, copy),
               .possible = is_home(&of->search, copy) ? WAY_HOME : 0};
    *bucket = count;
    return count;
}

/* The node of the explorer's machine, which is added if it is new. */
static int node_reached(explorer *now, const hop *by) {
    unsigned char key[KEY_ROOM];
    size_t size = write_key(now->machine, key);
    const node *nodes = now->graph->nodes;
    for (int i = *bucket_of(now, key, size); i != NOWHERE; i = nodes[i].same_hash)
        if (nodes[i].key_size == size && memcmp(nodes[i].key, key, size) == 0)
            return i;
    return add_node(now, key, size, by);
}

static void add_edge(explorer *now) {
    graph *found = now->graph;
    if (found->edge_count == now->edge_room) {
        now->edge_room = 2 * now->edge_room + 64;
        found->edges = resized(found->edges, now->edge_room * sizeof(edge));
    }
    found->edges[found->edge_count++] = now->edge;
    if (found->node_count > now->grid.most_nodes ||
        found->edge_count > (size_t)now->grid.most_nodes * EDGES_PER_NODE)
        found->complete = false;
}

/* Watching one call */

/* Traces name states, and a state may be held twice, so activations are followed by token. */
static void follow_suspended(explorer *now, const holding *after) {
    for (size_t i = 0; i < now->before.count; i++) {
        if (!(now->before.suspended >> i & 1U))
            continue;
        uint8_t index = 0;
        while (index < after->count && after->tokens[index] != now->before.tokens[i])
            index++;
        now->edge.index_after[i] = index;
        if (!(after->suspended >> index & 1U))
            now->edge.met |= (goals)1 << i;
    }
}

static void note_move(explorer *now, const hpsm_move *move) {
    holding passing;
    read_holding(now->machine, &passing);
    follow_suspended(now, &passing);
    if (move->op == HPSM_SWITCH || passing.count != now->before.count ||
        memcmp(passing.states, now->before.states, passing.count * sizeof(hpsm_id)) != 0)
        now->edge.met |= WAY_OUT;
}

static void note(const hpsm_trace *trace, void *user) {
    explorer *now = user;
    bool activates = trace->kind == HPSM_TRACE_ENTER || trace->kind == HPSM_TRACE_RESUME;
    if (activates && trace->state == now->graph->sample->search.home)
        now->edge.met |= WAY_HOME;
    if (trace->kind == HPSM_TRACE_ENTER && trace->state > 0)
        now->entered |= 1U << trace->state;
    if (trace->kind == HPSM_TRACE_ACTION)
        now->fired |= 1U << trace->transition;
    if (trace->kind == HPSM_TRACE_MOVE)
        note_move(now, trace->move);
}

static void note_end(explorer *now) {
    holding after;
    read_holding(now->machine, &after);
    follow_suspended(now, &after);
}

static void keep_first(hop *sightings, uint32_t seen, const hop *by) {
    for (; seen; seen >>= 1, sightings++)
        if ((seen & 1U) && !happened(sightings))
            *sightings = *by;
}

static void make_call(explorer *now, input given) {
    graph *found = now->graph;
    hpsm_machine_copy(now->machine, found->nodes[now->from].machine);
    now->edge = (edge){.from = now->from, .takes_time = given.seconds > 0};
    now->entered = now->fired = 0;
    hpsm_result result = drive(found->sample, now->machine, given);
    note_end(now);

    hop made = {now->from, given, now->world, result};
    keep_first(found->entered, now->entered, &made);
    keep_first(found->fired, now->fired, &made);
    keep_first(&found->spun, result == HPSM_E_STEP_LIMIT, &made);
    keep_first(&found->spun_unguided, result == HPSM_E_STEP_LIMIT && !made.world.made, &made);
    now->edge.to = node_reached(now, &made);
    add_edge(now);
}

/* Choosing the calls */

/* Returns the transitions that fired, in any world. */
static uint32_t try_input(explorer *now, input given) {
    uint32_t fired = 0;
    now->world = (world){0};
    do {
        make_call(now, given);
        fired |= now->fired;
        if (now->world.overflowed)
            now->graph->complete = false;
    } while (now->graph->complete && next_world(&now->world));
    return fired;
}

static bool is_done_event(const hpsm_chart_desc *desc, hpsm_id event) {
    for (size_t i = 0; i < desc->state_count; i++)
        if (desc->states[i].done_event == event)
            return true;
    return false;
}

static void try_events(explorer *now) {
    const hpsm_chart_desc *desc = &now->graph->sample->desc;
    for (size_t i = 0; i < desc->event_count; i++)
        if (!is_done_event(desc, desc->events[i].id))
            try_input(now, (input){.kind = HPSM_STEP_EVENT, .event = desc->events[i].id});
    try_input(now, (input){.kind = HPSM_STEP_EVENT, .event = UNKNOWN_EVENT});
}

static void try_moves(explorer *now, const hpsm_machine *machine) {
    const sample *of = now->graph->sample;
    for (size_t i = 0; i < of->search.move_count; i++)
        if (may_ask(machine, &of->moves[i]))
            try_input(now, (input){.kind = HPSM_STEP_MOVE, .move = (int32_t)i});
}

static uint32_t try_wait(explorer *now, double seconds) {
    return try_input(now, (input){.kind = HPSM_STEP_WAIT, .seconds = seconds});
}

/* A search's path may leave deadlines between the lines of the grid. */
static void try_odd_deadlines(explorer *now, const hpsm_machine *machine) {
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        double steps = wait.seconds / now->grid.step;
        if (!wait.frozen && isfinite(steps) && steps > (double)(int)steps)
            try_wait(now, wait.seconds);
    }
}

/* Seconds until an update stops the clocks, and until the last wait is over. */
typedef struct deadlines {
    double first_stop, last;
} deadlines;

static deadlines deadlines_of(const hpsm_machine *machine) {
    deadlines found = {INFINITY, 0};
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(machine, i, &wait); i++) {
        if (wait.frozen || wait.seconds <= 0 || isinf(wait.seconds))
            continue;
        const hpsm_transition_desc *timed =
            hpsm_chart_transition(hpsm_machine_chart(machine), (size_t)wait.transition);
        bool stops = !timed || (timed->on == HPSM_NO_EVENT && !timed->polled);
        if (stops && wait.seconds < found.first_stop)
            found.first_stop = wait.seconds;
        if (wait.seconds > found.last)
            found.last = wait.seconds;
    }
    return found;
}

/* An update differs from two shorter ones only in that it does not try the eventless transitions
 * between them. So ever longer ones are tried while that last try fires something: a polled
 * transition, or any before the first stop has brought the machine to rest. */
static void try_waits(explorer *now, const hpsm_machine *machine) {
    try_wait(now, 0);
    deadlines next = deadlines_of(machine);
    double longest = isinf(next.first_stop) ? next.last : now->grid.longest;
    for (int steps = 1; now->graph->complete; steps++) {
        double seconds = steps * now->grid.step;
        uint32_t fired = try_wait(now, seconds);
        bool try_matters = (fired & now->polled) || (fired && seconds < next.first_stop);
        if (!try_matters || seconds >= longest)
            break;
    }
    try_odd_deadlines(now, machine);
}

static void try_node(explorer *now) {
    const hpsm_machine *machine = now->graph->nodes[now->from].machine;
    read_holding(machine, &now->before);
    if (now->before.count > 0) {
        try_events(now);
        try_moves(now, machine);
        try_waits(now, machine);
    } else if (!hpsm_machine_final(machine)) {
        try_input(now, (input){.kind = HPSM_STEP_START});
    }
}

static uint32_t polled_of(const hpsm_chart_desc *desc) {
    uint32_t polled = 0;
    for (size_t i = 0; i < desc->transition_count; i++)
        polled |= (uint32_t)desc->transitions[i].polled << i;
    return polled;
}

static void begin_graph(graph *found, const sample *of) {
    *found = (graph){.sample = of, .complete = true};
    found->spun.from = found->spun_unguided.from = NOWHERE;
    for (size_t i = 0; i < HPSM_COUNT(found->entered); i++)
        found->entered[i].from = NOWHERE;
    for (size_t i = 0; i < HPSM_COUNT(found->fired); i++)
        found->fired[i].from = NOWHERE;
}

void explore(graph *found, const sample *of, const hpsm_machine *first, grid fineness) {
    begin_graph(found, of);
    explorer now = {.graph = found, .grid = fineness, .polled = polled_of(&of->desc)};
    for (size_t i = 0; i < BUCKETS; i++)
        now.buckets[i] = NOWHERE;
    now.machine = clone_machine(of, first, &now.world, 0);
    now.observer = (hpsm_observer){.on_trace = note, .user = &now};
    hpsm_machine_subscribe(now.machine, &now.observer);

    node_reached(&now, &(hop){.from = NOWHERE});
    for (; found->complete && now.from < found->node_count; now.from++)
        try_node(&now);
    free(now.machine);
    spread_goals(found);
}

void free_graph(graph *found) {
    for (int i = 0; i < found->node_count; i++)
        free(found->nodes[i].machine);
    free(found->nodes);
    free(found->edges);
}
