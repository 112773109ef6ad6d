package audio

/*
#include <dlfcn.h>
#include <stddef.h>

static void ignore(const char *file, int line, const char *function, int error, const char *format, ...) {}

// raylib loads ALSA only if it is installed, and so does this.
static void hush(int on) {
	void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
	int (*set)(void *) = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : NULL;
	if (set) set(on ? ignore : NULL);
}
*/
import "C"

// hushed keeps ALSA from printing a dozen lines for each device that it tries in vain.
func hushed(open func()) {
	C.hush(1)
	defer C.hush(0)
	open()
}
