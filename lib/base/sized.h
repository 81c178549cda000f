/* Reading a caller's description, whose struct may be of an earlier or a later version. */
#ifndef HPSM_BASE_SIZED_H
#define HPSM_BASE_SIZED_H

#include <stdbool.h>
#include <string.h>

/* Fields that the caller's version lacks are left unset. Returns false if the caller has set a
 * field that this version lacks, which must be refused as HPSM_E_VERSION and not ignored. */
static inline bool hpsm__read_sized(void *ours, size_t our_size, const void *theirs,
                                    size_t their_size) {
    memset(ours, 0, our_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    for (size_t i = our_size; i < their_size; i++)
        if (((const unsigned char *)theirs)[i])
            return false;
    return true;
}

#endif
