package prepare

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"time"

	"upright/runtime/disc"
)

// Pictures decodes a run of a prepared file's pictures at some size, and lends each to visit until that returns false.
func Pictures(ctx context.Context, file disc.File, first, count int, size image.Point, visit func(*image.NRGBA) bool) error {
	index, err := disc.ReadIndex(file.Index)
	if err != nil || first < 0 || first >= len(index) {
		return errors.Join(err, fmt.Errorf("%s has no picture %d", file.Origin, first))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pixels, sink := io.Pipe()
	defer pixels.Close()
	go func() {
		at := fmt.Sprintf("%.4f", (index[first] - time.Millisecond).Seconds()) // containers round times
		sink.CloseWithError(input{path: file.Video}.run(ctx, sink, "ffmpeg", []string{"-nostdin", "-seek_timestamp", "1", "-ss", at},
			"-an", "-frames:v", strconv.Itoa(count), "-fps_mode", "passthrough", "-s", fmt.Sprintf("%dx%d", size.X, size.Y), "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"))
	}()
	for picture := image.NewNRGBA(image.Rectangle{Max: size}); ; {
		if _, err := io.ReadFull(pixels, picture.Pix); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil || !visit(picture) {
			return err
		}
	}
}
