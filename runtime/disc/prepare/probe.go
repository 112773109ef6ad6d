package prepare

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/runtime/disc"
	"upright/runtime/draw"
)

// stream is one of a file's, as ffprobe reports it.
type stream struct {
	Kind          string `json:"codec_type"`
	Codec         string `json:"codec_name"`
	Width, Height int
	PixelShape    string `json:"sample_aspect_ratio"`
	AverageRate   string `json:"avg_frame_rate"`
	BaseRate      string `json:"r_frame_rate"`
	Transfer      string `json:"color_transfer"`
	Matrix        string `json:"color_space"`
	// Rotation is in degrees anticlockwise.
	Extras []struct{ Rotation float64 } `json:"side_data_list"`
}

// format is as the pictures are meant to be seen.
func (s stream) format() disc.Format {
	f := disc.Format{
		Width: s.Width, Height: s.Height,
		Aspect: ratio(s.PixelShape, ":", 1) * float64(s.Width) / float64(s.Height),
		Rate:   ratio(s.AverageRate, "/", ratio(s.BaseRate, "/", 30)),
	}
	for _, extra := range s.Extras {
		f.Turns = (f.Turns - int(math.Round(extra.Rotation/90))) & 3
	}
	if f.Turns%2 == 1 {
		f.Width, f.Height, f.Aspect = f.Height, f.Width, 1/f.Aspect
	}
	return f
}

type probed struct {
	codec  string
	format disc.Format
	index  disc.Index
}

func probe(ctx context.Context, video input, options ...string) (probed, error) {
	var out bytes.Buffer
	err := video.run(ctx, &out, "ffprobe", []string{
		"-select_streams", "v:0", "-of", "json=compact=1", "-show_entries",
		"stream=codec_name,width,height,sample_aspect_ratio,avg_frame_rate,r_frame_rate:stream_side_data=rotation:packet=pts_time,flags",
	}, options...)
	if err != nil {
		return probed{}, err
	}
	var report struct {
		Streams []stream
		Packets []struct {
			Time  *float64 `json:"pts_time,string"`
			Flags string
		}
	}
	if err := json.Unmarshal(out.Bytes(), &report); err != nil {
		return probed{}, fmt.Errorf("reading ffprobe's report: %w", err)
	}
	var index disc.Index
	for _, packet := range report.Packets {
		// D marks a picture that an MP4's edit list hides.
		if packet.Time != nil && !strings.Contains(packet.Flags, "D") {
			index = append(index, time.Duration(*packet.Time*float64(time.Second)).Round(time.Microsecond))
		}
	}
	slices.Sort(index)
	if len(report.Streams) == 0 || len(index) == 0 || report.Streams[0].Width == 0 {
		return probed{}, errors.New("holds no pictures")
	}
	format := report.Streams[0].format()
	format.Pictures = len(index)
	return probed{report.Streams[0].Codec, format, index}, draw.CheckSize(image.Pt(format.Width, format.Height))
}

// ratio reads "30000/1001". ffprobe writes zeros where it does not know.
func ratio(text, separator string, unknown float64) float64 {
	top, bottom, _ := strings.Cut(text, separator)
	numerator, _ := strconv.Atoi(top)
	denominator, _ := strconv.Atoi(bottom)
	if numerator <= 0 || denominator <= 0 {
		return unknown
	}
	return float64(numerator) / float64(denominator)
}
