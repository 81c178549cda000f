/* A chart whose data, scripts and guards are in Lua. hpsm says when, and Lua evaluates. */
#include <hpsm/scxml.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

/* Runs three texts as one chunk, and leaves its value on Lua's stack: nil after an error. */
static void evaluate(lua_State *lua, const char *before, const char *between, const char *after) {
    const char *chunk = lua_pushfstring(lua, "%s%s%s", before, between, after);
    if (luaL_loadstring(lua, chunk) != LUA_OK || lua_pcall(lua, 0, 1, 0) != LUA_OK) {
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
        lua_pushnil(lua);
    }
}

/* Each machine's owner is its own Lua state. An event's payload becomes _event.data. */
static lua_State *lua_for(const hpsm_call *call) {
    lua_State *lua = hpsm_owner(call);
    const int *data = HPSM_GET(int, call);
    lua_settop(lua, 0);
    lua_newtable(lua);
    if (data) {
        lua_pushinteger(lua, *data);
        lua_setfield(lua, -2, "data");
    }
    lua_setglobal(lua, "_event");
    return lua;
}

static int is_in(lua_State *lua) {
    const hpsm_machine *machine = lua_touserdata(lua, lua_upvalueindex(1));
    hpsm_id state = hpsm_state_id(hpsm_machine_chart(machine), luaL_checkstring(lua, 1));
    lua_pushboolean(lua, hpsm_machine_is_in(machine, state));
    return 1;
}

static bool answer_guard(const hpsm_call *call, const char *cond, void *user) {
    (void)user;
    lua_State *lua = lua_for(call);
    evaluate(lua, "return ", cond, "");
    return lua_toboolean(lua, -1);
}

static const char *attribute(const hpsm_scxml_element *element, const char *name) {
    const char *value = hpsm_scxml_attribute(element, name);
    return value ? value : "nil";
}

static void print_value(lua_State *lua, const char *label, const hpsm_scxml_element *element) {
    evaluate(lua, "return ", attribute(element, "expr"), "");
    printf("  %s: %s\n", label, luaL_tolstring(lua, -1, NULL));
    lua_settop(lua, 0);
}

static bool is(const hpsm_scxml_element *element, const char *xmlns, const char *name) {
    return strcmp(element->xmlns, xmlns) == 0 && strcmp(element->name, name) == 0;
}

static void run_element(hpsm_call *call, const hpsm_scxml_element *element, void *user) {
    (void)user;
    lua_State *lua = lua_for(call);
    if (is(element, "", "data")) {
        evaluate(lua, attribute(element, "id"), " = ", attribute(element, "expr"));
    } else if (is(element, "", "assign")) {
        evaluate(lua, attribute(element, "location"), " = ", attribute(element, "expr"));
    } else if (is(element, "", "script")) {
        evaluate(lua, element->text, "", "");
    } else if (is(element, "", "send")) {
        printf("  %s to %s\n", attribute(element, "event"), attribute(element, "target"));
        for (const hpsm_scxml_element *param = element->children; param; param = param->next)
            print_value(lua, attribute(param, "name"), param);
    } else if (is(element, "urn:example:shop", "display")) {
        print_value(lua, "display", element);
    } else {
        fprintf(stderr, "line %u: cannot run <%s>\n", (unsigned)element->line, element->name);
    }
}

static void play(const hpsm_scxml *file, hpsm_machine *machine) {
    static const struct {
        const char *event;
        int data;
    } inputs[] = {{"coin", 50}, {"choose", 1}, {"coin", 3},
                  {"coin", 50}, {"choose", 1}, {"coin", 20}};
    hpsm_machine_start(machine, NULL);
    for (size_t i = 0; i < HPSM_COUNT(inputs); i++) {
        printf("%s %d\n", inputs[i].event, inputs[i].data);
        hpsm_id event = hpsm_scxml_event(file, inputs[i].event);
        if (hpsm_machine_send(machine, event, HPSM_PAYLOAD(int, &inputs[i].data)) == HPSM_GUARDED)
            puts("  refused");
    }
}

int main(int argc, char **argv) {
    hpsm_error error;
    const hpsm_scxml_desc desc = {.on_element = run_element, .unbound_guard = answer_guard};
    hpsm_scxml *file = hpsm_scxml_load_file(argc > 1 ? argv[1] : "vending.scxml", &desc, &error);
    if (!file) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    lua_State *lua = luaL_newstate();
    hpsm_machine *machine = lua ? hpsm_machine_create(hpsm_scxml_chart(file), lua) : NULL;
    if (!machine) {
        fputs("out of memory\n", stderr);
        return 1;
    }
    luaL_openlibs(lua);
    lua_pushlightuserdata(lua, machine);
    lua_pushcclosure(lua, is_in, 1);
    lua_setglobal(lua, "In");
    play(file, machine);

    hpsm_machine_destroy(machine); /* First, as a state's exit may run a script. */
    lua_close(lua);
    hpsm_scxml_destroy(file);
    return 0;
}
