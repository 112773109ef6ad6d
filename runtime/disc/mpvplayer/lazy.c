//go:build !drm

// libmpv brings some 200 libraries, which take 60 ms and 50 MiB to link. On a desktop one
// program is every command and both processes, so it defines the functions that it and go-mpv
// name, and the linker drops libmpv. The first call loads it. A cabinet's kiosk links it as usual.

#include <dlfcn.h>
#include <mpv/client.h>
#include <mpv/render.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#if MPV_CLIENT_API_VERSION >> 16 != 2
#error "this loads libmpv.so.2"
#endif

static void *library;

static void load(void) {
	if (!(library = dlopen("libmpv.so.2", RTLD_LAZY))) {
		fprintf(stderr, "upright: %s\n", dlerror());
		exit(127);
	}
}

static void *find(void *_Atomic *found, const char *name) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	if (!*found) {
		pthread_once(&once, load);
		*found = dlsym(library, name);
	}
	return *found;
}

#define FORWARD(result, name, parameters, arguments) \
	result name parameters { \
		static void *_Atomic found; \
		return ((__typeof__(name) *)find(&found, #name))arguments; \
	}

typedef mpv_handle *handle;
typedef mpv_render_context *context;
typedef const char *text;

FORWARD(unsigned long, mpv_client_api_version, (void), ())
FORWARD(int64_t, mpv_client_id, (handle h), (h))
FORWARD(text, mpv_client_name, (handle h), (h))
FORWARD(int, mpv_command, (handle h, text *a), (h, a))
FORWARD(int, mpv_command_async, (handle h, uint64_t a, text *b), (h, a, b))
FORWARD(int, mpv_command_string, (handle h, text a), (h, a))
FORWARD(handle, mpv_create, (void), ())
FORWARD(text, mpv_error_string, (int a), (a))
FORWARD(void, mpv_free, (void *a), (a))
FORWARD(int, mpv_get_property, (handle h, text a, mpv_format b, void *c), (h, a, b, c))
FORWARD(int, mpv_get_property_async, (handle h, uint64_t a, text b, mpv_format c), (h, a, b, c))
FORWARD(char *, mpv_get_property_osd_string, (handle h, text a), (h, a))
FORWARD(char *, mpv_get_property_string, (handle h, text a), (h, a))
FORWARD(int64_t, mpv_get_time_us, (handle h), (h))
FORWARD(int, mpv_initialize, (handle h), (h))
FORWARD(int, mpv_load_config_file, (handle h, text a), (h, a))
FORWARD(int, mpv_observe_property, (handle h, uint64_t a, text b, mpv_format c), (h, a, b, c))
FORWARD(int, mpv_render_context_create, (context *a, handle h, mpv_render_param *b), (a, h, b))
FORWARD(void, mpv_render_context_free, (context c), (c))
FORWARD(int, mpv_render_context_get_info, (context c, mpv_render_param a), (c, a))
FORWARD(int, mpv_render_context_render, (context c, mpv_render_param *a), (c, a))
FORWARD(void, mpv_render_context_set_update_callback, (context c, mpv_render_update_fn a, void *b), (c, a, b))
FORWARD(uint64_t, mpv_render_context_update, (context c), (c))
FORWARD(int, mpv_request_event, (handle h, mpv_event_id a, int b), (h, a, b))
FORWARD(int, mpv_request_log_messages, (handle h, text a), (h, a))
FORWARD(int, mpv_set_option, (handle h, text a, mpv_format b, void *c), (h, a, b, c))
FORWARD(int, mpv_set_option_string, (handle h, text a, text b), (h, a, b))
FORWARD(int, mpv_set_property, (handle h, text a, mpv_format b, void *c), (h, a, b, c))
FORWARD(int, mpv_set_property_async, (handle h, uint64_t a, text b, mpv_format c, void *d), (h, a, b, c, d))
FORWARD(int, mpv_set_property_string, (handle h, text a, text b), (h, a, b))
FORWARD(void, mpv_set_wakeup_callback, (handle h, void (*a)(void *), void *b), (h, a, b))
FORWARD(void, mpv_terminate_destroy, (handle h), (h))
FORWARD(int, mpv_unobserve_property, (handle h, uint64_t a), (h, a))
FORWARD(void, mpv_wait_async_requests, (handle h), (h))
FORWARD(mpv_event *, mpv_wait_event, (handle h, double a), (h, a))
FORWARD(void, mpv_wakeup, (handle h), (h))
