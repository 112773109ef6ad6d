package board

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"upright/appliance/boot/layout"
)

func TestEveryProfileIsSound(t *testing.T) {
	for _, name := range Names() {
		usual, _ := Load(name, DefaultKernel)
		for _, kernel := range append(slices.Collect(maps.Keys(usual.Kernels)), DefaultKernel) {
			p, err := Load(name, kernel)
			if err != nil || p.Version != 1 || p.Boot.Loader == "" || p.Boot.TestConsole == "" {
				t.Fatalf("%s, %s: %+v, %v", name, kernel, p, err)
			}
			for _, pattern := range slices.Concat(p.Root.Drop, p.Root.Keep, p.Root.Alternatives, slices.Collect(maps.Values(p.Boot.Files))) {
				if _, err := path.Match(pattern, ""); err != nil || path.IsAbs(pattern) || path.Clean(pattern) != pattern {
					t.Errorf("%s: %q can match nothing", name, pattern)
				}
			}
			if !slices.Contains(p.Boot.Parameters, "snd_aloop.index="+layout.MixerCard) {
				t.Errorf("%s: the loopback card is not the one that the kiosk is given", name)
			}
		}
	}
}

func TestAnUnknownBoardOrKernelListsTheKnown(t *testing.T) {
	for _, c := range [][3]string{{"amiga", "debian", "pc, pi4, pi5"}, {"Pi4", "hurd", "debian, raspberrypi"}, {"pc", "raspberrypi", "it has: debian"}} {
		if _, err := Load(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}
