package monitor

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestTheScreenIsTheLitOneThatRaylibTakes(t *testing.T) {
	class := fstest.MapFS{}
	connector := func(name, id, status, enabled, modes string) {
		for attribute, text := range map[string]string{"connector_id": id, "status": status, "enabled": enabled, "modes": modes} {
			class[name+"/"+attribute] = &fstest.MapFile{Data: []byte(text + "\n")}
		}
	}
	connector("card0-VGA-1", "30", "disconnected", "enabled", "")
	connector("card2-HDMI-A-1", "95", "connected", "disabled", "")
	if m := lit(class); m.Card != "" {
		t.Errorf("chose %+v before any screen was lit", m)
	}
	connector("card2-DP-1", "103", "connected", "enabled", "1920x360")
	connector("card2-HDMI-A-1", "95", "connected", "enabled", "1920x1080\n1920x1080i\n1920x1080\n1280x720")
	if m := lit(class); m.Card != "card2" || !slices.Equal(m.Progressive(), []string{"1920x1080", "1280x720"}) {
		t.Errorf("chose %+v", m)
	}
}
