/* The checksum of snapshots and recordings. */
#ifndef HPSM_BASE_CRC_H
#define HPSM_BASE_CRC_H

#include <stddef.h>
#include <stdint.h>

/* CRC-32, as in zlib and PNG. `crc` is that of the bytes before these, or 0 at the start. */
static inline uint32_t hpsm__crc32(uint32_t crc, const void *bytes, size_t size) {
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const unsigned char *)bytes)[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xEDB88320U & (0U - (crc & 1)));
    }
    return ~crc;
}

#endif
