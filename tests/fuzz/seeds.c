/* Stands in for libFuzzer: gives a target each file named, once. */
#include "fuzz.h"

#include <stdio.h>
#include <string.h>

static bool run_file(const char *path) {
    static uint8_t bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    bool whole = feof(file);
    fclose(file);
    /* A block of just this size lets a sanitizer see a read past its end. */
    uint8_t *exact = malloc(size + !size);
    require(exact);
    LLVMFuzzerTestOneInput(memcpy(exact, bytes, size), size);
    free(exact);
    return whole;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!run_file(argv[i])) {
            fprintf(stderr, "cannot read all of %s\n", argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
