/* Turns the bytes of a chart or a script into UTF-8, however an editor saved them. Released files
 * depend on each guess that is made here. */
#ifndef HPSM_BASE_ENCODING_H
#define HPSM_BASE_ENCODING_H

#include "span.h"

#include <stdint.h>

enum encoding { ENCODING_UTF8, ENCODING_WINDOWS_1252, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

#define UTF8_MARK "\xEF\xBB\xBF"

/* Judges from a file's first two bytes whether it is UTF-16. If not, gives ENCODING_UTF8. */
enum encoding hpsm__encoding_sniff(struct span start);

/* The encoding of all or part of a file that was sniffed: bytes that are neither UTF-16 nor valid
 * UTF-8 are Windows-1252. */
enum encoding hpsm__encoding_guess(enum encoding sniffed, struct span bytes);

/* The size of a code unit, and the value of the one at `at`. With these a reader can find the end
 * of a line before it decodes the line. */
size_t hpsm__encoding_unit_size(enum encoding encoding);
uint32_t hpsm__encoding_unit(enum encoding encoding, struct span bytes, size_t at);

/* Writes the bytes as UTF-8 unless `out` is NULL, and returns the size of that. */
size_t hpsm__encoding_decode(enum encoding encoding, struct span bytes, char *out);

/* Takes byte order marks off the start of decoded text, and a DOS end mark off its end. */
struct span hpsm__encoding_strip_marks(struct span text);

#endif
