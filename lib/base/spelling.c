#include "spelling.h"

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

size_t hpsm__spelling_distance(struct span a, struct span b) {
    size_t rows[3][SPELLING_COMPARED + 1] = {{0}};
    size_t height = lesser(a.size, SPELLING_COMPARED);
    size_t width = lesser(b.size, SPELLING_COMPARED);
    for (size_t j = 0; j <= width; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= height; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = above[j - 1] + (folded(a.text[i - 1]) != folded(b.text[j - 1]));
            row[j] = lesser(replaced, lesser(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a.text[i - 1] == b.text[j - 2] && a.text[i - 2] == b.text[j - 1])
                row[j] = lesser(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[height % 3][width];
}

size_t hpsm__spelling_work(struct span a, struct span b) {
    return (lesser(a.size, SPELLING_COMPARED) + 8) * (lesser(b.size, SPELLING_COMPARED) + 8);
}

/* The start of `name`, with no more parts between dots than `model` has. */
static struct span cut_like(struct span name, struct span model) {
    size_t dots = 0;
    for (size_t i = 0; i < lesser(model.size, SPELLING_COMPARED); i++)
        dots += model.text[i] == '.';
    for (size_t i = 0; i < lesser(name.size, SPELLING_COMPARED); i++)
        if (name.text[i] == '.' && dots-- == 0)
            return (struct span){name.text, i};
    return name;
}

/* Near is one edit in about four bytes, and never more than three. */
static void keep_if_nearer(struct event_suggestion *suggestion, struct span written,
                           struct span meant, struct span name) {
    size_t distance = hpsm__spelling_distance(written, meant);
    if (distance > lesser((meant.size + 2) / 4, 3))
        return;
    if (suggestion->name.text && distance >= suggestion->distance)
        return;
    suggestion->name = name;
    suggestion->distance = distance;
}

void hpsm__spelling_offer(struct event_suggestion *suggestion, struct span event) {
    struct span slip = suggestion->slip;
    struct span family = event;
    if (hpsm__span_chop(&family, ".*")) {
        keep_if_nearer(suggestion, cut_like(slip, family), family, event);
        return;
    }
    keep_if_nearer(suggestion, slip, event, event);
    family = cut_like(event, slip);
    if (family.size < event.size)
        keep_if_nearer(suggestion, slip, family, suggestion->is_descriptor ? family : event);
}
