package prepare

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
)

// LightCodec costs about as much to decode as MPEG-2, whose encoder would move pictures to standard rates.
const LightCodec = "mpeg4"

// Lighten re-encodes a prepared video at a size that is cheap to decode. Every
// picture keeps its time, so the first one's index, and so its frame numbers, still hold.
func Lighten(ctx context.Context, video string, size image.Point, path string, progress func(pictures int)) error {
	reports, reporter := io.Pipe()
	go func() {
		reporter.CloseWithError(input{path: video}.run(ctx, reporter, "ffmpeg", []string{"-nostdin", "-y", "-progress", "pipe:1", "-copyts"},
			"-map", "0:v:0", "-map", "0:a?", "-c:a", "copy", "-avoid_negative_ts", "disabled",
			"-vf", fmt.Sprintf("scale=%d:%d:out_color_matrix=%s", size.X, size.Y, usualMatrix(size)), "-pix_fmt", "yuv420p",
			"-colorspace", usualMatrix(size), "-fps_mode", "passthrough", "-enc_time_base:v", "1/1000",
			"-c:v", LightCodec, "-q:v", "3", "-g", "12", "-bf", "0", "-f", "matroska", "file:"+path))
	}()
	lines := bufio.NewScanner(reports)
	for lines.Scan() {
		var pictures int
		if _, err := fmt.Sscanf(lines.Text(), "frame=%d", &pictures); err == nil {
			progress(pictures)
		}
	}
	return errors.Join(lines.Err(), reports.Close())
}

func usualMatrix(size image.Point) string {
	if size.Y > 576 {
		return "bt709"
	}
	return "smpte170m"
}
