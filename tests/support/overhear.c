#define _DEFAULT_SOURCE

#include "overhear.h"

#include <check.h>
#include <stdio.h>
#include <unistd.h>

static FILE *caught;
static int real_stderr;

void begin_overhearing(void) {
    caught = tmpfile();
    ck_assert_ptr_nonnull(caught);
    real_stderr = dup(STDERR_FILENO);
    ck_assert_int_ge(real_stderr, 0);
    ck_assert_int_ge(dup2(fileno(caught), STDERR_FILENO), 0);
}

const char *overheard(void) {
    static char text[4096];
    ck_assert_int_ge(dup2(real_stderr, STDERR_FILENO), 0);
    close(real_stderr);
    ck_assert_int_eq(fseek(caught, 0, SEEK_SET), 0);
    text[fread(text, 1, sizeof text - 1, caught)] = '\0';
    fclose(caught);
    return text;
}
