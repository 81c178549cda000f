/** @file
 * Where the text of a trace, an explanation or a diagram goes.
 */
#ifndef HPSM_OUTPUT_H
#define HPSM_OUTPUT_H

#include <hpsm/result.h>

#include <stdio.h>

HPSM_BEGIN_DECLS

/** Receives text in pieces. Make one with the three functions below, or fill it in. */
typedef struct hpsm_output {
    /** Takes `size` bytes, with no terminator. An error that it returns ends the writing, and
     * becomes the result of the function that wrote. */
    hpsm_result (*write)(void *user, const char *text, size_t size);
    void *user; /**< Passed to `write`. */
} hpsm_output;

/** A string in the caller's memory. Set `data` and `size`, and zero the rest. */
typedef struct hpsm_text {
    char *data;    /**< Terminated after every write. */
    size_t size;   /**< The bytes at `data`. */
    size_t length; /**< The length of what it holds. Set it to 0 to start again. */
} hpsm_text;

/** The newest lines that fit in the caller's memory. Set `data` and `size`, and zero the rest. */
typedef struct hpsm_ring {
    char *data;         /**< Not a string: read it with hpsm_ring_dump(). */
    size_t size;        /**< The bytes at `data`. */
    size_t reserved[2]; /**< For the library. */
} hpsm_ring;

/** Writes to a stream, flushed at the end of each line. #HPSM_E_IO if that fails. */
HPSM_API hpsm_output hpsm_to_file(FILE *file);

/** Appends to a string. Once it is full, it ends at a whole character: #HPSM_E_BUFFER. */
HPSM_API hpsm_output hpsm_to_text(hpsm_text *text);

/** Writes into a ring, over its oldest lines. The tracers of one thread may share it. */
HPSM_API hpsm_output hpsm_to_ring(hpsm_ring *ring);

/** Writes a ring's lines, oldest first, without one whose start is lost. It calls nothing but
 * `output.write`, so a signal handler may use it. */
HPSM_API hpsm_result hpsm_ring_dump(const hpsm_ring *ring, hpsm_output output);

HPSM_END_DECLS

#endif
