/* Draws a sample from a seed.
 *
 * A chart drawn wholly at random is nearly always faulty, and would seldom test a proof. So the
 * children of each compound state begin as a ring, with dialogs that close again. Random triggers,
 * further transitions and hooks then may or may not spoil that.
 *
 * No expression rolls twice where C leaves the order open, so a seed is the same chart everywhere.
 */
#include "../../property/dice.h"
#include "sample.h"

#include <assert.h>
#include <math.h>

enum { PLAIN_EVENTS = 3, DEEPEST = 3, MOST_PHASES = 1500 };

typedef struct drawing {
    sample *made;
    dice dice;
} drawing;

static const char *const state_names[MOST_STATES] = {"s1", "s2", "s3", "s4",  "s5",  "s6",
                                                     "s7", "s8", "s9", "s10", "s11", "s12"};
static const char *const event_names[MOST_EVENTS] = {"a", "b", "c", "done1", "done2", "done3"};

static int below(drawing *now, int count) {
    return roll(&now->dice, count);
}

static bool chance(drawing *now, int rarity) {
    return one_in(&now->dice, rarity);
}

/* States */

static hpsm_id last_state(const drawing *now) {
    return (hpsm_id)now->made->desc.state_count;
}

static hpsm_state_desc *state_at(const drawing *now, hpsm_id id) {
    return &now->made->states[id - 1];
}

static bool is_history(const hpsm_state_desc *state) {
    return state->kind == HPSM_HISTORY || state->kind == HPSM_DEEP_HISTORY;
}

/* A state's descendants have the ids that follow its own. */
static hpsm_id last_inside(const drawing *now, hpsm_id outer) {
    hpsm_id last = outer;
    while (last < last_state(now) && state_at(now, last + 1)->parent >= outer)
        last++;
    return last;
}

/* The state itself, or a descendant. 0 stands for the root, which is never picked. */
static hpsm_id pick_target(drawing *now, hpsm_id outer) {
    hpsm_id first = outer ? outer : 1;
    return first + below(now, last_inside(now, outer) - first + 1);
}

static hpsm_id pick_source(drawing *now, hpsm_id outer) {
    hpsm_id id = pick_target(now, outer);
    while (id > 1 && (is_history(state_at(now, id)) || state_at(now, id)->kind == HPSM_FINAL))
        id--;
    return id;
}

static hpsm_id add_state(drawing *now, hpsm_id parent, hpsm_kind kind) {
    hpsm_id id = (hpsm_id)++now->made->desc.state_count;
    *state_at(now, id) = (hpsm_state_desc){.id = id,
                                           .name = state_names[id - 1],
                                           .parent = parent,
                                           .kind = kind,
                                           .user = &now->made->state_scripts[id]};
    return id;
}

static hpsm_id add_event(drawing *now) {
    size_t index = now->made->desc.event_count++;
    now->made->events[index] =
        (hpsm_event_desc){.id = (hpsm_id)index + 1, .name = event_names[index]};
    return (hpsm_id)index + 1;
}

static void add_children(drawing *now, hpsm_id parent, int room, int depth);

/* Each of these adds at most `room` states. */
static void add_parallel(drawing *now, hpsm_id parent, int room, int depth) {
    hpsm_id id = add_state(now, parent, HPSM_PARALLEL);
    add_children(now, add_state(now, id, 0), (room - 3) / 2, depth + 2);
    hpsm_id second = add_state(now, id, 0);
    add_children(now, second, room - (second - id + 1), depth + 2);
}

static void add_subtree(drawing *now, hpsm_id parent, int room, int depth) {
    if (room >= 7 && chance(now, 3))
        add_parallel(now, parent, room, depth);
    else if (room >= 3 && depth < DEEPEST && chance(now, 4))
        add_children(now, add_state(now, parent, 0), room - 1, depth + 1);
    else
        add_state(now, parent, 0);
}

static void add_children(drawing *now, hpsm_id parent, int room, int depth) {
    hpsm_id end = last_state(now) + room;
    int count = room > 2 ? 2 + below(now, 2) : 2;
    while (count-- > 0)
        add_subtree(now, parent, end - last_state(now) - count, depth);
    if (last_state(now) < end && chance(now, parent ? 5 : 10))
        add_state(now, parent, HPSM_FINAL);
    if (last_state(now) < end && parent && chance(now, 4))
        add_state(now, parent, chance(now, 2) ? HPSM_HISTORY : HPSM_DEEP_HISTORY);
}

/* Where the search does not run hooks, it lets a guard turn after one, and real guards are steady.
 * So there the last event is the only one deferred, and only the others have guards: they are asked
 * before any hook has run. */
static bool may_guard(const drawing *now, hpsm_id event) {
    return now->made->flavour != DECLARED_MOVES || (event > 0 && event < PLAIN_EVENTS);
}

static void add_deferral(drawing *now) {
    hpsm_id id = pick_source(now, 0);
    hpsm_id *list = now->made->state_scripts[id].defer;
    list[0] = now->made->flavour == DECLARED_MOVES ? PLAIN_EVENTS : 1 + below(now, PLAIN_EVENTS);
    state_at(now, id)->defer = list;
}

/* Transitions */

static double pick_time(drawing *now) {
    return 1 + below(now, 3);
}

static question pick_question(drawing *now) {
    if (now->made->flavour != RUN_HOOKS)
        return (question){.kind = ASK_OWN_CONDITION};
    bool negated = chance(now, 3);
    if (chance(now, 3))
        return (question){ASK_IS_IN, pick_source(now, 0), negated};
    return (question){ASK_NAMED_CONDITION, below(now, CONDITIONS), negated};
}

static void give_time(drawing *now, hpsm_transition_desc *transition) {
    transition_script *script = transition->user;
    transition->once = chance(now, 5);
    if (now->made->flavour != RUN_HOOKS || !chance(now, 6)) {
        transition->after = pick_time(now);
        return;
    }
    transition->after_fn = scripted_after;
    script->after = pick_time(now);
    if (chance(now, 2))
        script->after = chance(now, 2) ? 0 : INFINITY;
}

static void give_trigger(drawing *now, hpsm_transition_desc *transition) {
    static const struct trigger {
        int percent;
        bool event, timed, guarded, polled;
    } triggers[] = {{24, .event = true},
                    {5, .event = true, .guarded = true},
                    {9, .event = true, .timed = true},
                    {39, .timed = true},
                    {9, .timed = true, .guarded = true},
                    {3, .polled = true, .guarded = true},
                    {2, .polled = true, .timed = true},
                    {2, .polled = true},
                    {4, .guarded = true},
                    {3, .event = false}};
    const struct trigger *trigger = triggers;
    for (int left = below(now, 100); left >= trigger->percent; trigger++)
        left -= trigger->percent;
    transition->on = HPSM_NO_EVENT;
    if (trigger->event)
        transition->on = chance(now, 20) ? HPSM_ANY_EVENT : 1 + below(now, PLAIN_EVENTS);
    transition->polled = trigger->polled;
    if (trigger->timed && transition->from != HPSM_ANY_STATE)
        give_time(now, transition);
    if (trigger->guarded && may_guard(now, transition->on))
        ((transition_script *)transition->user)->guard = pick_question(now);
}

/* The rings and dialogs of MOST_STATES states need at most 24 transitions, and the rest 6. */
static hpsm_transition_desc *add_bare(drawing *now, hpsm_id from, hpsm_op op, hpsm_id to) {
    size_t index = now->made->desc.transition_count++;
    assert(index < MOST_TRANSITIONS);
    now->made->transitions[index] = (hpsm_transition_desc){
        .from = from, .op = op, .to = to, .user = &now->made->transition_scripts[index]};
    return &now->made->transitions[index];
}

static hpsm_transition_desc *add_transition(drawing *now, hpsm_id from, hpsm_op op, hpsm_id to) {
    hpsm_transition_desc *added = add_bare(now, from, op, op == HPSM_POP ? 0 : to);
    give_trigger(now, added);
    return added;
}

/* Joins two siblings, sometimes by states inside them. */
static void join(drawing *now, hpsm_id from, hpsm_op op, hpsm_id to) {
    if (chance(now, 3))
        from = pick_source(now, from);
    if (op != HPSM_POP_TO && chance(now, 3))
        to = pick_target(now, to);
    add_transition(now, from, op, to);
}

static void join_as_dialog(drawing *now, hpsm_id opener, hpsm_id dialog) {
    static const hpsm_op ways_back[] = {HPSM_POP,    HPSM_POP,   HPSM_POP,    HPSM_POP,
                                        HPSM_POP_TO, HPSM_RESET, HPSM_SWITCH, HPSM_CHANGE};
    state_at(now, dialog)->overlay = chance(now, 4);
    state_at(now, dialog)->repeats = chance(now, 5);
    join(now, opener, chance(now, 5) ? HPSM_SWITCH : HPSM_PUSH, dialog);
    join(now, dialog, ways_back[below(now, HPSM_COUNT(ways_back))], opener);
    if (state_at(now, dialog)->repeats && last_inside(now, dialog) == dialog && chance(now, 2))
        add_transition(now, dialog, HPSM_PUSH, dialog);
}

static void join_final(drawing *now, hpsm_id from, hpsm_id final) {
    join(now, from, HPSM_CHANGE, final);
    hpsm_id done = state_at(now, final)->parent;
    if (!done || now->made->desc.event_count == MOST_EVENTS)
        return;
    hpsm_id above = state_at(now, done)->parent;
    if (above && state_at(now, above)->kind == HPSM_PARALLEL && chance(now, 2))
        done = above;
    if (!state_at(now, done)->done_event)
        state_at(now, done)->done_event = add_event(now);
    add_bare(now, done, HPSM_CHANGE, pick_target(now, 0))->on = state_at(now, done)->done_event;
}

static void join_children(drawing *now, hpsm_id parent) {
    hpsm_id first = parent + 1;
    hpsm_id latest = first;
    for (hpsm_id id = first + 1; id <= last_state(now); id++) {
        const hpsm_state_desc *child = state_at(now, id);
        if (child->parent != parent || is_history(child))
            continue;
        if (child->kind == HPSM_FINAL) {
            join_final(now, latest, id);
        } else if (chance(now, 3)) {
            join_as_dialog(now, latest, id);
        } else {
            join(now, latest, HPSM_CHANGE, id);
            latest = id;
        }
    }
    if (latest != first)
        join(now, latest, HPSM_CHANGE, first);
}

static hpsm_op pick_op(drawing *now) {
    static const hpsm_op ops[] = {HPSM_CHANGE, HPSM_CHANGE, HPSM_CHANGE, HPSM_PUSH,  HPSM_PUSH,
                                  HPSM_POP,    HPSM_RESET,  HPSM_POP_TO, HPSM_SWITCH};
    return ops[below(now, HPSM_COUNT(ops))];
}

static void add_extra(drawing *now) {
    hpsm_id from = pick_source(now, 0);
    hpsm_id to = pick_target(now, 0);
    switch (below(now, 12)) {
    case 0:
    case 1: /* It restarts the clock, and so may starve a longer timeout. */
        add_transition(now, from, HPSM_CHANGE, from);
        break;
    case 2:
    case 3:
        add_transition(now, from, 0, 0);
        break;
    case 4:
        add_transition(now, from, HPSM_CHANGE, pick_target(now, from))->internal = true;
        break;
    case 5:
        add_transition(now, HPSM_ANY_STATE, chance(now, 2) ? HPSM_PUSH : 0, to);
        break;
    case 6:
        add_transition(now, HPSM_ROOT, pick_op(now), to);
        break;
    default:
        add_transition(now, from, pick_op(now), to);
    }
}

/* The order decides ties, so the rings must not always come first. */
static void shuffle_transitions(drawing *now) {
    hpsm_transition_desc *all = now->made->transitions;
    for (int i = (int)now->made->desc.transition_count; i > 1; i--) {
        int other = below(now, i);
        hpsm_transition_desc moved = all[other];
        all[other] = all[i - 1];
        all[i - 1] = moved;
    }
}

/* Hooks */

static hpsm_transition_desc *pick_transition(drawing *now) {
    return &now->made->transitions[below(now, (int)now->made->desc.transition_count)];
}

static deed *pick_hook(drawing *now, hpsm_id state) {
    state_script *script = &now->made->state_scripts[state];
    transition_script *transition = pick_transition(now)->user;
    deed *hooks[] = {&script->enter, &script->enter,  &script->enter,      &script->exit,
                     &script->pause, &script->resume, &transition->action, &transition->action};
    return hooks[below(now, HPSM_COUNT(hooks))];
}

/* A done event never comes from outside, so a way home can depend on a hook that posts one. */
static void add_deed(drawing *now) {
    static const deed deeds[] = {
        {.kind = DO_RAISE},          {.kind = DO_SEND},          {.kind = DO_POST},
        {.kind = DO_POST},           {.kind = DO_POST},          {.kind = DO_POST_OUTLIVING},
        {.kind = DO_POST_OUTLIVING}, {.kind = DO_CANCEL},        {.kind = DO_DISCARD},
        {.kind = DO_RESTART_CLOCK},  {.kind = DO_RESTART_CLOCK}, {.kind = DO_MOVE},
        {.kind = DO_MOVE},           {.kind = DO_CANCEL}};
    deed *added = pick_hook(now, pick_source(now, 0));
    *added = deeds[below(now, HPSM_COUNT(deeds))];
    added->id = 1 + below(now, (int)now->made->desc.event_count);
    added->delay = pick_time(now);
    if (added->kind == DO_MOVE) {
        added->op = pick_op(now);
        added->id = added->op == HPSM_POP ? 0 : pick_target(now, 0);
    }
    if (chance(now, 5))
        added->only_if = pick_question(now);
}

/* A transition that stays in its state, for an action that matters only while that lasts. */
static void add_staying_deed(drawing *now, hpsm_id state, deed what) {
    ((transition_script *)add_transition(now, state, 0, 0)->user)->action = what;
}

static void add_counter(drawing *now) {
    hpsm_transition_desc *guarded = pick_transition(now);
    hpsm_id state = guarded->from;
    if (state <= 0)
        return;
    if (state_at(now, state)->parent && chance(now, 2))
        state = state_at(now, state)->parent;
    state_at(now, state)->data = (hpsm_type)HPSM_TYPE(uint8_t);
    ((transition_script *)guarded->user)->guard = (question){ASK_COUNTER, state, chance(now, 3)};
    deed counting = {.kind = DO_COUNT, .id = state};
    if (chance(now, 2))
        add_staying_deed(now, state, counting);
    else
        *pick_hook(now, pick_source(now, state)) = counting;
}

static void add_hooks(drawing *now) {
    now->made->search.run_hooks = true;
    for (int left = 1 + below(now, 3); left > 0; left--)
        add_deed(now);
    if (chance(now, 3))
        add_counter(now);
    if (chance(now, 6))
        add_staying_deed(now, pick_source(now, 0), (deed){.kind = DO_RESTART_CLOCK});
}

static bool asks_already(const sample *made, hpsm_id from) {
    for (size_t i = 0; i < made->search.move_count; i++)
        if (made->moves[i].from == from)
            return true;
    return false;
}

/* One for a state at most, so it is no question whether one hook may ask for two. */
static void declare_moves(drawing *now) {
    for (int left = 1 + below(now, MOST_MOVES); left > 0; left--) {
        hpsm_hook_move move = {.from = chance(now, 8) ? 0 : pick_source(now, 0)};
        move.op = pick_op(now);
        move.to = move.op == HPSM_POP ? 0 : pick_source(now, 0);
        if (!asks_already(now->made, move.from))
            now->made->moves[now->made->search.move_count++] = move;
    }
}

/* The whole */

static void draw_limits(drawing *now) {
    hpsm_limits *limits = &now->made->desc.limits;
    limits->repeats = 1 + (uint32_t)below(now, 2);
    limits->deferred = 1 + (uint32_t)below(now, 2);
    limits->delayed = 1 + (uint32_t)below(now, 2);
    limits->payload_bytes = 16;
    limits->steps = chance(now, 4) ? 3 + (uint32_t)below(now, 5) : 12;
    if (chance(now, 6))
        now->made->desc.max_dt = chance(now, 2) ? 0.5 : 1.5;
}

static void draw_search(drawing *now) {
    hpsm_search_desc *search = &now->made->search;
    search->home = chance(now, 2) ? 1 : pick_target(now, 0);
    if (is_history(state_at(now, search->home)) || chance(now, 12))
        search->home = 0;
    search->may_finish = chance(now, 2);
    if (chance(now, 12))
        search->start = pick_source(now, 0);
}

static void draw_chart(drawing *now) {
    while (now->made->desc.event_count < PLAIN_EVENTS)
        add_event(now);
    if (chance(now, 10))
        now->made->events[1].family = 1;
    add_children(now, 0, MOST_STATES, 1);
    join_children(now, 0);
    for (hpsm_id id = 1; id <= last_state(now); id++)
        if (last_inside(now, id) > id && state_at(now, id)->kind != HPSM_PARALLEL)
            join_children(now, id);
    for (int left = 1 + below(now, 4); left > 0; left--)
        add_extra(now);
    if (chance(now, 5))
        add_deferral(now);
    if (now->made->flavour == RUN_HOOKS)
        add_hooks(now);
    if (now->made->flavour == DECLARED_MOVES)
        declare_moves(now);
    shuffle_transitions(now);
}

static double time_of(const hpsm_transition_desc *transition) {
    const transition_script *script = transition->user;
    return isinf(script->after) ? 0 : transition->after + script->after;
}

static bool is_pushed(const sample *made, hpsm_id state) {
    for (size_t i = 0; i < made->desc.transition_count; i++) {
        const hpsm_transition_desc *transition = &made->transitions[i];
        if (transition->to == state &&
            (transition->op == HPSM_PUSH || transition->op == HPSM_SWITCH))
            return true;
    }
    return false;
}

/* Roughly how many configurations a state has on a grid of half seconds. What can be held at once
 * multiplies, and what takes turns adds. */
static double phases_of(const drawing *now, hpsm_id id) {
    double longest = 0;
    for (size_t i = 0; i < now->made->desc.transition_count; i++) {
        const hpsm_transition_desc *transition = &now->made->transitions[i];
        if (transition->from == (id ? id : HPSM_ROOT) && time_of(transition) > longest)
            longest = time_of(transition);
    }
    bool parallel = id && state_at(now, id)->kind == HPSM_PARALLEL;
    double in_turn = 0, at_once = 1;
    for (hpsm_id child = id + 1; child <= last_state(now); child++) {
        if (state_at(now, child)->parent != id)
            continue;
        if (parallel || is_pushed(now->made, child))
            at_once *= phases_of(now, child) + !parallel;
        else
            in_turn += phases_of(now, child);
    }
    return (1 + 2 * longest) * at_once * (in_turn > 0 ? in_turn : 1);
}

/* Draws again while the chart is far too large for brute force, or breaks a rule. */
void generate_sample(sample *made, uint32_t seed) {
    static const flavour flavours[] = {NO_HOOKS, NO_HOOKS, DECLARED_MOVES, RUN_HOOKS, RUN_HOOKS};
    drawing now = {made, {seed}};
    do {
        *made = (sample){.flavour = flavours[seed % HPSM_COUNT(flavours)],
                         .wants_pruning = !chance(&now, 5),
                         .desc = {.states = made->states,
                                  .transitions = made->transitions,
                                  .events = made->events,
                                  .quiet = true},
                         .search.moves = made->moves};
        draw_chart(&now);
        draw_limits(&now);
        draw_search(&now);
    } while (phases_of(&now, 0) > MOST_PHASES || !compile_sample(made));
}
