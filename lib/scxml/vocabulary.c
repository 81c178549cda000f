/* Which elements and attributes may stand where, and what to do in place of those refused. */
#include "../base/spelling.h"
#include "loader.h"

#include <string.h>

#define IN(tag) (1U << TAG_##tag)
#define IN_BRANCH (IN(STATE) | IN(PARALLEL))
#define IN_STATE (IN_BRANCH | IN(FINAL))
#define IN_BLOCK (IN(ONENTRY) | IN(ONEXIT) | IN(TRANSITION) | IN(IF))
#define HPSM_PREFIX "hpsm:"

struct word {
    const char *name;
    unsigned places;
};

static const struct word tags[TAG_COUNT] = {
    [TAG_NONE] = {"", 0},
    [TAG_SCXML] = {"scxml", 0},
    [TAG_STATE] = {"state", IN(SCXML) | IN_BRANCH},
    [TAG_PARALLEL] = {"parallel", IN(SCXML) | IN_BRANCH},
    [TAG_FINAL] = {"final", IN(SCXML) | IN_BRANCH},
    [TAG_HISTORY] = {"history", IN(SCXML) | IN_BRANCH},
    [TAG_INITIAL] = {"initial", IN(SCXML) | IN_BRANCH},
    [TAG_TRANSITION] = {"transition", IN(SCXML) | IN_BRANCH | IN(INITIAL) | IN(HISTORY)},
    [TAG_ONENTRY] = {"onentry", IN_STATE},
    [TAG_ONEXIT] = {"onexit", IN_STATE},
    [TAG_RAISE] = {"raise", IN_BLOCK},
    [TAG_SEND] = {"send", IN_BLOCK},
    [TAG_CANCEL] = {"cancel", IN_BLOCK},
    [TAG_LOG] = {"log", IN_BLOCK},
    [TAG_IF] = {"if", IN_BLOCK},
    [TAG_ELSEIF] = {"elseif", IN(IF)},
    [TAG_ELSE] = {"else", IN(IF)},
    [TAG_DATAMODEL] = {"datamodel", IN(SCXML) | IN_STATE},
    [TAG_DATA] = {"data", IN(DATAMODEL)},
    [TAG_OTHER] = {"", 0},
};

static const struct word keys[KEY_COUNT] = {
    [KEY_NONE] = {"", 0},
    [KEY_BINDING] = {"binding", IN(SCXML)},
    [KEY_COND] = {"cond", IN(TRANSITION) | IN(IF) | IN(ELSEIF)},
    [KEY_DATAMODEL] = {"datamodel", IN(SCXML)},
    [KEY_DELAY] = {"delay", IN(SEND)},
    [KEY_EVENT] = {"event", IN(TRANSITION) | IN(RAISE) | IN(SEND)},
    [KEY_EXPR] = {"expr", IN(LOG)},
    [KEY_ID] = {"id", IN_STATE | IN(HISTORY) | IN(SEND)},
    [KEY_INITIAL] = {"initial", IN(SCXML) | IN_BRANCH},
    [KEY_LABEL] = {"label", IN(LOG)},
    [KEY_NAME] = {"name", IN(SCXML)},
    [KEY_SENDID] = {"sendid", IN(CANCEL)},
    [KEY_TARGET] = {"target", IN(TRANSITION) | IN(SEND)},
    [KEY_TYPE] = {"type", IN(TRANSITION) | IN(HISTORY) | IN(SEND)},
    [KEY_VERSION] = {"version", IN(SCXML)},
    [KEY_ACTION] = {"hpsm:action", IN(TRANSITION)},
    [KEY_AFTER] = {"hpsm:after", IN(TRANSITION)},
    [KEY_AFTER_FN] = {"hpsm:after-fn", IN(TRANSITION)},
    [KEY_ANY_STATE] = {"hpsm:any-state", IN(TRANSITION)},
    [KEY_DATA] = {"hpsm:data", IN_STATE},
    [KEY_DEFER] = {"hpsm:defer", IN_STATE},
    [KEY_DISCARD] = {"hpsm:discard", IN_STATE | IN(TRANSITION)},
    [KEY_EVENTS] = {"hpsm:events", IN(SCXML)},
    [KEY_LEAN] = {"hpsm:lean", IN(SCXML)},
    [KEY_MAX_DEFERRED] = {"hpsm:max-deferred", IN(SCXML)},
    [KEY_MAX_DELAYED] = {"hpsm:max-delayed", IN(SCXML)},
    [KEY_MAX_DT] = {"hpsm:max-dt", IN(SCXML)},
    [KEY_MAX_REPEATS] = {"hpsm:max-repeats", IN(SCXML)},
    [KEY_MAX_STEPS] = {"hpsm:max-steps", IN(SCXML)},
    [KEY_ONCE] = {"hpsm:once", IN(TRANSITION)},
    [KEY_ON_COVERED_UPDATE] = {"hpsm:on-covered-update", IN_STATE},
    [KEY_ON_DRAW] = {"hpsm:on-draw", IN_STATE},
    [KEY_ON_ENTER] = {"hpsm:on-enter", IN_STATE},
    [KEY_ON_EXIT] = {"hpsm:on-exit", IN_STATE},
    [KEY_ON_FIXED_UPDATE] = {"hpsm:on-fixed-update", IN_STATE},
    [KEY_ON_PAUSE] = {"hpsm:on-pause", IN_STATE},
    [KEY_ON_RESTORE] = {"hpsm:on-restore", IN_STATE},
    [KEY_ON_RESUME] = {"hpsm:on-resume", IN_STATE},
    [KEY_ON_UPDATE] = {"hpsm:on-update", IN_STATE},
    [KEY_OP] = {"hpsm:op", IN(TRANSITION)},
    [KEY_OVERLAY] = {"hpsm:overlay", IN_STATE},
    [KEY_PAYLOAD] = {"hpsm:payload", IN_STATE},
    [KEY_POLLED] = {"hpsm:polled", IN(TRANSITION)},
    [KEY_REPEATS] = {"hpsm:repeats", IN_STATE},
};

#define NAME_A_HOOK "name a C function in hpsm:action, hpsm:on-enter or hpsm:on-exit"
#define SEND_FROM_C "send the event with a payload from C, and " NAME_A_HOOK

struct refusal {
    const char *name;
    unsigned handed_in; /* Where a program may opt in to run it. */
    const char *why;
};

static const struct refusal refused_tags[] = {
    {"assign", IN_BLOCK, NO_ENGINE "assign in C, and " NAME_A_HOOK},
    {"script", IN_BLOCK | IN(SCXML), NO_ENGINE "write it in C, and " NAME_A_HOOK},
    {"foreach", 0,
     "repeats content over an array, which hpsm cannot do: loop in C, and " NAME_A_HOOK},
    {"invoke", 0,
     "starts a child session, which hpsm does not do: "
     "use a <parallel> region, or start another machine from hpsm:on-enter"},
    {"finalize", 0, "is part of <invoke>, which hpsm does not run: " NAME_A_HOOK},
    {"donedata", 0,
     "gives data to a done event, which in hpsm carries none: "
     "leave the result in the machine's owner, from hpsm:on-enter"},
    {"param", IN(SEND), NO_ENGINE SEND_FROM_C},
    {"content", IN(SEND), NO_ENGINE SEND_FROM_C},
    {NULL, 0, NULL},
};

static const struct refusal refused_keys[] = {
    {"eventexpr", IN(SEND),
     NO_ENGINE "write event=\"NAME\", inside an <if> to choose among several"},
    {"delayexpr", IN(SEND), NO_ENGINE "write delay=\"1s\", or give a transition hpsm:after-fn"},
    {"targetexpr", IN(SEND),
     NO_ENGINE "leave it out to send to this machine, or send from a C hook"},
    {"typeexpr", IN(SEND), NO_ENGINE "leave it out to send to this machine, or send from a C hook"},
    {"sendidexpr", IN(CANCEL), NO_ENGINE "write sendid=\"ID\""},
    {"idlocation", IN(SEND), NO_ENGINE "write id=\"ID\""},
    {"namelist", IN(SEND), NO_ENGINE SEND_FROM_C},
    {"src", 0, "is refused, as no other file is ever read: write its states in place"},
    {"final", 0, "is from a draft of SCXML: use a <final> element"},
    {"initialstate", 0, "is from a draft of SCXML: write initial"},
    {NULL, 0, NULL},
};

const char *hpsm__scxml_tag_name(enum tag tag) {
    return tags[tag].name;
}

const char *hpsm__scxml_key_name(enum key key) {
    return keys[key].name;
}

/* Gives the entry that ends the list if the name has none. */
static const struct refusal *find_refusal(const struct refusal *refusal, struct span name) {
    while (refusal->name && !hpsm__span_is(name, refusal->name))
        refusal++;
    return refusal;
}

static bool stands_in(const struct word *word, enum tag place) {
    return (word->places >> place & 1) != 0;
}

static struct span local_name(const struct word *word) {
    struct span name = hpsm__span(word->name);
    hpsm__span_skip(&name, HPSM_PREFIX);
    return name;
}

static int exact_word(const struct word *words, int from, int to, struct span name) {
    for (int i = from; i < to; i++)
        if (hpsm__span_is(name, local_name(&words[i]).text))
            return i;
    return 0;
}

/* The word allowed in this place that the name is most likely a slip for, or 0. */
static int likely_word(const struct word *words, int count, enum tag place, struct span name) {
    int best = 0;
    size_t least = SIZE_MAX;
    for (int i = 1; i < count; i++) {
        struct span word = local_name(&words[i]);
        size_t distance =
            stands_in(&words[i], place) ? hpsm__spelling_distance(name, word) : SIZE_MAX;
        if (distance < least && distance <= (word.size + 1) / 4) {
            least = distance;
            best = i;
        }
    }
    return best;
}

bool hpsm__scxml_is_tag(struct span name) {
    return exact_word(tags, 1, TAG_COUNT, name) != 0;
}

enum tag hpsm__scxml_find_tag(enum tag parent, struct span name) {
    int tag = exact_word(tags, 1, TAG_COUNT, name);
    return stands_in(&tags[tag], parent) ? (enum tag)tag : TAG_OTHER;
}

static const char *advice_on_place(unsigned places) {
    if ((places & IN_BLOCK) == IN_BLOCK)
        return ": put it in <onentry>, <onexit> or <transition>";
    return places == IN(DATAMODEL) ? ": put it in <datamodel>" : "";
}

/* The element that could stand there and that the name is most likely a slip for, or NULL. */
static const char *likely_tag(enum tag parent, struct span name) {
    int likely = likely_word(tags, TAG_COUNT, parent, name);
    if (likely)
        return tags[likely].name;
    for (const struct refusal *refusal = refused_tags; refusal->name; refusal++) {
        const struct word words[] = {{"", 0}, {refusal->name, refusal->handed_in}};
        if (likely_word(words, 2, parent, name))
            return refusal->name;
    }
    return NULL;
}

void hpsm__scxml_judge_other(struct loader *loader, struct element *element) {
    struct span name = hpsm__span(element->copy->name);
    enum tag parent = element->parent->tag;
    const struct refusal *refusal = find_refusal(refused_tags, name);
    if (loader->purpose == TO_HAND_OVER && refusal->handed_in >> parent & 1) {
        if (parent == TAG_SEND)
            element->parent->handed = true;
        return;
    }
    int tag = exact_word(tags, 1, TAG_COUNT, name);
    const char *likely = likely_tag(parent, name);
    bool misplaced = tag || (loader->purpose == TO_HAND_OVER && refusal->handed_in);
    if (misplaced)
        hpsm__scxml_refuse(loader, element, NULL, "<%s> cannot stand inside <%s>%s", name.text,
                           tags[parent].name,
                           advice_on_place(tags[tag].places | refusal->handed_in));
    else if (refusal->why)
        hpsm__scxml_refuse(loader, element, NULL, "<%s> %s", name.text, refusal->why);
    else if (likely)
        hpsm__scxml_refuse(loader, element, NULL, "<%.*s> is unknown: did you mean <%s>?",
                           SHOWN(name), likely);
    else
        hpsm__scxml_refuse(loader, element, NULL,
                           "<%.*s> is not an SCXML element: if it is an editor's, "
                           "give it a namespace of its own",
                           SHOWN(name));
}

/* Whether a known attribute, here out of place, was surely meant to change behaviour. */
static bool steers(int key) {
    return key == KEY_COND || key == KEY_DELAY || key == KEY_EVENT || key == KEY_INITIAL ||
           key == KEY_TARGET || key >= KEY_ACTION;
}

/* Version 1.0 lacks these, so it loads a file with an attribute that merely looks like one. */
static bool is_newer_than_1_0(int key) {
    return key == KEY_DISCARD || key == KEY_EVENTS || key == KEY_ON_COVERED_UPDATE;
}

/* `key` is what the name would be on another element, or 0. */
static void judge_unknown_key(struct loader *loader, struct element *element,
                              const struct raw_attribute *attribute, int key) {
    const char *tag = tags[element->tag].name;
    const char *prefix = attribute->prefix;
    struct span name = attribute->name;
    int likely = likely_word(keys, KEY_COUNT, element->tag, name);
    bool is_slip = *prefix || steers(key) || (likely && !is_newer_than_1_0(likely));
    element->faulty = element->faulty || is_slip;
    if (is_slip && likely)
        hpsm__scxml_refuse(loader, element, attribute,
                           "<%s> has no attribute %s%.*s: did you mean %s?", tag, prefix,
                           SHOWN(name), keys[likely].name);
    else if (is_slip)
        hpsm__scxml_refuse(
            loader, element, attribute, "<%s> has no attribute %s%.*s%s", tag, prefix, SHOWN(name),
            key == KEY_DELAY ? ": delay a <send>, or give a transition hpsm:after" : "");
    else if (likely)
        hpsm__scxml_warn(loader, element->line,
                         "<%s> has no attribute %.*s, so it is ignored: did you mean %s?", tag,
                         SHOWN(name), keys[likely].name);
    else
        hpsm__scxml_warn(loader, element->line, "<%s> has no attribute %.*s, so it is ignored", tag,
                         SHOWN(name));
    /* On a state it is likely an editor's, but on a transition it was meant to count. */
    if (!is_slip && element->tag == TAG_TRANSITION)
        hpsm__scxml_mark_unrun(loader, element, attribute);
}

bool hpsm__scxml_has_expression(const struct element *element) {
    for (const struct refusal *refusal = refused_keys; refusal->name; refusal++)
        if (refusal->handed_in >> element->tag & 1 && copied_value(element, refusal->name).size > 0)
            return true;
    return false;
}

enum key hpsm__scxml_find_key(struct loader *loader, struct element *element,
                              const struct raw_attribute *attribute) {
    bool in_hpsm = *attribute->prefix;
    struct span name = attribute->name;
    int key = in_hpsm ? exact_word(keys, KEY_ACTION, KEY_COUNT, name)
                      : exact_word(keys, 1, KEY_ACTION, name);
    if (stands_in(&keys[key], element->tag))
        return (enum key)key;
    if (element->handed && !in_hpsm)
        return KEY_NONE; /* It is for the program to judge. */
    const struct refusal *refusal = find_refusal(refused_keys, name);
    if (in_hpsm || !refusal->why) {
        judge_unknown_key(loader, element, attribute, key);
        return KEY_NONE;
    }
    hpsm__scxml_refuse(loader, element, attribute, "<%s %s> %s", tags[element->tag].name,
                       refusal->name, refusal->why);
    element->faulty = true;
    if (refusal->handed_in)
        loader->refused_expression = true;
    if (hpsm__span_is(name, "src"))
        loader->lacks_other_files = true;
    /* A picture should start where the file means it to. */
    bool is_initial = hpsm__span_is(name, "initialstate") && loader->purpose == TO_SHOW;
    return is_initial && stands_in(&keys[KEY_INITIAL], element->tag) ? KEY_INITIAL : KEY_NONE;
}
