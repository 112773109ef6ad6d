package mpvplayer

import (
	"io/fs"
	"slices"
	"strings"
)

// exactCodecs are those whose standards fix every pixel, so that any decoder gives the same picture. MPEG-2's does not.
const exactCodecs = "h264,hevc,vp9,av1"

// decoderOptions offers mpv the hardware that the kernel's /sys/class shows, since
// looking for what is not there is slow. mpv decodes in software whatever that refuses.
//
// A stateless decoder is handed each frame by FFmpeg, which goes on keeping the
// order and the times. The Pi 4's H.264 decoder keeps its own.
func decoderOptions(decoding string, class fs.FS) [][2]string {
	says := func(pattern string, values ...string) bool {
		files, _ := fs.Glob(class, pattern) // The patterns are sound.
		return slices.ContainsFunc(files, func(file string) bool {
			text, _ := fs.ReadFile(class, file)
			return slices.Contains(values, strings.TrimSpace(string(text)))
		})
	}
	const intel, amd = "0x8086", "0x1002"
	var methods []string
	if exact := decoding == "exact" || decoding == "any"; exact && says("drm/renderD*/device/vendor", intel, amd) {
		methods = append(methods, "vaapi-copy")
	} else if exact && says("video4linux/*/name", "rpi-hevc-dec") {
		methods = append(methods, "drm-copy")
	}
	if decoding == "any" && says("video4linux/*/name", "bcm2835-codec-decode") {
		methods = append(methods, "v4l2m2m-copy")
	}
	if len(methods) == 0 {
		return nil
	}
	return [][2]string{{"hwdec", strings.Join(methods, ",")}, {"hwdec-codecs", exactCodecs}}
}
