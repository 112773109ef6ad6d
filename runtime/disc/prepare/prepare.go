// Package prepare turns video as users have it into files that seek exactly.
// It runs ffmpeg and ffprobe, and never re-encodes.
package prepare

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/appliance/storage"
	"upright/runtime/disc"
	"upright/runtime/draw"
)

// Result is a video that is ready to play.
type Result struct {
	disc.Format
	// Video is the source itself if that already seeks exactly.
	Video string
	Index string
}

// Video prepares source, writing base+".frames" and, if it must remux, base+".mkv".
func Video(ctx context.Context, source, base string) (Result, error) {
	result := Result{Video: source, Index: base + ".frames"}
	var found probed
	var err error
	extension := strings.ToLower(filepath.Ext(source))
	container := slices.Contains([]string{".mkv", ".webm", ".mp4", ".m4v", ".mov"}, extension)
	if container {
		if found, err = probe(ctx, source); err != nil {
			return result, err
		}
	}
	// Raw streams have no times to seek by, and MPEG-2 in MP4 lands frames late.
	if !container || found.codec == "mpeg2video" && extension != ".mkv" {
		result.Video = base + ".mkv"
		_, err = run(ctx, "ffmpeg", []string{"-nostdin", "-y", "-fflags", "+genpts"}, source,
			"-map", "0:v:0", "-map", "0:a?", "-c", "copy", "-f", "matroska", "file:"+result.Video)
		if err != nil {
			return result, err
		}
		if found, err = probe(ctx, result.Video); err != nil {
			return result, err
		}
	}
	result.Format = found.format
	return result, storage.WriteFile(result.Index, found.index.Marshal())
}

// Still writes one picture of a prepared file as a JPEG of the given height.
func Still(ctx context.Context, file disc.File, picture, height int, path string) error {
	at := fmt.Sprintf("%.3f", float64(picture)/file.Rate)
	_, err := run(ctx, "ffmpeg", []string{"-nostdin", "-y", "-ss", at}, file.Video,
		"-frames:v", "1", "-s", fmt.Sprintf("%dx%d", int(float64(height)*file.Aspect), height),
		"-q:v", "3", "-update", "1", "-f", "image2", "file:"+path)
	return err
}

// run gives the program's output. Only real video formats are allowed, since
// a playlist could name any file or address.
func run(ctx context.Context, program string, before []string, input string, after ...string) ([]byte, error) {
	args := slices.Concat([]string{"-v", "error"}, before, []string{
		"-protocol_whitelist", "file",
		"-format_whitelist", "mpegvideo,mpeg,mpegts,h264,hevc,avi,matroska,mov",
		"-i", "file:" + input,
	}, after)
	cmd := exec.CommandContext(ctx, program, args...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s is needed to prepare video; install the ffmpeg package", program)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		lines := strings.Split(strings.TrimSpace(complaints.String()), "\n")
		last := strings.TrimPrefix(lines[len(lines)-1], "file:"+input+": ")
		return nil, fmt.Errorf("cannot be read as video (%s: %s)", program, last)
	}
	return out, nil
}

type probed struct {
	codec  string
	format disc.Format
	index  disc.Index
}

func probe(ctx context.Context, path string) (probed, error) {
	out, err := run(ctx, "ffprobe", []string{
		"-select_streams", "v:0", "-of", "json=compact=1", "-show_entries",
		"stream=codec_name,width,height,sample_aspect_ratio,avg_frame_rate,r_frame_rate:packet=pts_time,flags",
	}, path)
	if err != nil {
		return probed{}, err
	}
	var report struct {
		Streams []struct {
			Codec       string `json:"codec_name"`
			Width       int
			Height      int
			PixelShape  string `json:"sample_aspect_ratio"`
			AverageRate string `json:"avg_frame_rate"`
			BaseRate    string `json:"r_frame_rate"`
		}
		Packets []struct {
			Time  *float64 `json:"pts_time,string"`
			Flags string
		}
	}
	if err := json.Unmarshal(out, &report); err != nil {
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
	stream := report.Streams[0]
	return probed{stream.Codec, disc.Format{
		Width: stream.Width, Height: stream.Height, Pictures: len(index),
		Aspect: ratio(stream.PixelShape, ":", 1) * float64(stream.Width) / float64(stream.Height),
		Rate:   ratio(stream.AverageRate, "/", ratio(stream.BaseRate, "/", 30)),
	}, index}, draw.CheckSize(image.Pt(stream.Width, stream.Height))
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
