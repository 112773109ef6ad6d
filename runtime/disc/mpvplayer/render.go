package mpvplayer

/*
#cgo LDFLAGS: -lmpv
#include <mpv/client.h>
#include <mpv/render.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/eventfd.h>

static void ring(void *bell) { eventfd_write((int)(intptr_t)bell, 1); }

static int attach(mpv_handle *mpv, int bell, mpv_render_context **context) {
	mpv_render_param params[] = {{MPV_RENDER_PARAM_API_TYPE, MPV_RENDER_API_TYPE_SW}, {0}};
	int err = mpv_render_context_create(context, mpv, params);
	if (err >= 0) {
		mpv_render_context_set_update_callback(*context, ring, (void *)(intptr_t)bell);
		mpv_set_wakeup_callback(mpv, ring, (void *)(intptr_t)bell);
	}
	return err;
}

static uint64_t next_frame_flags(mpv_render_context *context) {
	mpv_render_frame_info info = {0};
	if (mpv_render_context_update(context) & MPV_RENDER_UPDATE_FRAME)
		mpv_render_context_get_info(context, (mpv_render_param){MPV_RENDER_PARAM_NEXT_FRAME_INFO, &info});
	return info.flags;
}

static int render(mpv_render_context *context, int width, int height, size_t stride, void *pixels) {
	int size[2] = {width, height}, block = 0, skip = pixels == NULL;
	mpv_render_param params[] = {
		{MPV_RENDER_PARAM_SW_SIZE, size}, {MPV_RENDER_PARAM_SW_FORMAT, "rgb0"},
		{MPV_RENDER_PARAM_SW_STRIDE, &stride}, {MPV_RENDER_PARAM_SW_POINTER, pixels},
		{MPV_RENDER_PARAM_BLOCK_FOR_TARGET_TIME, &block}, {MPV_RENDER_PARAM_SKIP_RENDERING, &skip}, {0}};
	return mpv_render_context_render(context, params);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/gen2brain/go-mpv"
)

// handle reaches what go-mpv does not export. It is the struct's only field.
func handle(m *mpv.Mpv) *C.mpv_handle { return *(**C.mpv_handle)(unsafe.Pointer(m)) }

func check(code C.int) error {
	if code < 0 {
		return errors.New(C.GoString(C.mpv_error_string(code)))
	}
	return nil
}

// command stands in for go-mpv's, which leaks its arguments.
func command(m *mpv.Mpv, words ...string) error {
	args := make([]*C.char, len(words)+1)
	for i, word := range words {
		args[i] = C.CString(word)
		defer C.free(unsafe.Pointer(args[i]))
	}
	if err := check(C.mpv_command(handle(m), &args[0])); err != nil {
		return fmt.Errorf("mpv %s: %w", words[0], err)
	}
	return nil
}

// renderer is mpv's software render API. It needs no window, and no thread
// that draws ever waits for it.
type renderer struct{ context *C.mpv_render_context }

// attach makes mpv ring bell, an eventfd, for every event and every frame.
func attach(m *mpv.Mpv, bell int) (renderer, error) {
	var r renderer
	return r, check(C.attach(handle(m), C.int(bell), &r.context)) //nolint:gocritic // it sees cgo's own pointer check
}

// next reports whether mpv waits for a render, and whether that is for a new picture.
func (r renderer) next() (waiting, fresh bool) {
	flags := C.next_frame_flags(r.context)
	waiting = flags&C.MPV_RENDER_FRAME_INFO_PRESENT != 0
	return waiting, waiting && flags&(C.MPV_RENDER_FRAME_INFO_REDRAW|C.MPV_RENDER_FRAME_INFO_REPEAT) == 0
}

func (r renderer) draw(into *image.NRGBA) error {
	size := into.Rect.Size()
	return check(C.render(r.context, C.int(size.X), C.int(size.Y), C.size_t(into.Stride), unsafe.Pointer(&into.Pix[0])))
}

func (r renderer) skip() { C.render(r.context, 1, 1, 4, nil) }

func (r renderer) free() { C.mpv_render_context_free(r.context) }

// Load links libmpv now, if it is not yet, so that the first seek need not.
func Load() { C.mpv_client_api_version() }
