/* The standard streams, which Windows treats in another way than POSIX. */
#ifndef HPSM_CLI_TERMINAL_H
#define HPSM_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *stream);

/* Has files and pipes on the standard streams carry bytes as they are. Call it before any I/O. */
void pass_bytes_unchanged(void);

#endif
