/* Bends the tree of a file to be shown, where real files have a shape that the core refuses. */
#include "loader.h"

static bool has_child_to_remember(const struct element *parent) {
    for (const struct element *child = parent->first_child; child; child = child->next)
        if (tag_is_state(child->tag) && child->tag != TAG_HISTORY)
            return true;
    return false;
}

/* A history's default transition then becomes an ordinary one, which is taken at once. */
static void make_plain(struct loader *loader, struct element *state, const char *why) {
    hpsm__scxml_refuse(loader, state, NULL, "<%s> %s, so it is shown as a <state>",
                       hpsm__scxml_tag_name(state->tag), why);
    state->tag = TAG_STATE;
    for (struct element *child = state->first_child; child; child = child->next)
        if (child->tag == TAG_TRANSITION)
            child->unrun = HPSM__TAKE(&loader->scratch, struct unrun_list, 1);
}

void hpsm__scxml_bend_states(struct loader *loader, struct element *parent) {
    bool may_have_history = parent->tag != TAG_SCXML && has_child_to_remember(parent);
    for (struct element *child = parent->first_child; child; child = child->next) {
        if (child->tag == TAG_FINAL && parent->tag == TAG_PARALLEL)
            make_plain(loader, child, "cannot be a region of a <parallel>");
        else if (child->tag == TAG_HISTORY && !may_have_history)
            make_plain(loader, child, "needs a parent state with other children");
        if (tag_is_state(child->tag))
            hpsm__scxml_bend_states(loader, child);
    }
}
