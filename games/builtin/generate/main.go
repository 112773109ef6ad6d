// Generate makes the video, music, sprites, sounds and hit circles of Neon Run,
// the built-in disc game. Run it from the root of the checkout, with ffmpeg installed:
//
//	go run ./games/builtin/generate
//
// The game's scripts are written by hand; only tracks.singe comes from here.
package main

import (
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"upright/runtime/fonts"
)

func main() {
	out := flag.String("out", "games/builtin/media/neon-run", "the folder to write to")
	still := flag.Int("frame", -1, "write only this disc frame, as a PNG")
	video := flag.Bool("video", true, "encode the video, which is the slow part")
	flag.Parse()
	if err := generate(*out, *still, *video); err != nil {
		slog.Error("cannot generate the game", "error", err)
		os.Exit(1)
	}
}

func generate(out string, still int, video bool) error {
	s, err := newStudio(videoWidth, videoHeight, videoHorizon)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	d := newDisc()
	if still >= d.frames() {
		return fmt.Errorf("the last frame is %d", d.frames()-1)
	}
	if still >= 0 {
		d.draw(s, still)
		return s.pen.SavePNG(filepath.Join(out, fmt.Sprintf("frame%04d.png", still)))
	}
	if err := writeAssets(d, out); err != nil || !video {
		return err
	}
	return d.encode(s, filepath.Join(out, "neon-run.mkv"))
}

// writeAssets writes everything but the video.
func writeAssets(d disc, out string) error {
	licence, err := os.ReadFile("runtime/fonts/Play.LICENSE")
	if err != nil {
		return fmt.Errorf("run this from the root of the checkout: %w", err)
	}
	files := map[string][]byte{
		"neon-run.txt":  []byte(".\n0 neon-run.mkv\n"),
		"tracks.singe":  d.tracks(),
		"Play-Bold.ttf": fonts.Bold,
		"Play.LICENSE":  licence,
	}
	for name, effect := range effects() {
		files[name] = effect.wav()
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(out, name), data, 0o644); err != nil {
			return err
		}
	}
	pictures := sprites()
	if pictures["cover.png"], err = cover(); err != nil {
		return err
	}
	for name, picture := range pictures {
		if err := picture.pen.SavePNG(filepath.Join(out, name)); err != nil {
			return err
		}
	}
	return nil
}
