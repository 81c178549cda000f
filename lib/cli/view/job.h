/* Work that may take long, done in a child process so that the page is answered meanwhile. */
#ifndef HPSM_CLI_VIEW_JOB_H
#define HPSM_CLI_VIEW_JOB_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

enum { JOB_SECONDS = 60 };

/* All zero is no job. */
struct job {
    pid_t child;
    FILE *output, *errors;
};

/* Runs in the child, writes to standard output, and returns the exit status. */
typedef int job_work(void *user);

/* If the job cannot start, it has failed by the time that it is first asked about. */
void job_start(struct job *job, job_work *work, void *user);

enum job_state { JOB_RUNNING, JOB_DONE, JOB_FAILED, JOB_TOO_SLOW };

/* Once the job has ended, `text` gets its output, or else its errors, for the caller to free. The
 * job is then all zero. */
enum job_state job_collect(struct job *job, bool wait, char **text);

void job_cancel(struct job *job);

#endif
