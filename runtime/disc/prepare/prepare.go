// Package prepare turns video as users have it into files that seek exactly.
// It runs ffmpeg and ffprobe, and re-encodes only in Lighten.
package prepare

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
	"upright/runtime/disc"
)

// Result is a video that is ready to play.
type Result struct {
	disc.Format
	// Codec is as ffmpeg names it.
	Codec string
	// Video is the source itself if that already seeks exactly.
	Video string
	Index string
}

// IsContainer reports whether a file's name says that it keeps its pictures' times.
func IsContainer(name string) bool {
	return slices.Contains([]string{".mkv", ".webm", ".mp4", ".m4v", ".mov"}, strings.ToLower(filepath.Ext(name)))
}

// Video prepares source, writing base+".frames" and, if it must remux, base+".mkv".
func Video(ctx context.Context, source, base string) (Result, error) {
	// Raw streams have no times to seek by, and MPEG-2 in MP4 lands frames late.
	if !IsContainer(source) {
		return remux(ctx, input{path: source}, base)
	}
	found, err := probe(ctx, input{path: source})
	if err != nil {
		return Result{}, err
	}
	if found.codec == "mpeg2video" && !strings.EqualFold(filepath.Ext(source), ".mkv") {
		return remux(ctx, input{path: source}, base)
	}
	return found.store(source, base)
}

// Stream prepares a raw stream as it is read, once and in order, so that an install needs no second pass.
func Stream(ctx context.Context, source io.Reader, base string) (Result, error) {
	return remux(ctx, input{stream: source}, base)
}

// remux indexes its output as that grows, while it is still in memory.
func remux(ctx context.Context, source input, base string) (Result, error) {
	output, err := os.Create(base + ".mkv")
	if err != nil {
		return Result{}, err
	}
	defer output.Close()
	written := make(chan struct{})
	var remuxErr error
	go func() {
		defer close(written)
		remuxErr = source.run(ctx, nil, "ffmpeg", []string{"-nostdin", "-y", "-fflags", "+genpts"},
			"-map", "0:v:0", "-map", "0:a?", "-c", "copy", "-f", "matroska", "file:"+output.Name())
	}()
	found, err := probe(ctx, input{stream: follower{output, written}})
	if <-written; remuxErr != nil || err != nil {
		return Result{}, cmp.Or(remuxErr, err)
	}
	return found.store(output.Name(), base)
}

func (p probed) store(video, base string) (Result, error) {
	result := Result{Format: p.format, Codec: p.codec, Video: video, Index: base + ".frames"}
	return result, storage.WriteFile(result.Index, p.index.Marshal())
}

// Glance reads only the start of a file, so its count of pictures means nothing.
func Glance(ctx context.Context, source string) (Result, error) {
	found, err := probe(ctx, input{path: source}, "-read_intervals", "%+#8")
	return Result{Format: found.format, Codec: found.codec, Video: source}, err
}

// Still writes one picture of a prepared file as a JPEG of the given height.
func Still(ctx context.Context, file disc.File, picture, height int, path string) error {
	at := fmt.Sprintf("%.3f", float64(picture)/file.Rate)
	return input{path: file.Video}.run(ctx, nil, "ffmpeg", []string{"-nostdin", "-y", "-ss", at},
		"-frames:v", "1", "-s", fmt.Sprintf("%dx%d", int(float64(height)*file.Aspect), height),
		"-q:v", "3", "-update", "1", "-f", "image2", "file:"+path)
}
