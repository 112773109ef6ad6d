package footage

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"
)

// Video is what decides the cost of decoding.
type Video struct {
	// Codec is as ffmpeg names it.
	Codec         string
	Width, Height int
	Rate          float64
}

// Load is a cost of decoding, in millions of MPEG-2 pixels a second.
type Load float64

// costs are rough multiples of MPEG-2's, in software.
var costs = map[string]float64{"mpeg1video": 1, "mpeg2video": 1, "mpeg4": 1, "h264": 3, "vp8": 3}

const newerCodecCost = 5

// Load gives the video's cost.
func (v Video) Load() Load {
	return Load(float64(v.Width) * float64(v.Height) * v.Rate * cmp.Or(costs[v.Codec], newerCodecCost) / 1e6)
}

// Exceeds reports whether the video is past a limit. A limit of 0 is none.
func (v Video) Exceeds(limit Load) bool { return limit > 0 && v.Load() > limit }

// SizeWithin gives the largest size, no larger than its own, at which a codec keeps it within a limit.
func (v Video) SizeWithin(limit Load, codec string) image.Point {
	v.Codec = codec
	scale := min(1, math.Sqrt(float64(limit/v.Load())))
	even := func(side int) int { return max(16, int(float64(side)*scale)&^1) }
	return image.Pt(even(v.Width), even(v.Height))
}

func (v Video) String() string {
	return fmt.Sprintf("%dx%d %s at %.4g a second", v.Width, v.Height, strings.ToUpper(strings.TrimSuffix(v.Codec, "video")), v.Rate)
}
