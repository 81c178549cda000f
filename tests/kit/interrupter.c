/* Linked into a copy of the client example, this interrupts it every millisecond. */
#define _DEFAULT_SOURCE

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

static void do_nothing(int number) {
    (void)number;
}

__attribute__((constructor)) static void start_interrupting(void) {
    struct sigaction action = {.sa_handler = do_nothing}; /* With no SA_RESTART. */
    struct timeval period = {.tv_usec = 1000};
    sigaction(SIGALRM, &action, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}
