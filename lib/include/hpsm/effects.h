/** @file
 * The effects kit: chooses a fade or a slide for each move, and tracks its progress.
 *
 * A move still happens at once, and an effect is only a picture of it. The kit watches a machine
 * and never drives it. The kit draws nothing and reads no clock, so the same moves and times give
 * the same effects. sdl.h draws them with SDL.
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
    HPSM_EFFECT_NONE = 1, /**< No effect: exempts some moves from the rules that follow. */
    /** The old picture fades to `color`, which then fades to the new picture. */
    HPSM_EFFECT_FADE,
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
    /** Matches a move that exits or suspends this state: the move's `from`, or an ancestor of
     * it. */
    hpsm_id from;
    /** Matches a move that enters or resumes this state: the move's `to`, or an ancestor of it. */
    hpsm_id to;
    /** Matches this kind of move, which may be #HPSM_START. 0 matches all but #HPSM_RELOAD. */
    hpsm_op op;
    /** Matches a move on this state's stack. #HPSM_ROOT is for moves between top-level states. */
    hpsm_id scope;
    hpsm_effect_kind kind; /**< What it looks like. */
    /** Draws an effect of your own. With libhpsm-sdl, `context` is an #hpsm_sdl_pictures. */
    void (*draw)(const struct hpsm_effect *effect, void *context);
    double seconds; /**< How long it lasts; by default 0.3. */
    /** As 0xRRGGBB; by default black. Also used if the old picture is missing. */
    uint32_t color;
    bool presses_pass; /**< Key and button presses reach the game during the effect. */
    bool time_runs;    /**< The machine's time keeps running during the effect. */
    void *user;        /**< For whatever draws it. */
} hpsm_effect_rule;

/** An effect that is running. */
typedef struct hpsm_effect {
    const hpsm_effect_rule *rule; /**< The kit's copy of its rule, with `seconds` filled in. */
    double progress;              /**< From 0 toward 1, at a steady rate. */
    /** 1 for the first effect, and one more for each. When the number changes, a renderer should
     * save the picture that is on the screen. */
    uint64_t number;
} hpsm_effect;

/** Describes a kit. With no rules, no move has an effect. */
typedef struct hpsm_effects_desc {
    /** The rules, which are copied. Each move uses the first rule that matches it. If the move has
     * an effect, the new effect replaces the running one; if not, the running effect plays on. A
     * rule is refused if an earlier rule matches every move that it matches. */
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

/** Advances the effect by a frame's `*dt`, and returns whether to update the machine.
 *
 * While an effect stops the machine's time, this zeroes `*dt` and returns false. After each move it
 * returns true once, so that the new screen gets an update of 0 s before it is seen. In the frame
 * that ends the effect, `*dt` becomes the time that is left over.
 *
 * An effect begins at the first call after its move, and ignores that call's time, which may have
 * gone into loading. The next call uses up at most a quarter of the effect, because the new
 * screen's first frame may be slow.
 *
 * With no effect, no kit, or a negative or non-finite `*dt`, it returns true and changes nothing.
 */
HPSM_API bool hpsm_effects_advance(hpsm_effects *effects, double *dt);

/** The running effect, or NULL. The pointer is valid until the next move, advance or finish. */
HPSM_API const hpsm_effect *hpsm_effects_current(const hpsm_effects *effects);

/** Whether the running effect blocks presses. Blocking starts at the moment of the move, so check
 * before each press. False for NULL. */
HPSM_API bool hpsm_effects_blocking(const hpsm_effects *effects);

/** Ends the running effect at once, as stopping the machine does. NULL is allowed. */
HPSM_API void hpsm_effects_finish(hpsm_effects *effects);

HPSM_END_DECLS

#endif
