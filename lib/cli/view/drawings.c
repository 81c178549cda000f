#define _DEFAULT_SOURCE

#include "drawings.h"

#include "../draw/draw.h"
#include "stream.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct subject {
    const hpsm_scxml *file;
    hpsm_diagram_desc desc;
    FILE *dot; /* Empty, for what Graphviz is to read. */
};

static int lay_out(void *user) {
    const struct subject *subject = user;
    hpsm_output output = hpsm_to_file(subject->dot);
    hpsm_result result = subject->file ? draw_file(subject->file, subject->desc, output)
                                       : hpsm_diagram(&subject->desc, output);
    if (result != HPSM_OK) {
        fputs(hpsm_result_text(result), stderr);
        return EXIT_FAILURE;
    }
    rewind(subject->dot);
    if (dup2(fileno(subject->dot), STDIN_FILENO) >= 0)
        execlp("dot", "dot", "-Tsvg", (char *)NULL);
    fprintf(stderr, "cannot run dot (%s): install Graphviz, and have its dot on your PATH",
            strerror(errno));
    return EXIT_FAILURE;
}

static void discard(struct drawing *drawing) {
    job_cancel(&drawing->job);
    cJSON_Delete(drawing->result);
    drawing->result = NULL;
}

struct drawing *drawings_find(struct drawings *drawings, size_t chart) {
    for (size_t i = 0; i < HPSM_COUNT(drawings->kept); i++)
        if (drawings->kept[i].result && drawings->kept[i].chart == chart)
            return &drawings->kept[i];
    return NULL;
}

struct drawing *drawings_begin(struct drawings *drawings, size_t chart, const hpsm_scxml *file,
                               hpsm_diagram_desc desc) {
    struct drawing *drawing = &drawings->kept[drawings->oldest];
    drawings->oldest = (drawings->oldest + 1) % HPSM_COUNT(drawings->kept);
    discard(drawing);
    *drawing = (struct drawing){.chart = chart, .result = cJSON_CreateObject()};
    desc.classes = true;
    struct subject subject = {file, desc, temporary_file()};
    job_start(&drawing->job, lay_out, &subject);
    fclose(subject.dot);
    return drawing;
}

static void add_error(cJSON *result, enum job_state state, const char *errors) {
    char message[512];
    if (state == JOB_TOO_SLOW)
        snprintf(message, sizeof message,
                 "Graphviz did not finish in %d s: draw less, with --levels or --subtree",
                 JOB_SECONDS);
    else
        snprintf(message, sizeof message, "%.*s", (int)strcspn(errors, "\n"), errors);
    cJSON_AddStringToObject(result, "error",
                            *message ? message : "Graphviz failed, with no message");
}

cJSON *drawing_result(struct drawing *drawing, bool wait) {
    char *text = NULL;
    if (!drawing->job.child)
        return drawing->result;
    enum job_state state = job_collect(&drawing->job, wait, &text);
    if (state == JOB_DONE)
        cJSON_AddStringToObject(drawing->result, "svg", text);
    else if (state != JOB_RUNNING)
        add_error(drawing->result, state, text);
    free(text);
    return drawing->result;
}

void drawings_clear(struct drawings *drawings) {
    for (size_t i = 0; i < HPSM_COUNT(drawings->kept); i++)
        discard(&drawings->kept[i]);
}
