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
    /** Receives `size` bytes, with no terminating 0. If it returns an error, the writing ends, and
     * the hpsm function that was writing returns that error. */
    hpsm_result (*write)(void *user, const char *text, size_t size);
    void *user; /**< Passed to `write`. */
} hpsm_output;

/** A string in the caller's memory. Set `data` and `size`, and zero the rest. */
typedef struct hpsm_text {
    char *data;    /**< Ends in a 0 byte after every write. */
    size_t size;   /**< The bytes at `data`. */
    size_t length; /**< The length of the string. Set it to 0 to start again. */
} hpsm_text;

/** The newest lines that fit in the caller's memory. Set `data` and `size`, and zero the rest. */
typedef struct hpsm_ring {
    char *data;         /**< Not a string: read it with hpsm_ring_dump(). */
    size_t size;        /**< The bytes at `data`. */
    size_t reserved[2]; /**< For the library. */
} hpsm_ring;

/** An output that writes to a stream, and flushes each line. A failed write gives #HPSM_E_IO. */
HPSM_API hpsm_output hpsm_to_file(FILE *file);

/** An output that appends to a string. When the string is full, it is cut after a whole character,
 * and the write gives #HPSM_E_BUFFER. */
HPSM_API hpsm_output hpsm_to_text(hpsm_text *text);

/** An output that writes into a ring, over its oldest lines. The tracers of one thread may share a
 * ring. */
HPSM_API hpsm_output hpsm_to_ring(hpsm_ring *ring);

/** Writes a ring's lines, oldest first, leaving out a line whose start has been overwritten. It
 * calls nothing but `output.write`, so a signal handler may use it. */
HPSM_API hpsm_result hpsm_ring_dump(const hpsm_ring *ring, hpsm_output output);

HPSM_END_DECLS

#endif
