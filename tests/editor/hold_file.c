/* Stands for a slow disk: until this is ended, any other program that opens the file has to wait.
 * It prints "held" once that is so. Only Linux has the lease that does it. */
#define _GNU_SOURCE

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
#ifdef F_SETLEASE
    signal(SIGIO, SIG_IGN);
    if (argc == 2 && fcntl(open(argv[1], O_RDONLY), F_SETLEASE, F_WRLCK) == 0) {
        puts("held");
        fflush(stdout);
        pause();
    }
#endif
    (void)argc, (void)argv;
    puts("cannot hold it");
    return 1;
}
