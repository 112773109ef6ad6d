package confine

import "testing"

func TestTheKioskGetsScreensAndTheLoopbackCardAlone(t *testing.T) {
	for node, want := range map[string]bool{
		"dri/card1": true, "dri/renderD128": true, "snd/controlC7": true, "snd/pcmC7D0p": true, "snd/timer": true,
		"snd/pcmC0D0p": false, "snd/pcmC7D1c": false, "snd/midiC1D0": false, "input/event0": false, "hidraw0": false, "uinput": false,
		"ttyUSB0": false, "ttyACM0": false, "video0": false, "sda4": false, "": false,
	} {
		if forKiosk(node) != want {
			t.Errorf("%q: want %v", node, want)
		}
	}
}
