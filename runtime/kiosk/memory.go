package kiosk

// #include <malloc.h>
import "C"

import "runtime/debug"

// giveBackMemory returns what a game has freed. Neither allocator would by itself,
// and each game's leavings fit the next one's needs badly, so the total creeps up.
func giveBackMemory() {
	debug.FreeOSMemory()
	C.malloc_trim(0)
}
