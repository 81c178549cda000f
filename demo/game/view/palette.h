/* Colours, as 0xRRGGBBAA. */
#ifndef VIEW_PALETTE_H
#define VIEW_PALETTE_H

#include <stdint.h>

typedef uint32_t color;

#define NIGHT 0x120f26ffu
#define SLATE 0x241f45ffu
#define DUSK 0x3a3366ffu
#define MIST 0xa9a3d0ffu
#define CREAM 0xfff4e0ffu
#define GOLD 0xffc857ffu
#define EMBER 0xff8a4cffu
#define CORAL 0xff5470ffu
#define MINT 0x5fe0b7ffu
#define MOSS 0x2f9e8fffu
#define ICE 0x8ee8ffffu
#define LILAC 0xb48cf2ffu
#define TIMBER 0xf0b87affu

/* Holds a share between 0 and 1. */
float unit(float share);

color faded(color base, float opacity);
color mixed(color from, color to, float share);

#endif
