#define _DEFAULT_SOURCE

#include "job.h"

#include "../cli.h"
#include "stream.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

/* Where the system can, it ends a job as soon as this command has gone, however that went. */
static void end_with(pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
}

/* The time limit is an alarm, which outlasts an exec, and holds even if this command is killed. */
static _Noreturn void be_child(const struct job *job, job_work *work, void *user) {
    static const int signals[] = {SIGINT, SIGTERM, SIGPIPE, SIGALRM};
    for (size_t i = 0; i < HPSM_COUNT(signals); i++)
        signal(signals[i], SIG_DFL);
    alarm(JOB_SECONDS);
    if (dup2(fileno(job->output), STDOUT_FILENO) < 0 ||
        dup2(fileno(job->errors), STDERR_FILENO) < 0)
        _exit(EXIT_FAILURE);
    int status = work(user);
    _exit(fflush(stdout) == 0 ? status : EXIT_FAILURE);
}

void job_start(struct job *job, job_work *work, void *user) {
    fflush(NULL); /* Or the child would write it again. */
    *job = (struct job){.output = temporary_file(), .errors = temporary_file()};
    const pid_t parent = getpid();
    job->child = fork();
    if (job->child == 0) {
        end_with(parent);
        be_child(job, work, user);
    }
    if (job->child < 0)
        fprintf(job->errors, "cannot start a process: %s", strerror(errno));
}

static void forget(struct job *job) {
    fclose(job->output);
    fclose(job->errors);
    *job = (struct job){0};
}

static enum job_state state_of(const struct job *job, bool wait) {
    int status = 0;
    pid_t ended = job->child < 0 ? -1 : waitpid(job->child, &status, wait ? 0 : WNOHANG);
    if (ended == 0)
        return JOB_RUNNING;
    if (ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return JOB_DONE;
    if (ended > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return JOB_TOO_SLOW;
    return JOB_FAILED;
}

enum job_state job_collect(struct job *job, bool wait, char **text) {
    enum job_state state = state_of(job, wait);
    if (state == JOB_RUNNING)
        return state;
    FILE *written = state == JOB_DONE ? job->output : job->errors;
    size_t size = 0;
    rewind(written);
    *text = read_stream(written, SIZE_MAX, &size);
    forget(job);
    return state;
}

void job_cancel(struct job *job) {
    if (job->child > 0) {
        kill(job->child, SIGKILL);
        waitpid(job->child, NULL, 0);
    }
    if (job->child != 0)
        forget(job);
}
