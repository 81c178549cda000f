/* Tells the programmer of an input map's event that needs a payload, which a map can never send. */
#ifndef HPSM_SDL_MISTAKES_H
#define HPSM_SDL_MISTAKES_H

#include <hpsm/hpsm.h>

enum { MOST_MISTAKES = 32 };

/* Those that have been printed, so that each is printed once. After the most, no more are. */
struct mistakes {
    struct {
        hpsm_id event, state;
    } at[MOST_MISTAKES];
    size_t count;
};

/* For an event that the machine has just refused with HPSM_E_PAYLOAD. It writes to standard error,
 * unless the chart is one that keeps its own mistakes off it. */
void hpsm__sdl_report_missing_payload(struct mistakes *printed, const hpsm_machine *machine,
                                      hpsm_id event);

#endif
