/* Writes a static function for each block of executable content, each cond and each duration. */
#include "gen.h"

/* C promises 63 levels of brackets in an expression, and a call takes two of them. */
enum { MOST_BRACKETS = 60 };

/* The function that is being written. */
struct body {
    struct generator *gen;
    struct code *code;
    bool uses_call;
    bool too_deep;
};

static const char *begin_function(struct generator *gen, const char *type, const char *purpose,
                                  const char *parameter) {
    const char *name = private_identifier(gen, gen_text(gen, "%s_chart_%s", gen->prefix, purpose));
    put(&gen->functions, "\nstatic %s %s(%s *call) {\n", type, name, parameter);
    return name;
}

static bool asks_anything(const struct cond *cond) {
    for (; cond; cond = cond->next)
        if (cond->kind == COND_IN || cond->kind == COND_GUARD || asks_anything(cond->operands))
            return true;
    return false;
}

static void write_guard(struct body *body, const struct cond *cond) {
    put(body->code, "%s(call, %s", use_helper(body->gen, cond->idle ? HELPER_ASK_IDLE : HELPER_ASK),
        binding_identifier(body->gen, cond->name.text));
    if (!cond->idle) {
        put(body->code, ", ");
        put_string(body->code, cond->name.text);
    }
    put(body->code, ")");
}

static void write_cond(struct body *body, const struct cond *cond, int depth);

/* A list inside another has brackets even where C needs none, or compilers would warn. */
static void write_list(struct body *body, const struct cond *list, int depth) {
    bool has_brackets = depth > 0 || list->negated;
    if (depth >= MOST_BRACKETS) {
        body->too_deep = true;
        return;
    }
    put(body->code, "%s", has_brackets ? "(" : "");
    for (const struct cond *operand = list->operands; operand; operand = operand->next) {
        write_cond(body, operand, depth + 1);
        if (operand->next)
            put(body->code, " %s" GAP, list->kind == COND_ALL ? "&&" : "||");
    }
    put(body->code, "%s", has_brackets ? ")" : "");
}

static void write_cond(struct body *body, const struct cond *cond, int depth) {
    put(body->code, "%s", cond->negated ? "!" : "");
    switch (cond->kind) {
    case COND_TRUE:
        put(body->code, "true");
        break;
    case COND_FALSE:
        put(body->code, "false");
        break;
    case COND_IN:
        put(body->code, "hpsm_machine_is_in(hpsm_machine_of(call), %s)",
            state_identifier(body->gen, cond->state));
        break;
    case COND_GUARD:
        write_guard(body, cond);
        break;
    case COND_ALL:
    case COND_ANY:
        write_list(body, cond, depth);
        break;
    }
}

static void write_whole_cond(struct body *body, const struct cond *cond, uint32_t line) {
    body->too_deep = false;
    write_cond(body, cond, 0);
    body->uses_call = body->uses_call || asks_anything(cond);
    if (body->too_deep)
        gen_error(body->gen, line,
                  "the cond has && and || nested more than %d deep, which is more than a C "
                  "compiler must take: move a part of it into a guard",
                  MOST_BRACKETS);
}

static void write_commands(struct body *body, const struct command *command, int indent);

static void write_if(struct body *body, const struct command *command, int indent) {
    for (const struct branch *branch = command->branches; branch; branch = branch->next) {
        if (branch->cond) {
            put(body->code, "if (");
            write_whole_cond(body, branch->cond, command->line);
            put(body->code, ") ");
        }
        put(body->code, "{\n");
        write_commands(body, branch->commands, indent + 4);
        put(body->code, "%*s}%s", indent, "", branch->next ? " else " : "");
    }
}

static void write_send(struct body *body, const struct command *command) {
    struct generator *gen = body->gen;
    const char *event = event_identifier(gen, command->event);
    if (command->delay <= 0) {
        put(body->code, "%s(call," GAP "%s);", use_helper(gen, HELPER_SEND), event);
        return;
    }
    put(body->code, "%s(call," GAP "%s," GAP, use_helper(gen, HELPER_SEND_LATER), event);
    put_double(body->code, command->delay);
    put(body->code, "," GAP "%s);", command->key ? event_identifier(gen, command->key) : "0");
}

static void write_log(struct body *body, const struct command *command) {
    if (!body->gen->options->log) {
        put(body->code, "/* log: ");
        put_remark(body->code, command->label);
        put(body->code, "%s", *command->label && *command->expr ? ": " : "");
        put_remark(body->code, command->expr);
        put(body->code, " */");
        return;
    }
    put(body->code, "%s(call," GAP, use_helper(body->gen, HELPER_LOG));
    put_string(body->code, command->label);
    put(body->code, "," GAP);
    put_string(body->code, command->expr);
    put(body->code, ");");
    body->uses_call = true;
}

static void write_call(struct body *body, const char *function, const char *argument) {
    put(body->code, "%s(call," GAP "%s);", function, argument);
    body->uses_call = true;
}

static void write_command(struct body *body, const struct command *command, int indent) {
    struct generator *gen = body->gen;
    switch (command->kind) {
    case COMMAND_RAISE:
        write_call(body, use_helper(gen, HELPER_RAISE), event_identifier(gen, command->event));
        break;
    case COMMAND_SEND:
        write_send(body, command);
        body->uses_call = true;
        break;
    case COMMAND_CANCEL:
        write_call(body, "hpsm_cancel", event_identifier(gen, command->key));
        break;
    case COMMAND_DISCARD:
        write_call(body, "hpsm_discard", event_identifier(gen, command->event));
        break;
    case COMMAND_LOG:
        write_log(body, command);
        break;
    case COMMAND_IF:
        write_if(body, command, indent);
        break;
    case COMMAND_HOOK:
        write_call(body, use_helper(gen, HELPER_RUN), binding_identifier(gen, command->hook_name));
        break;
    case COMMAND_ELEMENT: /* The loader refuses these first, as it is given no on_element. */
        gen_error(gen, command->line, "<%.100s> cannot be written as C", command->element->name);
        break;
    }
}

static void write_commands(struct body *body, const struct command *command, int indent) {
    for (; command; command = command->next) {
        put(body->code, "%*s", indent, "");
        write_command(body, command, indent);
        put(body->code, "\n");
    }
}

const char *define_hook(struct generator *gen, const char *purpose,
                        const struct command *commands) {
    const char *name = begin_function(gen, "void", purpose, "hpsm_call");
    struct body body = {.gen = gen, .code = &gen->functions};
    write_commands(&body, commands, 4);
    put(body.code, "%s}\n", body.uses_call ? "" : "    (void)call;\n");
    return name;
}

static const char *define_cond(struct generator *gen, const hpsm_transition_desc *transition) {
    const struct transition_program *program = transition->user;
    const char *purpose = gen_text(gen, "if_%s", spell(gen, transition->guard_name));
    const char *name = begin_function(gen, "bool", purpose, "const hpsm_call");
    struct body body = {.gen = gen, .code = &gen->functions};
    put(body.code, "%s    return ", asks_anything(program->cond) ? "" : "    (void)call;\n");
    write_whole_cond(&body, program->cond, program->line);
    put(body.code, ";\n}\n");
    return name;
}

/* Transitions whose conds read alike share a function. */
const char *define_guard(struct generator *gen, const hpsm_transition_desc *transition) {
    hpsm_id known = gen->conds.count;
    hpsm_id number =
        hpsm__scxml_names_add(&gen->conds, &gen->arena, hpsm__span(transition->guard_name));
    if (number > known) {
        gen->cond_functions = hpsm__arena_grow(&gen->arena, gen->cond_functions, (size_t)number,
                                               sizeof *gen->cond_functions);
        gen->cond_functions[number - 1] = define_cond(gen, transition);
    }
    return gen->cond_functions[number - 1];
}

const char *define_duration(struct generator *gen, const char *purpose,
                            const hpsm_transition_desc *transition) {
    const struct transition_program *program = transition->user;
    const char *name = begin_function(gen, "double", purpose, "const hpsm_call");
    put(&gen->functions,
        "    if (!hpsm_in_search(call))\n"
        "        return %s(call);\n"
        "    hpsm_search_skipped(call); /* A search for dead ends cannot know the time. */\n"
        "    return ",
        binding_identifier(gen, transition->after_name));
    put_double(&gen->functions, program->stand_in);
    put(&gen->functions, ";\n}\n");
    gen->uses_search = true;
    return name;
}
