#include "large.h"

static hpsm_state_desc large_states[HPSM_MAX_STATES];
static hpsm_transition_desc large_transitions[12000];

void begin_large(void) {
    states("");
    rig.desc.states = large_states;
    rig.desc.transitions = large_transitions;
    rig.desc.on_drop = NULL;
}

/* Not ck_assert, which writes to a file each time that it passes. */
hpsm_state_desc *large_state(hpsm_state_desc desc) {
    if (rig.desc.state_count == HPSM_COUNT(large_states))
        ck_abort_msg("too many states");
    large_states[rig.desc.state_count] = desc;
    return &large_states[rig.desc.state_count++];
}

void large_transition(hpsm_transition_desc desc) {
    if (rig.desc.transition_count == HPSM_COUNT(large_transitions))
        ck_abort_msg("too many transitions");
    large_transitions[rig.desc.transition_count++] = desc;
}
