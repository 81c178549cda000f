/* Writing the transcript. A full run has some 10^8 lines, which is too many for printf. */
#include "trial.h"

#include <stdarg.h>
#include <stdio.h>

static char line[2048];
static size_t line_length;

static void put_char(char c) {
    if (line_length < sizeof line - 1)
        line[line_length++] = c;
}

/* Copies text as far as `stop` or its end, and returns that place. */
static const char *put_until(const char *text, char stop) {
    size_t length = line_length;
    for (; *text && *text != stop; text++)
        if (length < sizeof line - 1)
            line[length++] = *text;
    line_length = length;
    return text;
}

static void put_text(const char *text) {
    put_until(text ? text : "NULL", '\0');
}

static void put_integer(int64_t value) {
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t left = (uint64_t)(value < 0 ? -value : value);
    *--first = '\0';
    do {
        *--first = (char)('0' + left % 10);
        left /= 10;
    } while (left > 0);
    if (value < 0)
        *--first = '-';
    put_text(first);
}

static void put_seconds(double seconds) {
    int64_t nanoseconds = seconds >= 0 && seconds < 1e6 ? (int64_t)(seconds * 1e9 + 0.5) : 0;
    if ((double)nanoseconds / 1e9 == seconds) {
        put_integer(nanoseconds);
        put_text("ns");
    } else if (seconds > 1e308) {
        put_text("inf");
    } else {
        char text[32];
        snprintf(text, sizeof text, "%.17g", seconds);
        put_text(text);
    }
}

static void put_list(const char *format, va_list arguments) {
    for (const char *at = put_until(format, '%'); *at; at = put_until(at + 1, '%')) {
        if (*++at == 'd') {
            int value = va_arg(arguments, int);
            put_integer(value);
        } else if (*at == 'u') {
            put_integer(va_arg(arguments, unsigned));
        } else if (*at == 's') {
            put_text(va_arg(arguments, const char *));
        } else {
            put_seconds(va_arg(arguments, double));
        }
    }
}

static void indent(const trial *in) {
    for (int i = 0; i < in->depth; i++)
        put_char(' ');
}

void begin_line(const trial *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    indent(in);
    put_list(format, arguments);
    va_end(arguments);
}

void put(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_list(format, arguments);
    va_end(arguments);
}

void end_line(void) {
    line[line_length++] = '\n';
    fwrite(line, 1, line_length, stdout);
    line_length = 0;
}

void record(const trial *in, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    indent(in);
    put_list(format, arguments);
    va_end(arguments);
    end_line();
}

/* FNV-1a. */
uint64_t hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

int sight_number(sights *seen, uint64_t value) {
    if (value == 0)
        return 0;
    for (int number = seen->count; number > 0; number--)
        if (seen->values[number - 1] == value)
            return number;
    if (seen->count == MAX_SIGHTS)
        return -1;
    seen->values[seen->count++] = value;
    return seen->count;
}

void record_error(const trial *in, const hpsm_error *error) {
    record(in, "error: state %d transition %d" MARK_RESULT "%d" MARK_MESSAGE "%s",
           (int)error->state_index, (int)error->transition, (int)error->code, error->message);
}

void record_bytes(const trial *in, const unsigned char *bytes, size_t size) {
    for (size_t start = 0; start < size; start += 48) {
        begin_line(in, "bytes %u: ", (unsigned)start);
        for (size_t i = start; i < size && i < start + 48; i++) {
            put_char("0123456789abcdef"[bytes[i] >> 4]);
            put_char("0123456789abcdef"[bytes[i] & 15]);
        }
        end_line();
    }
}

void record_chart(const trial *in, const hpsm_chart *chart) {
    const hpsm_chart_desc *desc = hpsm_chart_describe(chart);
    const hpsm_limits *limits = &desc->limits;
    record(in, "described: initial %d limits %u %u %u %u %u", (int)desc->initial,
           (unsigned)limits->repeats, (unsigned)limits->deferred, (unsigned)limits->delayed,
           (unsigned)limits->payload_bytes, (unsigned)limits->steps);
    const hpsm_state_desc *state;
    for (size_t i = 0; (state = hpsm_chart_state(chart, i)) != NULL; i++)
        record(in, "state %d '%s' at %d: parent %d initial %d",
               (int)hpsm_state_id(chart, state->name), hpsm_state_name(chart, state->id),
               (int)hpsm_chart_state_index(chart, state->id), (int)state->parent,
               (int)state->initial);
    const hpsm_transition_desc *transition;
    for (size_t i = 0; (transition = hpsm_chart_transition(chart, i)) != NULL; i++)
        record(in, "transition from %d on %d to %d op %d", (int)transition->from,
               (int)transition->on, (int)transition->to, (int)transition->op);
    const hpsm_event_desc *event;
    for (size_t i = 0; (event = hpsm_chart_event(chart, i)) != NULL; i++)
        record(in, "event %d '%s': of the first's family %d",
               (int)hpsm_event_id(chart, event->name), hpsm_event_name(chart, event->id),
               hpsm_chart_matches(chart, hpsm_chart_event(chart, 0)->id, event->id));
}

static void record_activation(player *subject, const char *how, const hpsm_activation *found) {
    begin_line(subject->trial, "| %s %d: token %d time %g depth %u pushed %u suspended %u", how,
               (int)found->state, sight_number(&subject->tokens, found->token), found->time,
               (unsigned)found->depth, (unsigned)found->pushed, (unsigned)found->suspended);
    put_data(subject, found->state, found->data);
    end_line();
}

static void record_states(player *subject) {
    const hpsm_machine *machine = subject->machine;
    const hpsm_chart_desc *desc = &subject->variant->desc;
    begin_line(subject->trial, "| machine %d: state %d final %d deadline %g running %d in",
               subject->number, (int)hpsm_machine_state(machine), (int)hpsm_machine_final(machine),
               hpsm_machine_next_deadline(machine), hpsm_machine_is_in(machine, HPSM_ROOT));
    for (size_t i = 0; i < desc->state_count; i++)
        if (hpsm_machine_is_in(machine, desc->states[i].id))
            put(" %d", (int)desc->states[i].id);
    end_line();

    hpsm_activation found;
    hpsm_id sought = desc->states[roll(&subject->trial->dice, (int)desc->state_count)].id;
    for (size_t i = 0; hpsm_machine_activation(machine, i, &found); i++) {
        record_activation(subject, "activation", &found);
        if (one_in(&subject->trial->dice, 4))
            sought = found.state;
    }
    bool has_one = hpsm_machine_find(machine, sought, &found);
    record_activation(subject, has_one ? "found" : "not found", &found);
}

/* Only whether two keys of one chart are equal is promised. */
static void record_key(player *subject) {
    unsigned char key[4096];
    size_t size = hpsm_machine_key(subject->machine, key, sizeof key);
    uint64_t hash = hash_bytes(key, size <= sizeof key ? size : 0);
    if (subject->variant == &subject->trial->edited)
        hash = ~hash;
    record(subject->trial, "| key %d", sight_number(&subject->trial->keys, hash));
}

void record_machine(player *subject) {
    record_states(subject);
    hpsm_wait wait;
    for (size_t i = 0; hpsm_machine_wait(subject->machine, i, &wait); i++)
        record(subject->trial,
               "| wait: transition %d event %d token %d left %g deferred %d frozen %d",
               (int)wait.transition, (int)wait.event, sight_number(&subject->tokens, wait.token),
               wait.seconds, wait.kept, wait.frozen);
    hpsm_error error;
    if (hpsm_machine_error(subject->machine, &error) != HPSM_OK)
        record_error(subject->trial, &error);
    if (subject->callbacks == 0)
        record_key(subject);
}
