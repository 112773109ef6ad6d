package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	// quality is x264's rate factor, set so that the video fits maxVideoBytes.
	quality       = "36.1"
	maxVideoBytes = 4_850_000
)

// encode draws every frame into ffmpeg, and replaces the video only with a whole one that fits.
func (d disc) encode(s *studio, path string) error {
	work, err := os.MkdirTemp("", "neon-run")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	music, video := filepath.Join(work, "music.wav"), filepath.Join(work, "video.mkv")
	if err := os.WriteFile(music, d.soundtrack().wav(), 0o644); err != nil {
		return err
	}
	ffmpeg := exec.Command("ffmpeg", d.ffmpegArguments(music, video)...)
	ffmpeg.Stderr = os.Stderr
	pipe, err := ffmpeg.StdinPipe()
	if err != nil {
		return err
	}
	if err := ffmpeg.Start(); err != nil {
		return err
	}
	if err := errors.Join(d.stream(s, pipe), pipe.Close(), ffmpeg.Wait()); err != nil {
		return fmt.Errorf("ffmpeg: %w", err)
	}
	encoded, err := os.ReadFile(video)
	if err != nil {
		return err
	}
	if len(encoded) > maxVideoBytes {
		return fmt.Errorf("the video is %d bytes, over the limit of %d", len(encoded), maxVideoBytes)
	}
	return os.WriteFile(path, encoded, 0o644)
}

func (d disc) stream(s *studio, w io.Writer) error {
	for frame := range d.frames() {
		d.draw(s, frame)
		if _, err := w.Write(s.pixels.Pix); err != nil {
			return err
		}
	}
	return nil
}

// ffmpegArguments ask for a stream that seeks fast. One thread and the
// bitexact flags make the bytes repeat from run to run.
func (d disc) ffmpegArguments(music, video string) []string {
	var branches []string
	for _, c := range d {
		branches = append(branches, fmt.Sprintf("eq(n,%d)", c.first))
	}
	return []string{
		"-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-r", strconv.Itoa(frameRate),
		"-s", fmt.Sprintf("%dx%d", videoWidth, videoHeight), "-i", "-", "-i", music,
		"-c:v", "libx264", "-preset", "slow", "-tune", "fastdecode", "-crf", quality, "-threads", "1",
		"-x264-params", "psy=0:aq-strength=0.8", // flat art needs clean edges, not grain
		"-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-color_range", "tv",
		"-bf", "0", "-g", strconv.Itoa(frameRate), "-sc_threshold", "0",
		"-forced-idr", "1", "-force_key_frames", "expr:" + strings.Join(branches, "+"),
		"-c:a", "libopus", "-b:a", "28k",
		"-avoid_negative_ts", "disabled", // or Opus's lead-in would delay every picture by 7 ms
		"-fflags", "+bitexact", "-flags", "+bitexact", video,
	}
}
