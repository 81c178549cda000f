#include "join.h"

#include <string.h>

char *hpsm__scxml_join(hpsm__arena *arena, const char *before, struct span text,
                       const char *after) {
    const struct span parts[] = {hpsm__span(before), text, hpsm__span(after)};
    char *joined = HPSM__TAKE(arena, char, parts[0].size + text.size + parts[2].size + 1);
    size_t size = 0;
    for (size_t i = 0; joined && i < HPSM_COUNT(parts); size += parts[i++].size)
        if (parts[i].size > 0)
            memcpy(joined + size, parts[i].text, parts[i].size);
    return joined;
}
