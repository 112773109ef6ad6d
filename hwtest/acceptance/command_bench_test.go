package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/barcode"
)

func (w *stopwatch) command(step string, c *cabinet, args ...string) {
	w.time(step, func() { c.output(args...) })
}

// BenchmarkCommandLine times whole commands, from their start to their exit.
func BenchmarkCommandLine(b *testing.B) {
	report(b, "start", func(w *stopwatch) {
		c := newCabinet(w)
		w.command("first_list", c, "games", "list")
		w.command("help", c, "--help")
		w.command("words", c, "games", "words", "--json")
		w.command("new", c, "games", "new", "catch")
		w.time("doctor", func() { _ = c.command("doctor").Run() }) // it fails where something is missing
	})
	atTwoSizes(b, "installed", 100, func(w *stopwatch, games int) {
		c := usedCabinet(w)
		c.stock(games)
		w.command("list", c, "games", "list", "--json")
		w.command("install", c, "games", "install", c.title("another", "discPlay()"))
		w.command("remove", c, "games", "remove", "another")
	})
	atTwoSizes(b, "titles", 3, timeASetOfTitles)
	atTwoSizes(b, "videos", 10, timeATitleOfManyVideos)
	atTwoSizes(b, "clips", 2, timeFootage)
	atTwoSizes(b, "days", 365, timeTheBooks)
	for _, game := range workloads {
		atTwoSizes(b, game.things, game.usual, func(w *stopwatch, count int) {
			c := usedCabinet(w)
			dir := game.write(c, count)
			w.command("check", c, "games", "check", dir)
			if _, err := os.Stat(filepath.Join(dir, "game.yaml")); err == nil {
				must(w, storage.WriteFile(filepath.Join(dir, "routes", "idle.route"), []byte("upright route 1\nseed 0\n600 press p1.right\n601 end\n")))
				c.output("games", "test", dir, "--update")
				w.command("test", c, "games", "test", dir)
				w.command("pack", c, "games", "pack", dir)
				dir += ".upright"
			}
			w.command("install", c, "games", "install", dir)
		})
	}
}

func timeASetOfTitles(w *stopwatch, titles int) {
	c, stick := usedCabinet(w), w.TempDir()
	for i := range titles {
		id := fmt.Sprint("title", i)
		must(w, os.Rename(c.title(id, "discPlay() -- "+id), filepath.Join(stick, id)))
	}
	w.command("install", c, "games", "install", stick)
	w.command("again", c, "games", "install", stick)
	w.command("sweep", c, "games", "sweep", "--ticks", "3600")
}

func timeATitleOfManyVideos(w *stopwatch, videos int) {
	c := usedCabinet(w)
	dir := c.title("parts", "discPlay()")
	must(w, storage.WriteFile(filepath.Join(dir, "parts.txt"), []byte(".\n"+repeated(videos, "%[1]d000 %[1]d.m2v\n"))))
	for i := range videos {
		must(w, os.Link(filepath.Join(dir, "disc.m2v"), filepath.Join(dir, fmt.Sprint(i, ".m2v"))))
	}
	w.command("check", c, "games", "check", dir)
	w.command("install", c, "games", "install", dir)
	w.command("play", c, "play", dir, "--headless")
	w.command("play_again", c, "play", dir, "--headless")
}

func timeFootage(w *stopwatch, clips int) {
	c, dir := usedCabinet(w), w.TempDir()
	clip := keptVideo(w, barcode.Video{Width: 640, Height: 360, Pictures: 150, Rate: "30", Noisy: true, Encoding: strings.Fields("-c:v libx264 -preset veryfast -f mp4")})
	for i := range clips {
		must(w, os.Symlink(clip, filepath.Join(dir, fmt.Sprint("take", i, ".mp4"))))
	}
	w.command("new", c, "games", "new", "film", "--video", dir)
	must(w, os.Symlink(clip, filepath.Join(dir, "late.mp4")))
	w.command("add", c, "games", "new", "film", "--video", filepath.Join(dir, "late.mp4"))
}

func timeTheBooks(w *stopwatch, days int) {
	c, file := usedCabinet(w), filepath.Join(w.TempDir(), "a.upright-backup")
	c.tradeFor(days)
	w.command("audit", c, "audit", "--json")
	w.command("csv", c, "audit", "--csv")
	w.command("backup", c, "backup", file)
	w.command("restore", usedCabinet(w), "restore", file)
}
