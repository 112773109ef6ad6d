// Lua raises errors with longjmp, which must never cross a Go frame. So every
// use of the Lua stack is here, and Go sees only arrays of plain values.
#include <lua.h>
#include <stdint.h>

#define MAX_VALUES 16

typedef struct {
	int type;
	double number;
	const char *text;
	size_t length;
} value;

enum { RUNNING, OUT_OF_TIME, OUT_OF_MEMORY, HALTED };

typedef struct {
	lua_State *L;
	uintptr_t owner;
	size_t used, limit;
	int64_t deadline; // nanoseconds on CLOCK_MONOTONIC
	int stopped;      // why the script may not go on
	char where[256];  // and where it was, as "file:line: "
	// The arguments of a call in either direction, and then its results.
	value values[MAX_VALUES];
	int count;
} vm;

// What vm_do can do. Each takes a name and the values, and leaves its results there.
enum { DO_OPEN, DO_REGISTER, DO_RUN, DO_CALL, DO_GET, DO_SET };

vm *vm_new(uintptr_t owner, size_t limit);
void vm_free(vm *v);
int vm_do(vm *v, int what, const char *name, size_t length, int64_t allowed);
