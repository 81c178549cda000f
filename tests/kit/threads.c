/* Everything that the kits let other threads do. CI also runs this under ThreadSanitizer, so the
 * tests of races take no lock: one would order the threads, and could hide a race in a kit. */
#define _DEFAULT_SOURCE

#include <hpsm/connection.h>
#include <hpsm/hpsm.h>
#include <hpsm/mailbox.h>
#include <hpsm/window.h>
#include <pthread.h>
#include <time.h>

#include "suite.h"

enum { SENDERS = 4, LETTERS = 2000, LOADS = 300, ONLY = 1 };

/* Yielding can cost a whole time slice on a busy machine. */
static void nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
}

typedef struct letter {
    int sender, number;
} letter;

static hpsm_mailbox *mailbox;
static int received[SENDERS], total;

static void receive(hpsm_call *call) {
    const letter *got = HPSM_GET(letter, call);
    if (got->number != received[got->sender]++)
        ck_abort_msg("letter %d of sender %d is out of order", got->number, got->sender);
    total++;
}

static void *send_letters(void *sender) {
    for (letter next = {*(int *)sender, 0}; next.number < LETTERS; next.number++)
        while (hpsm_mailbox_post(mailbox, &(hpsm_message){.event = ONLY,
                                                          .payload = HPSM_PAYLOAD(
                                                              letter, &next)}) == HPSM_E_QUEUE_FULL)
            nap();
    return NULL;
}

static void exchange_letters(hpsm_mailbox_desc desc, void (*wait_for_letters)(void)) {
    const hpsm_state_desc states[] = {{.id = ONLY}};
    const hpsm_transition_desc transitions[] = {{.from = ONLY, .on = ONLY, .action = receive}};
    hpsm_chart *chart = hpsm_chart_create(
        &(hpsm_chart_desc){HPSM_STATES(states), HPSM_TRANSITIONS(transitions)}, NULL);
    hpsm_machine *machine = hpsm_machine_create(chart, NULL);
    hpsm_machine_start(machine, NULL);
    mailbox = hpsm_mailbox_create(machine, &desc, NULL);

    pthread_t threads[SENDERS];
    int senders[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        senders[i] = i;
        received[i] = 0;
        ck_assert_int_eq(pthread_create(&threads[i], NULL, send_letters, &senders[i]), 0);
    }
    for (total = 0; total < SENDERS * LETTERS; hpsm_mailbox_drain(mailbox))
        wait_for_letters();
    ck_assert_int_eq(hpsm_mailbox_destroy(mailbox), HPSM_OK);
    for (int i = 0; i < SENDERS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(received[i], LETTERS);
    }
    hpsm_machine_destroy(machine);
    hpsm_chart_destroy(chart);
}

START_TEST(letters_from_many_threads_arrive_once_each_and_in_each_senders_order) {
    exchange_letters((hpsm_mailbox_desc){.capacity = 7}, nap);
}
END_TEST

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t alarm_clock = PTHREAD_COND_INITIALIZER;
static bool woken;

static void wake(void *user) {
    (void)user;
    pthread_mutex_lock(&lock);
    woken = true;
    pthread_cond_signal(&alarm_clock);
    pthread_mutex_unlock(&lock);
}

static void sleep_until_woken(void) {
    pthread_mutex_lock(&lock);
    while (!woken)
        pthread_cond_wait(&alarm_clock, &lock);
    woken = false;
    pthread_mutex_unlock(&lock);
}

START_TEST(a_loop_that_drains_only_when_woken_misses_no_letter) {
    exchange_letters((hpsm_mailbox_desc){.wake = wake}, sleep_until_woken);
}
END_TEST

typedef struct job {
    pthread_t thread;
    hpsm_load load;
    int number;
    int released; /* -1 until the worker has content. */
} job;

static job jobs[LOADS];
static int job_count;

static void *work(void *argument) {
    job *self = argument;
    for (int step = 0; step < self->number % 4 && !hpsm_load_cancelled(self->load); step++) {
        hpsm_load_progress(self->load, step / 4.0);
        nap();
    }
    if (self->number % 5 == 4) {
        hpsm_load_fail(self->load, "unlucky");
        return NULL;
    }
    self->released = 0;
    hpsm_load_finish(self->load, self);
    return NULL;
}

static void start_job(hpsm_load load, const hpsm_payload *payload, void *user) {
    (void)payload, (void)user;
    job *self = &jobs[job_count];
    *self = (job){.load = load, .number = job_count++, .released = -1};
    if (pthread_create(&self->thread, NULL, work, self) != 0)
        ck_abort_msg("no thread");
}

static void release_job(void *content, void *user) {
    (void)user;
    ((job *)content)->released++;
}

static const hpsm_window_desc threaded = {.load = start_job, .release = release_job};

static void expect_each_content_released_once(void) {
    for (int i = 0; i < job_count; i++) {
        pthread_join(jobs[i].thread, NULL);
        ck_assert_int_eq(jobs[i].released, i % 5 == 4 ? -1 : 1);
    }
    job_count = 0;
}

START_TEST(loads_that_race_with_closing_and_destroying_are_released_exactly_once) {
    hpsm_windows *manager = hpsm_windows_create(&(hpsm_windows_desc){.loads = LOADS}, NULL);
    hpsm_window window = hpsm_windows_add(manager, &threaded, NULL);
    for (int i = 0; i < LOADS; i++) {
        hpsm_window_close(window, NULL);
        hpsm_window_open(window, NULL);
        for (int frame = 0; frame < i % 3 && hpsm_window_status_of(window).progress < 1; frame++) {
            nap();
            hpsm_windows_update(manager, 0);
        }
    }
    while (hpsm_windows_destroy(manager) == HPSM_E_BUSY)
        nap();
    ck_assert_int_eq(job_count, LOADS);
    expect_each_content_released_once();
}
END_TEST

START_TEST(preloads_that_race_with_opening_and_evicting_are_released_exactly_once) {
    hpsm_windows *manager = hpsm_windows_create(&(hpsm_windows_desc){.loads = LOADS}, NULL);
    hpsm_window_desc desc = threaded;
    desc.keep = true;
    hpsm_window window = hpsm_windows_add(manager, &desc, NULL);
    for (int i = 0; job_count < LOADS - 1; i++) {
        ck_assert_int_eq(hpsm_window_preload(window, NULL), HPSM_OK);
        for (int frame = 0; frame < i % 3; frame++) {
            nap();
            hpsm_windows_update(manager, 0);
        }
        if (i % 2)
            hpsm_window_open(window, NULL);
        hpsm_window_close(window, NULL);
        hpsm_window_evict(window);
    }
    while (hpsm_windows_destroy(manager) == HPSM_E_BUSY)
        nap();
    expect_each_content_released_once();
}
END_TEST

START_TEST(a_load_that_ends_wakes_the_loop) {
    woken = false;
    hpsm_windows *manager = hpsm_windows_create(&(hpsm_windows_desc){.wake = wake}, NULL);
    hpsm_window window = hpsm_windows_add(manager, &threaded, NULL);
    hpsm_window_open(window, NULL);
    sleep_until_woken();
    hpsm_windows_update(manager, 0);
    ck_assert_int_eq(hpsm_window_status_of(window).state, HPSM_WINDOW_SHOWN);
    ck_assert_int_eq(hpsm_windows_destroy(manager), HPSM_OK);
    expect_each_content_released_once();
}
END_TEST

static void connect_at_once(hpsm_connection *connection, hpsm_token attempt, void *user) {
    ++*(int *)user;
    hpsm_connection_established(connection, attempt);
}

typedef struct dialler {
    hpsm_connection *connection;
    int dials;
} dialler;

/* Each connection shares the chart of the one before, which is then destroyed. */
static void *replace_connections(void *user) {
    dialler *self = user;
    for (int i = 0; self->connection && i < LOADS; i++) {
        hpsm_connection *old = self->connection;
        self->connection = hpsm_connection_create(
            &(hpsm_connection_desc){.dial = connect_at_once, .user = &self->dials, .share = old},
            NULL);
        hpsm_connection_destroy(old);
        hpsm_connection_open(self->connection);
    }
    hpsm_connection_destroy(self->connection);
    return NULL;
}

START_TEST(connections_that_share_a_chart_come_and_go_on_threads_of_their_own) {
    dialler diallers[SENDERS] = {0};
    pthread_t threads[SENDERS];
    hpsm_connection_desc desc = {.dial = connect_at_once};
    for (int i = 0; i < SENDERS; i++)
        desc.share = diallers[i].connection = hpsm_connection_create(&desc, NULL);
    for (int i = 0; i < SENDERS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, replace_connections, &diallers[i]), 0);
    for (int i = 0; i < SENDERS; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert_int_eq(diallers[i].dials, LOADS);
    }
}
END_TEST

int main(void) {
    return RUN_SUITES(SUITE("threads",
                            letters_from_many_threads_arrive_once_each_and_in_each_senders_order,
                            a_loop_that_drains_only_when_woken_misses_no_letter,
                            loads_that_race_with_closing_and_destroying_are_released_exactly_once,
                            preloads_that_race_with_opening_and_evicting_are_released_exactly_once,
                            a_load_that_ends_wakes_the_loop,
                            connections_that_share_a_chart_come_and_go_on_threads_of_their_own));
}
