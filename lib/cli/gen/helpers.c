/* The fixed parts of the generated source, which do what lib/scxml/program.c does for a loaded
 * file. In their text @ stands for NAME_chart, and $ for the function that --log names. */
#include "gen.h"

static const struct {
    const char *name, *text;
} helpers[HELPER_COUNT] = {
    [HELPER_RUN] = {"run", "/* A search for dead ends runs none of the program's hooks, and is "
                           "told what it missed. */\n"
                           "static void @_run(hpsm_call *call, hpsm_hook *hook) {\n"
                           "    if (hpsm_in_search(call))\n"
                           "        hpsm_search_skipped(call);\n"
                           "    else\n"
                           "        hook(call);\n"
                           "}\n"},
    [HELPER_ASK] =
        {"ask", "/* A search for dead ends does not ask a guard, but tries both answers. */\n"
                "static bool @_ask(const hpsm_call *call," GAP "hpsm_guard *guard," GAP
                "const char *name) {\n"
                "    return hpsm_in_search(call) ? hpsm_search_guess(call, name) : guard(call);\n"
                "}\n"},
    [HELPER_ASK_IDLE] =
        {"ask_idle",
         "/* For a guard whose answer can change no move, so that a search needs only one. */\n"
         "static bool @_ask_idle(const hpsm_call *call," GAP "hpsm_guard *guard) {\n"
         "    return !hpsm_in_search(call) && guard(call);\n"
         "}\n"},
    [HELPER_REPORT] =
        {"report",
         "/* The file cannot look at a result, so an event that is refused goes to on_drop. */\n"
         "static void @_report(const hpsm_call *call," GAP "hpsm_id event," GAP
         "hpsm_result result) {\n"
         "    if (result >= 0 || hpsm_in_search(call))\n"
         "        return;\n"
         "    const hpsm_machine *machine = hpsm_machine_of(call);\n"
         "    const hpsm_chart_desc *desc = hpsm_chart_describe(hpsm_machine_chart(machine));\n"
         "    hpsm_drop drop = {\n"
         "        .machine = machine, .why = result, .event = event, .message = "
         "hpsm_result_text(result)};\n"
         "    if (desc->on_drop)\n"
         "        desc->on_drop(&drop, desc->user);\n"
         "}\n"},
    [HELPER_RAISE] = {"raise", "static void @_raise(hpsm_call *call, hpsm_id event) {\n"
                               "    @_report(call, event," GAP "hpsm_raise(call, event, NULL));\n"
                               "}\n"},
    [HELPER_SEND] = {"send", "static void @_send(hpsm_call *call, hpsm_id event) {\n"
                             "    @_report(call, event," GAP "hpsm_send(call, event, NULL));\n"
                             "}\n"},
    [HELPER_SEND_LATER] = {"send_later",
                           "static void @_send_later(hpsm_call *call," GAP "hpsm_id event," GAP
                           "double seconds," GAP "hpsm_id key) {\n"
                           "    hpsm_message message = {.event = event, .delay = seconds, .key = "
                           "key, .outlives = true};\n"
                           "    @_report(call, event," GAP "hpsm_post(call, &message));\n"
                           "}\n"},
    [HELPER_LOG] = {"log",
                    "static void @_log(const hpsm_call *call," GAP "const char *label," GAP
                    "const char *expr) {\n"
                    "    const hpsm_chart *chart = hpsm_machine_chart(hpsm_machine_of(call));\n"
                    "    if (!hpsm_in_search(call))\n"
                    "        $(call, label, expr," GAP "hpsm_chart_describe(chart)->user);\n"
                    "}\n"},
};

bool can_name_log(const struct generator *gen, const char *name) {
    return is_identifier(hpsm__span(name)) && name[0] != '_' && !is_taken(gen, name) &&
           !is_among("label expr chart", hpsm__span(name));
}

const char *helper_name(struct generator *gen, enum helper helper) {
    return gen_text(gen, "%s_chart_%s", gen->prefix, helpers[helper].name);
}

const char *use_helper(struct generator *gen, enum helper helper) {
    gen->uses[helper] = true;
    if (helper == HELPER_RAISE || helper == HELPER_SEND || helper == HELPER_SEND_LATER)
        gen->uses[HELPER_REPORT] = true;
    gen->uses_search = true;
    return helper_name(gen, helper);
}

static void fill_in(const struct generator *gen, struct code *code, const char *text) {
    for (; *text; text++) {
        if (*text == '@')
            put(code, "%s_chart", gen->prefix);
        else if (*text == '$')
            put(code, "%s", gen->options->log);
        else
            put_span(code, (struct span){text, 1});
    }
}

void write_helpers(const struct generator *gen, struct code *code) {
    for (size_t i = 0; i < HELPER_COUNT; i++) {
        if (!gen->uses[i])
            continue;
        put(code, "\n");
        fill_in(gen, code, helpers[i].text);
    }
}
