/** @file
 * The effects kit: which fade or slide goes with each move, and how far it has come.
 *
 * A move still happens at once, and an effect is only a picture of it. The kit watches a machine
 * and never drives it. It draws nothing and reads no clock, so the same moves and times give the
 * same effects. sdl.h draws them with SDL.
 */
#ifndef HPSM_EFFECTS_H
#define HPSM_EFFECTS_H

#include <hpsm/hpsm.h>

HPSM_BEGIN_DECLS

#define HPSM_MAX_EFFECT_RULES 4096 /**< The most rules that one kit can have. */

/** A set of rules that watches one machine, and the effect that is running. */
typedef struct hpsm_effects hpsm_effects;

/** What an effect looks like. A slide is named for the way that both pictures travel. */
typedef enum hpsm_effect_kind {
    HPSM_EFFECT_NONE = 1,    /**< Starts no effect: an exception to the rules after it. */
    HPSM_EFFECT_FADE,        /**< The old picture fades to `color`, and that to the new one. */
    HPSM_EFFECT_CROSS_FADE,  /**< The old picture fades straight into the new one. */
    HPSM_EFFECT_SLIDE_LEFT,  /**< The new picture comes in from the right. */
    HPSM_EFFECT_SLIDE_RIGHT, /**< The new picture comes in from the left. */
    HPSM_EFFECT_SLIDE_UP,    /**< The new picture comes in from below. */
    HPSM_EFFECT_SLIDE_DOWN   /**< The new picture comes in from above. */
} hpsm_effect_kind;

struct hpsm_effect;

/** Which moves get an effect, and which effect. Only `kind`, or `draw` in its place, is required.
 * Each of the first four fields matches every move if it is left out. */
typedef struct hpsm_effect_rule {
    hpsm_id from;  /**< The move exits or suspends this: its `from`, or a state that holds that. */
    hpsm_id to;    /**< The move enters or resumes this: its `to`, or a state that holds that. */
    hpsm_op op;    /**< The kind of move, even #HPSM_START. If 0, any but #HPSM_RELOAD. */
    hpsm_id scope; /**< The state whose stack moves. #HPSM_ROOT is for top-level moves. */
    hpsm_effect_kind kind; /**< What it looks like. */
    /** Draws an effect of your own. libhpsm-sdl's `context` is an #hpsm_sdl_pictures. */
    void (*draw)(const struct hpsm_effect *effect, void *context);
    double seconds;    /**< How long it lasts; by default 0.3. */
    uint32_t color;    /**< As 0xRRGGBB; by default black. It also stands in for a lost picture. */
    bool presses_pass; /**< Presses are not held back while it runs. */
    bool time_runs;    /**< The machine's time does not wait for it to end. */
    void *user;        /**< For whatever draws it. */
} hpsm_effect_rule;

/** An effect that is running. */
typedef struct hpsm_effect {
    const hpsm_effect_rule *rule; /**< The kit's copy of its rule, with `seconds` filled in. */
    double progress;              /**< From 0 toward 1, at a steady rate. */
    /** 1 for the first effect, and one more for each. On seeing a new number, a renderer keeps the
     * picture that is on the screen. */
    uint64_t number;
} hpsm_effect;

/** A kit. With no rules, no move has an effect. */
typedef struct hpsm_effects_desc {
    /** They are copied. A move takes the first that matches. If it has an effect, that replaces
     * the running one; if not, the running one plays on. A rule is refused if an earlier one
     * matches every move that it does. */
    const hpsm_effect_rule *rules;
    size_t rule_count;        /**< See HPSM_EFFECT_RULES(). */
    hpsm_allocator allocator; /**< Used only while the kit is created and destroyed. */
} hpsm_effects_desc;

/** Sets a kit description's `rules` and `rule_count` from an array. */
#define HPSM_EFFECT_RULES(array) .rules = (array), .rule_count = HPSM_COUNT(array)

/** @cond */
HPSM_API hpsm_effects *hpsm_effects_create_sized(hpsm_machine *machine,
                                                 const hpsm_effects_desc *desc, size_t size,
                                                 size_t rule_size, hpsm_error *error);
/** @endcond */

/** Makes a kit that watches a machine from now on. Returns NULL on failure. */
static inline hpsm_effects *hpsm_effects_create(hpsm_machine *machine,
                                                const hpsm_effects_desc *desc, hpsm_error *error) {
    return hpsm_effects_create_sized(machine, desc, sizeof *desc, sizeof *desc->rules, error);
}

/** Frees a kit, before or after its machine. NULL is allowed. */
HPSM_API void hpsm_effects_destroy(hpsm_effects *effects);

/** Lets a frame's `*dt` pass for the effect, and says whether to update the machine.
 *
 * While an effect holds the machine's time, it zeroes `*dt` and returns false. After each move it
 * returns true once, so that the new screen has an update of 0 s before it is seen. In the frame
 * that ends the effect, `*dt` becomes what is left over. An effect begins at the first call after
 * its move, and takes none of that call's time, which may have gone into loading. Nor does the
 * next call use up more than a quarter of it, as the new screen's first frame may be slow.
 *
 * With no effect, no kit, or a negative or non-finite `*dt`, it returns true and changes nothing.
 */
HPSM_API bool hpsm_effects_advance(hpsm_effects *effects, double *dt);

/** The running effect, or NULL. The pointer holds until the next move, advance or finish. */
HPSM_API const hpsm_effect *hpsm_effects_current(const hpsm_effects *effects);

/** Whether the running effect blocks presses. It is true from the moment of the move, so ask before
 * each press. False for NULL. */
HPSM_API bool hpsm_effects_blocking(const hpsm_effects *effects);

/** Ends the running effect at once, as stopping the machine does. NULL is allowed. */
HPSM_API void hpsm_effects_finish(hpsm_effects *effects);

HPSM_END_DECLS

#endif
