#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "_cgo_export.h"

// HOST is the registry's table of Go functions. Only the prelude is given it.
#define HOST "upright.host"

static int64_t now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC_COARSE, &t);
	return t.tv_sec * 1000000000LL + t.tv_nsec;
}

static vm *vm_of(lua_State *L) {
	void *v;
	lua_getallocf(L, &v);
	return v;
}

static void *allocate(void *owner, void *block, size_t was, size_t size) {
	vm *v = owner;
	if (size > was && size - was > v->limit - v->used) {
		if (!v->stopped) v->stopped = OUT_OF_MEMORY;
		return NULL;
	}
	if (size == 0) {
		free(block);
		block = NULL;
	} else if (!(block = realloc(block, size))) {
		return NULL;
	}
	v->used += size - was;
	return block;
}

// locate notes the innermost line of a script's own file.
static void locate(lua_State *L, vm *v) {
	lua_Debug frame;
	for (int level = 0; !v->where[0] && lua_getstack(L, level, &frame); level++) {
		lua_getinfo(L, "Sl", &frame);
		if (frame.source[0] == '@' && frame.currentline > 0)
			snprintf(v->where, sizeof v->where, "%s:%d: ", frame.source + 1, frame.currentline);
	}
}

// Once stopped, a script fails at every instruction, so pcall cannot save it.
static void police(lua_State *L, lua_Debug *unused) {
	vm *v = vm_of(L);
	if (!v->stopped && now() > v->deadline) v->stopped = OUT_OF_TIME;
	if (v->stopped) {
		locate(L, v);
		lua_sethook(L, police, LUA_MASKCOUNT, 1);
		lua_pushnil(L);
		lua_error(L);
	}
}

static void take(lua_State *L, int first) {
	vm *v = vm_of(L);
	v->count = lua_gettop(L) - first + 1;
	if (v->count > MAX_VALUES) v->count = MAX_VALUES;
	for (int i = 0; i < v->count; i++) {
		value *into = &v->values[i];
		into->type = lua_type(L, first + i);
		into->number = into->type == LUA_TBOOLEAN ? lua_toboolean(L, first + i) : lua_tonumber(L, first + i);
		into->text = into->type == LUA_TSTRING ? lua_tolstring(L, first + i, &into->length) : NULL;
	}
}

// Go allocates the text of the values that it sends, and frees it later.
static int give(lua_State *L) {
	vm *v = vm_of(L);
	for (value *from = v->values; from < v->values + v->count; from++) {
		switch (from->type) {
		case LUA_TBOOLEAN: lua_pushboolean(L, from->number != 0); break;
		case LUA_TNUMBER: lua_pushnumber(L, from->number); break;
		case LUA_TSTRING: lua_pushlstring(L, from->text, from->length); break;
		default: lua_pushnil(L);
		}
	}
	return v->count;
}

static int call_go(lua_State *L) {
	police(L, NULL);
	take(L, 1);
	dispatch(vm_of(L)->owner, lua_tointeger(L, lua_upvalueindex(1)));
	police(L, NULL);
	return give(L);
}

// lenient wraps a library function so that a value that is no number counts
// as 0 in each argument that the mask, its second upvalue, marks.
static int call_leniently(lua_State *L) {
	unsigned mask = lua_tonumber(L, lua_upvalueindex(2));
	int count = lua_gettop(L);
	if (count == 0 && (mask & 1)) lua_settop(L, count = 1);
	for (int i = 1; i <= count && mask; i++, mask >>= 1) {
		if ((mask & 1) && !lua_isnumber(L, i)) {
			lua_pushnumber(L, 0);
			lua_replace(L, i);
		}
	}
	return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static int lenient(lua_State *L) {
	lua_pushcclosure(L, call_leniently, 2);
	return 1;
}

// io and package are never opened. The sandbox prunes os and debug.
static void open_libraries(lua_State *L) {
	const lua_CFunction libraries[] = {luaopen_base, luaopen_table, luaopen_string, luaopen_math, luaopen_os, luaopen_debug};
	for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
		lua_pushcfunction(L, libraries[i]);
		lua_call(L, 0, 0);
	}
	lua_newtable(L);
	lua_pushcfunction(L, lenient);
	lua_setfield(L, -2, "lenient");
	lua_setfield(L, LUA_REGISTRYINDEX, HOST);
}

typedef struct {
	int what;
	const char *name;
	size_t length;
} request;

static int serve(lua_State *L) {
	vm *v = vm_of(L);
	request *r = lua_touserdata(L, 1);
	lua_settop(L, 0);
	lua_checkstack(L, MAX_VALUES + 4);
	lua_pushlstring(L, r->name, r->length);
	switch (r->what) {
	case DO_OPEN:
		open_libraries(L);
		break;
	case DO_REGISTER:
		lua_getfield(L, LUA_REGISTRYINDEX, HOST);
		lua_insert(L, 1);
		give(L);
		lua_pushcclosure(L, call_go, 1);
		lua_rawset(L, 1);
		break;
	case DO_RUN:
		if (luaL_loadbuffer(L, v->values[0].text, v->values[0].length, lua_tostring(L, 1))) lua_error(L);
		lua_getfield(L, LUA_REGISTRYINDEX, HOST);
		lua_call(L, 1, 0);
		break;
	case DO_CALL:
		lua_getfield(L, LUA_REGISTRYINDEX, HOST);
		lua_insert(L, 1);
		lua_rawget(L, 1);
		lua_remove(L, 1);
		lua_call(L, give(L), 1);
		break;
	case DO_GET:
		lua_rawget(L, LUA_GLOBALSINDEX);
		break;
	case DO_SET:
		give(L);
		lua_rawset(L, LUA_GLOBALSINDEX);
		break;
	}
	if (r->what != DO_CALL && r->what != DO_GET) lua_settop(L, 0);
	// The result's text must outlive this stack frame.
	if (lua_gettop(L) > 0) {
		lua_pushvalue(L, 1);
		lua_setfield(L, LUA_REGISTRYINDEX, "upright.result");
	}
	take(L, 1);
	return 0;
}

int vm_do(vm *v, int what, const char *name, size_t length, int64_t allowed) {
	request r = {what, name, length};
	lua_settop(v->L, 0);
	v->deadline = now() + allowed;
	int status = lua_cpcall(v->L, serve, &r);
	if (status) take(v->L, 1);
	return status;
}

vm *vm_new(uintptr_t owner, size_t limit) {
	vm *v = calloc(1, sizeof *v);
	*v = (vm){.owner = owner, .limit = limit};
	v->L = lua_newstate(allocate, v);
	lua_sethook(v->L, police, LUA_MASKCOUNT, 1000);
	return v;
}

void vm_free(vm *v) {
	lua_close(v->L);
	free(v);
}
