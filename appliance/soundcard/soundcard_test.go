package soundcard

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOutputsAreNamedAndOpenedAsTheirDriversNeed(t *testing.T) {
	proc := fstest.MapFS{
		"pcm": {Data: []byte(`00-00: ALC892 Analog : ALC892 Analog : playback 1 : capture 1
00-01: ALC892 Digital : ALC892 Digital : playback 1
00-03: HDMI 0 : HDMI 0 : playback 1
00-07: HDMI 1 : HDMI 1 : playback 1
01-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1
02-00: USB Audio : USB Audio : capture 1
07-00: Loopback PCM : Loopback PCM : playback 1 : capture 1
`)},
	}
	for card, id := range map[int]string{0: "PCH", 1: "vc4hdmi0", 2: "Camera", 7: "Loopback"} {
		proc[fmt.Sprintf("card%d/id", card)] = &fstest.MapFile{Data: []byte(id + "\n")}
	}
	var got strings.Builder
	for _, o := range list(proc) {
		fmt.Fprintln(&got, o.Name, o.PCM, o.Usual)
	}
	const want = `PCH,0 plughw:PCH,0 true
PCH,1 plughw:PCH,1 false
PCH,3 plug:"hdmi:PCH,0" true
PCH,7 plug:"hdmi:PCH,1" false
vc4hdmi0,0 plug:"hdmi:vc4hdmi0,0" true
`
	if got.String() != want {
		t.Errorf("got\n%s", &got)
	}
}
