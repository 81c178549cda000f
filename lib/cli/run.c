/* hpsm run */
#include "session.h"
#include "terminal.h"

static void warn_of_missing_code(const struct session *session) {
    const hpsm_scxml_name *name;
    for (size_t i = 0; (name = hpsm_scxml_unbound(session->file, i)); i++) {
        if (name->kind == HPSM_SCXML_HOOK)
            say(stderr, session->path, name->line, "warning",
                "%s is a C function, which does nothing here", name->name);
        if (name->kind == HPSM_SCXML_DURATION)
            say(stderr, session->path, name->line, "warning",
                "%s is a C function: here its transition waits for hpsm:after, or else for ever",
                name->name);
    }
}

static bool begin(struct session *session, const struct options *options) {
    for (size_t i = 0; i < options->guard_count; i++)
        if (!session_set_guard(session, options->guards[i], true))
            return false;
    if (session->interactive)
        show_help(session);
    if (!options->restore) {
        session_obey(session, (struct order){.kind = ORDER_RESTART});
        return true;
    }
    if (!restore_machine(session->machine, options->restore))
        return false;
    show_configuration(session->out, session->machine);
    return true;
}

static void follow_script(struct session *session) {
    while (session->status != STATUS_USAGE && !ferror(session->out)) {
        if (session->interactive)
            show_prompt(session);
        struct order order = script_next(&session->script);
        if (order.kind == ORDER_END)
            break;
        session_obey(session, order);
    }
    if (session->interactive)
        fputc('\n', session->err);
}

static enum status play(struct session *session, const struct options *options) {
    if (!find_named_state(session->file, session->path, "--initial", options->initial,
                          &session->start))
        return STATUS_USAGE;
    if (!begin(session, options))
        return worse(session->status, STATUS_FAILED);
    follow_script(session);
    if (!options->save)
        return session->status;
    if (session->status == STATUS_OK && !ferror(session->out))
        return save_machine(session->machine, options->save) ? STATUS_OK : STATUS_FAILED;
    say(stderr, options->save, 0, "note", "not saved, as the run failed");
    return session->status;
}

enum status run_command(const struct options *options) {
    hpsm_scxml *file = load_chart(options->charts[0], session_callbacks(), NULL);
    struct session session = {.file = file,
                              .path = options->charts[0],
                              .script = {.stream = stdin},
                              .out = stdout,
                              .err = stderr,
                              .hooks = options->hooks,
                              .interactive = is_terminal(stdin)};
    enum status status = STATUS_FAILED;
    if (file && session_open(&session)) {
        hpsm_tracer tracer = {.output = hpsm_to_file(stderr), .json = options->json};
        warn_of_missing_code(&session);
        if (options->trace)
            hpsm_tracer_attach(&tracer, session.machine);
        status = play(&session, options);
        if (options->trace)
            hpsm_tracer_detach(&tracer);
        session_close(&session);
    }
    hpsm_scxml_destroy(file);
    return status;
}
