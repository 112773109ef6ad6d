//go:build !drm

package render

/*
// raylib links GLFW. Its own input is polled once a frame, which loses a
// quick click and the order of events, so these callbacks replace it.
#cgo LDFLAGS: -Wl,--unresolved-symbols=ignore-in-object-files
int glfwInit(void);
int glfwGetPlatform(void);
void *glfwSetKeyCallback(void *window, void *callback);
void *glfwSetMouseButtonCallback(void *window, void *callback);
void *glfwSetCursorPosCallback(void *window, void *callback);
void *glfwSetCursorEnterCallback(void *window, void *callback);
void *glfwSetScrollCallback(void *window, void *callback);

void onScroll(void *, double, double);
void onKey(void *, int, int, int, int);
void onButton(void *, int, int, int);
void onCursor(void *, double, double);
void onCursorEnter(void *, int);
*/
import "C"

import (
	"errors"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"
	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/keymap"
)

// From glfw3.h.
const (
	glfwPress       = 1
	glfwRepeat      = 2
	glfwPlatformX11 = 0x00060004
)

// There is one window, and C callbacks carry no Go state.
var desk struct {
	send   func(input.Event)
	keys   map[evdev.EvCode]input.Switch
	typist keymap.Typist
}

func beforeOpen(o *Options) error {
	if C.glfwInit() == 0 { // raylib would carry on, and crash
		return errors.New("there is no display to open a window on; --headless needs none")
	}
	flags := uint32(rl.FlagVsyncHint | rl.FlagWindowAlwaysRun)
	if o.Input != nil {
		flags |= rl.FlagWindowResizable
	}
	rl.SetConfigFlags(flags)
	return nil
}

func afterOpen(o Options) {
	if o.Fullscreen {
		rl.ToggleBorderlessWindowed()
	}
	if o.Input == nil {
		return
	}
	rl.HideCursor()
	desk.send, desk.keys = o.Input, keymap.Default()
	window := rl.GetWindowHandle()
	C.glfwSetKeyCallback(window, C.onKey)
	C.glfwSetMouseButtonCallback(window, C.onButton)
	C.glfwSetCursorPosCallback(window, C.onCursor)
	C.glfwSetCursorEnterCallback(window, C.onCursorEnter)
	if o.Wheel {
		C.glfwSetScrollCallback(window, C.onScroll)
	}
}

//export onScroll
func onScroll(_ unsafe.Pointer, across, up C.double) { //nolint:revive // cgo needs every name
	desk.send(input.Event{Kind: input.Wheel, Value: float64(up)})
}

//export onKey
func onKey(window unsafe.Pointer, key, scancode, action, modifiers C.int) { //nolint:revive // cgo needs every name
	if action == glfwRepeat {
		return
	}
	if C.glfwGetPlatform() == glfwPlatformX11 {
		scancode -= 8 // X11's key codes are evdev's, offset
	}
	code, down := evdev.EvCode(scancode), action == glfwPress
	desk.send(input.Keystroke(uint16(code), down))
	if s, ok := desk.keys[code]; ok {
		desk.send(input.Edge(s, down))
	}
	if text := desk.typist.Key(code, down); text != "" {
		desk.send(input.Event{Kind: input.Type, Text: text})
	}
}

//export onButton
func onButton(_ unsafe.Pointer, button, action, modifiers C.int) { //nolint:revive // cgo needs every name
	if controls := []input.Control{input.Trigger, input.Reload, input.Button2}; int(button) < len(controls) {
		desk.send(input.Edge(controls[button].Of(1), action == glfwPress))
	}
}

//export onCursor
func onCursor(_ unsafe.Pointer, x, y C.double) {
	const centre = 0.5 // of the pixel
	desk.send(input.Event{
		Kind: input.Aim, Player: 1,
		X: (float64(x) + centre) / float64(rl.GetScreenWidth()), Y: (float64(y) + centre) / float64(rl.GetScreenHeight()),
	})
}

//export onCursorEnter
func onCursorEnter(_ unsafe.Pointer, entered C.int) {
	if entered == 0 {
		desk.send(input.Event{Kind: input.Aim, Player: 1, X: -1, Y: -1})
	}
}
