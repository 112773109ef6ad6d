package recognize_test

import (
	"fmt"
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/guns"
	"upright/input/node"
	"upright/input/recognize"
)

func TestOnlyArcadeDevicesAreTakenFromADesktop(t *testing.T) {
	catalog, err := guns.Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	type codes = []evdev.EvCode
	xy := map[evdev.EvCode]evdev.AbsInfo{evdev.ABS_X: {}, evdev.ABS_Y: {}}
	touchpad := node.Info{Keys: codes{evdev.BTN_LEFT, evdev.BTN_TOUCH, evdev.BTN_TOOL_FINGER}, Absolute: xy}
	pad := node.Info{Keys: codes{evdev.BTN_SOUTH}, Absolute: xy}
	motion := node.Info{Absolute: xy, Properties: []evdev.EvProp{evdev.INPUT_PROP_ACCELEROMETER}}
	for name, c := range map[string]struct {
		nodes []node.Info
		want  string
	}{
		"laptop touchpad":         {[]node.Info{touchpad}, "other false;"},
		"PlayStation pad":         {[]node.Info{pad, touchpad, motion}, "pad true;other false;"},
		"touchscreen":             {[]node.Info{{Keys: codes{evdev.BTN_TOUCH}, Absolute: xy, Properties: []evdev.EvProp{evdev.INPUT_PROP_DIRECT}}}, "gun false;"},
		"power button":            {[]node.Info{{Keys: codes{evdev.KEY_POWER}}}, "buttons false;"},
		"keyboard with a mouse":   {[]node.Info{{Keys: codes{evdev.KEY_5, evdev.BTN_LEFT}, Relative: codes{evdev.REL_X}}}, "keyboard false;"},
		"keyboard with pad codes": {[]node.Info{{Keys: codes{evdev.KEY_5, evdev.KEY_A, evdev.BTN_TRIGGER_HAPPY1}}}, "keyboard false;"},
		"mouse with many buttons": {[]node.Info{{Keys: codes{evdev.BTN_LEFT, evdev.BTN_TRIGGER}, Relative: codes{evdev.REL_X}}}, "mouse false;"},
		"pad with a Home key":     {[]node.Info{{Keys: codes{evdev.KEY_ESC, evdev.BTN_SOUTH}, Absolute: xy}}, "pad true;"},
	} {
		got := ""
		for _, d := range recognize.Group(c.nodes, catalog) {
			got += fmt.Sprintf("%s %v;", d.Kind, d.Arcade)
		}
		if got != c.want {
			t.Errorf("a %s is %s, want %s", name, got, c.want)
		}
	}
}
