/* Making and destroying connections, on the heap or in a caller's buffer, and sharing their charts.
 *
 * A connection is followed in memory by its machine, and by its name if the chart has another's. On
 * the heap its chart is apart from it, and can outlive it. In a buffer, its own chart comes first.
 */
#include "internal.h"

#include "../../base/assertion.h"
#include "../../base/atomic.h"
#include "../../base/text.h"

#include <hpsm/reflect.h>

/* A chart with a count of its connections. The compiled chart follows it in memory. */
struct connection_chart {
    hpsm_chart *compiled;
    hpsm__atomic users;
    hpsm__atomic users_ever;
    unsigned features;
    const hpsm_connection *host; /* The connection in whose buffer it lies; NULL on the heap. */
};

/* The most that a machine takes. Its real size is known only once its chart is compiled. */
enum { CONNECTION_MACHINE_ROOM = 2048 };

static size_t connection_chart_bytes(const hpsm_connection_desc *desc) {
    return hpsm__kit_aligned(sizeof(struct connection_chart)) +
           hpsm__kit_aligned(hpsm__connection_chart_size(desc));
}

static size_t connection_own_bytes(const hpsm_connection_desc *desc, size_t machine_size) {
    size_t name_bytes = desc->share ? strlen(desc->name) + 1 : 0;
    return hpsm__kit_aligned(hpsm__kit_aligned(sizeof(hpsm_connection)) + machine_size +
                             name_bytes);
}

static size_t connection_machine_size(const struct connection_chart *chart) {
    return hpsm_machine_size(chart->compiled);
}

static struct connection_chart *connection_place_chart(void *memory, size_t size,
                                                       const hpsm_connection_desc *desc,
                                                       hpsm_error *error) {
    const size_t head = hpsm__kit_aligned(sizeof(struct connection_chart));
    struct connection_chart *chart = memset(memory, 0, head);
    chart->compiled = hpsm__connection_chart_init((char *)memory + head, size - head, desc, error);
    if (!chart->compiled)
        return NULL;
    HPSM_ASSERT(connection_machine_size(chart) <= CONNECTION_MACHINE_ROOM);
    chart->features = hpsm__connection_features(desc);
    return chart;
}

static const char *connection_mismatch(const struct connection_chart *chart,
                                       const hpsm_connection_desc *desc) {
    unsigned differ = chart->features ^ hpsm__connection_features(desc);
    if (differ & CONNECTION_KEEPALIVE)
        return "to share a chart, both connections must set keepalive, or neither";
    if (differ & CONNECTION_MIN_UPTIME)
        return "to share a chart, both connections must set min_uptime, or neither";
    if (differ & CONNECTION_GOODBYE)
        return "to share a chart, both connections must set goodbye, or neither";
    if (differ & CONNECTION_OFFLINE)
        return "to share a chart, both connections must set goes_offline, or neither";
    if (!hpsm__connection_chart_has_stages(chart->compiled, desc))
        return "to share a chart, both connections must have the same stages";
    return NULL;
}

static bool connection_accept_desc(hpsm_connection_desc *ours, const hpsm_connection_desc *theirs,
                                   size_t size, hpsm_error *error) {
    if (!hpsm__connection_read_desc(ours, theirs, size, error))
        return false;
    const char *mismatch = ours->share ? connection_mismatch(ours->share->chart, ours) : NULL;
    return !mismatch || hpsm__refuse_named(error, HPSM_E_MISMATCH, ours->name, mismatch);
}

/* No two connections have one address at once. One that takes the place of another is told from it
 * by the count, if they share a chart, or by its own seed. */
static uint64_t connection_token_seed(const hpsm_connection *connection) {
    uint64_t count = hpsm__atomic_add(&connection->chart->users_ever, 1);
    return (uintptr_t)connection + count * 0xBF58476D1CE4E5B9U +
           connection->desc.seed * 0x94D049BB133111EBU;
}

static hpsm_connection *connection_place(void *memory, const hpsm_connection_desc *desc,
                                         struct connection_chart *chart) {
    hpsm_connection *connection = memory;
    const double stage_timeouts = hpsm__connection_stage_timeouts(desc);
    *connection =
        (hpsm_connection){.desc = *desc,
                          .times = hpsm__connection_times(desc, stage_timeouts),
                          .chart = chart,
                          .backoff = {.random = desc->seed ? desc->seed : (uintptr_t)connection},
                          .stage_timeouts = stage_timeouts};
    hpsm__atomic_add(&chart->users, 1);

    char *machine = (char *)memory + hpsm__kit_aligned(sizeof *connection);
    const size_t machine_size = connection_machine_size(chart);
    if (desc->share)
        connection->desc.name = memcpy(machine + machine_size, desc->name, strlen(desc->name) + 1);
    else
        connection->desc.name = hpsm_chart_describe(chart->compiled)->name;
    connection->desc.stages = NULL;
    connection->desc.share = NULL;
    connection->machine =
        hpsm_machine_init(machine, machine_size, chart->compiled, connection, NULL);
    HPSM_ASSERT(connection->machine);
    hpsm_machine_seed_tokens(connection->machine, connection_token_seed(connection));
    hpsm_machine_start(connection->machine, NULL);
    return connection;
}

static struct connection_chart *connection_create_chart(const hpsm_connection_desc *desc,
                                                        hpsm_error *error) {
    size_t size = connection_chart_bytes(desc);
    void *memory = hpsm__allocate_object(&desc->allocator, size, desc->name, error);
    struct connection_chart *chart =
        memory ? connection_place_chart(memory, size, desc, error) : NULL;
    if (memory && !chart)
        hpsm__release(&desc->allocator, memory);
    return chart;
}

hpsm_connection *hpsm_connection_create_sized(const hpsm_connection_desc *desc, size_t size,
                                              hpsm_error *error) {
    hpsm_connection_desc ours;
    if (!connection_accept_desc(&ours, desc, size, error))
        return NULL;
    struct connection_chart *chart =
        ours.share ? ours.share->chart : connection_create_chart(&ours, error);
    if (!chart)
        return NULL;
    size_t bytes = connection_own_bytes(&ours, connection_machine_size(chart));
    void *memory = hpsm__allocate_object(&ours.allocator, bytes, ours.name, error);
    if (!memory) {
        if (!ours.share)
            hpsm__release(&ours.allocator, chart);
        return NULL;
    }
    hpsm_connection *connection = connection_place(memory, &ours, chart);
    connection->on_heap = true;
    return connection;
}

static size_t connection_buffer_size(const hpsm_connection_desc *desc) {
    if (desc->share)
        return connection_own_bytes(desc, connection_machine_size(desc->share->chart));
    return connection_chart_bytes(desc) + connection_own_bytes(desc, CONNECTION_MACHINE_ROOM);
}

size_t hpsm_connection_size_sized(const hpsm_connection_desc *desc, size_t size) {
    hpsm_connection_desc ours;
    return connection_accept_desc(&ours, desc, size, NULL) ? connection_buffer_size(&ours) : 0;
}

hpsm_connection *hpsm_connection_init_sized(void *buffer, size_t buffer_size,
                                            const hpsm_connection_desc *desc, size_t size,
                                            hpsm_error *error) {
    hpsm_connection_desc ours;
    if (!connection_accept_desc(&ours, desc, size, error) ||
        !hpsm__check_buffer(buffer, buffer_size, connection_buffer_size(&ours), error))
        return NULL;
    if (ours.share)
        return connection_place(buffer, &ours, ours.share->chart);
    size_t chart_bytes = connection_chart_bytes(&ours);
    struct connection_chart *chart = connection_place_chart(buffer, chart_bytes, &ours, error);
    if (!chart)
        return NULL;
    hpsm_connection *connection = connection_place((char *)buffer + chart_bytes, &ours, chart);
    chart->host = connection;
    return connection;
}

static void connection_leave_chart(struct connection_chart *chart) {
    bool on_heap = !chart->host; /* Read first, as the others may free it once this has left. */
    if (hpsm__atomic_subtract(&chart->users, 1) == 1 && on_heap)
        hpsm__release(&hpsm_chart_describe(chart->compiled)->allocator, chart);
}

hpsm_result hpsm_connection_destroy(hpsm_connection *connection) {
    if (!connection)
        return HPSM_OK;
    struct connection_chart *chart = connection->chart;
    if (chart->host == connection && hpsm__atomic_load(&chart->users) > 1)
        return HPSM_E_BUSY;
    bool was_dying = connection->dying;
    connection->dying = true;
    if (hpsm_machine_destroy(connection->machine) == HPSM_E_BUSY) {
        connection->dying = was_dying;
        return HPSM_E_BUSY;
    }
    connection_leave_chart(chart);
    if (connection->on_heap)
        hpsm__release(&connection->desc.allocator, connection);
    return HPSM_OK;
}
