/* A shop window's life: it loads on a worker thread, fails, is retried, hides, shows again without
 * loading, and closes with a result. */
#define _DEFAULT_SOURCE

#include <hpsm/hpsm.h>
#include <hpsm/window.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef struct job {
    hpsm_load load;
    int gold;
    bool unlucky;
} job;

typedef struct shop {
    int tries;
} shop;

static void *read_stock(void *argument) {
    job work = *(job *)argument;
    free(argument);
    hpsm_load_progress(work.load, 0.5);
    char *stock = work.unlucky || hpsm_load_cancelled(work.load) ? NULL : malloc(64);
    if (!stock) {
        hpsm_load_fail(work.load, "the stock could not be read");
        return NULL;
    }
    snprintf(stock, 64, "what %d gold can buy", work.gold);
    hpsm_load_finish(work.load, stock);
    return NULL;
}

static void start_load(hpsm_load load, const hpsm_payload *payload, void *user) {
    shop *self = user;
    pthread_t worker;
    job *work = malloc(sizeof *work);
    if (work)
        *work = (job){load, *HPSM_READ(int, payload), .unlucky = self->tries++ == 0};
    if (work && pthread_create(&worker, NULL, read_stock, work) == 0) {
        pthread_detach(worker);
        return;
    }
    free(work);
    hpsm_load_fail(load, "no worker could start");
}

static void show(hpsm_window window, void *stock, void *user) {
    (void)user;
    printf("  %s shows %s\n", hpsm_window_status_of(window).name, (char *)stock);
}

static void release(void *stock, void *user) {
    (void)user;
    puts("  stock freed");
    free(stock);
}

static void closed(hpsm_window window, const hpsm_payload *result, void *user) {
    (void)window, (void)user;
    const int *spent = HPSM_READ(int, result);
    printf("  spent %d gold\n", spent ? *spent : 0);
}

static void print_move(const hpsm_move *move, void *name) {
    const hpsm_chart *chart = hpsm_machine_chart(move->machine);
    if (move->to)
        printf("%s: %s -> %s\n", (char *)name, hpsm_state_name(chart, move->from),
               hpsm_state_name(chart, move->to));
}

static void run_frames_while_loading(hpsm_window window) {
    while (hpsm_window_status_of(window).state == HPSM_WINDOW_LOADING) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        hpsm_windows_update(window.manager, 0.01);
    }
}

int main(void) {
    hpsm_windows *windows = hpsm_windows_create(NULL, NULL);
    shop store = {0};
    hpsm_window_desc desc = {.name = "shop",
                             .modal = true,
                             .payload = HPSM_TYPE(int),
                             .timeout = 30,
                             .load = start_load,
                             .show = show,
                             .release = release,
                             .on_close = closed,
                             .user = &store};
    hpsm_window window = hpsm_windows_add(windows, &desc, NULL);
    hpsm_observer log = {.on_state_changed = print_move, .user = "shop"};
    hpsm_machine_subscribe(hpsm_window_machine(window), &log);

    hpsm_window_open(window, HPSM_PAYLOAD(int, &(int){250}));
    run_frames_while_loading(window);
    printf("  %s\n", hpsm_window_status_of(window).error);
    hpsm_window_retry(window);
    run_frames_while_loading(window);
    hpsm_window_hide(window);
    hpsm_window_show(window);
    hpsm_window_close(window, HPSM_PAYLOAD(int, &(int){90}));

    return hpsm_windows_destroy(windows) == HPSM_OK ? 0 : 1;
}
