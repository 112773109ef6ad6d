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

// encode draws every frame into ffmpeg, and replaces the video only with a whole one that fits.
func (p production) encode(path string) error {
	work, err := os.MkdirTemp("", "upright-generate-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	music, video := filepath.Join(work, "music.wav"), filepath.Join(work, "video.mkv")
	if err := os.WriteFile(music, p.disc.soundtrack().wav(), 0o644); err != nil {
		return err
	}
	ffmpeg := exec.Command("ffmpeg", p.ffmpegArguments(music, video)...)
	ffmpeg.Stderr = os.Stderr
	pipe, err := ffmpeg.StdinPipe()
	if err != nil {
		return err
	}
	if err := ffmpeg.Start(); err != nil {
		return err
	}
	if err := errors.Join(p.stream(pipe), pipe.Close(), ffmpeg.Wait()); err != nil {
		return fmt.Errorf("ffmpeg: %w", err)
	}
	encoded, err := os.ReadFile(video)
	if err != nil {
		return err
	}
	if len(encoded) > p.mostBytes {
		return fmt.Errorf("the video is %d bytes, over the limit of %d", len(encoded), p.mostBytes)
	}
	return os.WriteFile(path, encoded, 0o644)
}

func (p production) stream(w io.Writer) error {
	for frame := range p.disc.frames() {
		p.disc.draw(frame)
		if _, err := w.Write(p.canvas.pixels.Pix); err != nil {
			return err
		}
	}
	return nil
}

// ffmpegArguments ask for a stream that seeks fast. One thread and the
// bitexact flags make the bytes repeat from run to run.
func (p production) ffmpegArguments(music, video string) []string {
	var branches []string
	for _, c := range p.disc {
		branches = append(branches, fmt.Sprintf("%.3f", float64(c.first)/frameRate))
	}
	return []string{
		"-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-r", strconv.Itoa(frameRate),
		"-s", fmt.Sprintf("%dx%d", videoWidth, videoHeight), "-i", "-", "-i", music,
		"-c:v", "libx264", "-preset", "medium", "-tune", "fastdecode", "-crf", p.quality, "-threads", "1",
		"-x264-params", "psy=0:aq-strength=0.8", // flat art needs clean edges, not grain
		"-pix_fmt", "yuv420p", "-colorspace", "smpte170m", "-color_range", "tv",
		"-bf", "0", "-g", strconv.Itoa(frameRate), "-sc_threshold", "0",
		"-forced-idr", "1", "-force_key_frames", strings.Join(branches, ","),
		"-c:a", "libopus", "-b:a", "28k",
		"-avoid_negative_ts", "disabled", // or Opus's lead-in would delay every picture by 7 ms
		"-fflags", "+bitexact", "-flags", "+bitexact", video,
	}
}
