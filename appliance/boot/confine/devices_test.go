package confine

import (
	"testing"
	"testing/fstest"
)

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

func TestTheCardIsTheOneWithALitScreen(t *testing.T) {
	class := fstest.MapFS{}
	connector := func(name, status, enabled string) {
		class[name+"/status"] = &fstest.MapFile{Data: []byte(status + "\n")}
		class[name+"/enabled"] = &fstest.MapFile{Data: []byte(enabled + "\n")}
	}
	connector("card0-VGA-1", "disconnected", "enabled")
	connector("card2-HDMI-A-1", "connected", "disabled")
	if card := litCard(class); card != "" {
		t.Errorf("chose %s before any screen was lit", card)
	}
	connector("card2-HDMI-A-1", "connected", "enabled")
	if card := litCard(class); card != "card2" {
		t.Errorf("chose %q", card)
	}
}
