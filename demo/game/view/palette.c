#include "view/palette.h"

#include <math.h>

float unit(float share) {
    return fminf(fmaxf(share, 0), 1);
}

color faded(color base, float opacity) {
    return mixed(base & 0xffffff00u, base, opacity);
}

color mixed(color from, color to, float share) {
    color result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float a = (float)(from >> shift & 0xff);
        float b = (float)(to >> shift & 0xff);
        result |= (color)lroundf(a + (b - a) * unit(share)) << shift;
    }
    return result;
}
