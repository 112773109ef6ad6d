package menu

import (
	"cmp"
	"image"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	scale "golang.org/x/image/draw"

	"upright/appliance/bus"
	"upright/games/manifest"
	"upright/runtime/draw"
)

const (
	// artHeight is enough for the selected box on a 1080p screen.
	artHeight = 400
	// keptBoxes bounds memory however long the list is.
	keptBoxes = 48
)

// boxes loads what the menu shows of each game, in the background and only when it comes into view.
type boxes struct {
	// wait makes drawing wait for art, so that a lock-step screenshot is whole.
	wait   bool
	loaded map[string]*box
	order  []string
}

type box struct {
	manifest func() *manifest.Game
	load     func()
	art      atomic.Pointer[art]
}

type art struct {
	image  draw.Image
	aspect float64
	// isCover tells real box art from a still, which needs a box drawn around it.
	isCover bool
}

func (b *boxes) clear() { b.loaded, b.order = map[string]*box{}, nil }

func (b *boxes) get(game bus.Game) *box {
	if known := b.loaded[game.ID]; known != nil {
		return known
	}
	if len(b.order) == keptBoxes {
		delete(b.loaded, b.order[0])
		b.order = b.order[1:]
	}
	fresh := &box{manifest: sync.OnceValue(func() *manifest.Game {
		m, err := manifest.Read(game.Manifest)
		if err != nil {
			slog.Warn("unreadable game", "game", game.ID, "error", err)
		}
		return m
	})}
	fresh.load = sync.OnceFunc(func() { fresh.art.Store(loadArt(fresh.manifest())) })
	b.loaded[game.ID], b.order = fresh, append(b.order, game.ID)
	if !b.wait {
		go fresh.load()
	}
	return fresh
}

// art is nil while it loads, and if the game has none.
func (b *boxes) art(game bus.Game) *art {
	found := b.get(game)
	if b.wait {
		found.load()
	}
	return found.art.Load()
}

func loadArt(game *manifest.Game) *art {
	if game == nil {
		return nil
	}
	file, err := os.ReadFile(cmp.Or(game.Cover, game.Still))
	var pixels *image.NRGBA
	if err == nil {
		pixels, err = draw.Decode(file)
	}
	if err != nil || pixels.Rect.Empty() {
		slog.Warn("no box art", "game", game.ID, "error", err)
		return nil
	}
	size := pixels.Rect.Size()
	if size.Y > artHeight {
		smaller := image.NewRGBA(image.Rect(0, 0, max(1, size.X*artHeight/size.Y), artHeight))
		scale.BiLinear.Scale(smaller, smaller.Rect, pixels, pixels.Rect, scale.Src, nil)
		pixels = (*image.NRGBA)(smaller)
	}
	return &art{draw.Bitmap{NRGBA: pixels}, float64(size.X) / float64(size.Y), game.Cover != ""}
}
