/* Gives altered snapshots a right checksum, so that the reader looks past it. */
#ifndef TESTS_CORE_SEAL_H
#define TESTS_CORE_SEAL_H

#include <stddef.h>
#include <stdint.h>

static inline void put_le32(unsigned char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
}

/* The last four bytes become the CRC-32 of the rest. */
static inline void seal_snapshot(unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < (size - 4) * 8; bit++)
        crc = (crc ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
    put_le32(bytes + size - 4, ~crc);
}

#endif
