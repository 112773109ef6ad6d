package mpvplayer

import (
	"testing"
	"testing/fstest"
)

func TestHardwareIsOfferedOnlyWhereItExistsAndIsWanted(t *testing.T) {
	intel := fstest.MapFS{"drm/renderD128/device/vendor": {Data: []byte("0x8086\n")}}
	qemu := fstest.MapFS{"drm/renderD128/device/vendor": {Data: []byte("0x1af4\n")}}
	pi4 := fstest.MapFS{"video4linux/video10/name": {Data: []byte("bcm2835-codec-decode\n")}, "video4linux/video19/name": {Data: []byte("rpi-hevc-dec\n")}}
	for i, c := range []struct {
		class          fstest.MapFS
		decoding, want string
	}{{intel, "exact", "vaapi-copy"}, {intel, "software", ""}, {intel, "", ""}, {qemu, "any", ""}, {pi4, "exact", "drm-copy"}, {pi4, "any", "drm-copy,v4l2m2m-copy"}} {
		got := ""
		if options := decoderOptions(c.decoding, c.class); options != nil {
			got = options[0][1]
		}
		if got != c.want {
			t.Errorf("case %d: got %q", i, got)
		}
	}
}
