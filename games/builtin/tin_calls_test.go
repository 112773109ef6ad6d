//go:build cgo

package builtin

import (
	"testing"

	"upright/games/described"
	"upright/runtime/draw"
)

// Real lettering needs C, which the arm64 replays are built without.
func TestThirtyAnimatedEnemiesTakeFewDrawCallsAndNoMemory(t *testing.T) {
	g := mob(t)
	g.Options.Letters = described.NewLetters()
	g.Run(300)
	var list draw.List
	layer := listOf(g, &list)
	g.Expect("count(runner) == 30")
	t.Log(drawCalls(layer), "draw calls,", len(layer.Scene.Parts), "of them meshes")
	need(t, len(layer.Scene.Parts) > 60 && drawCalls(layer) <= 150, "all are drawn, in 150 calls at most", len(layer.Scene.Parts), drawCalls(layer))
	need(t, testing.AllocsPerRun(100, func() { g.Run(1) }) == 0, "a tick allocates nothing")
}

// drawCalls counts those that a layer takes: one for each part, and one
// for each run of sprites or of quads that share an image.
func drawCalls(l *draw.Layer) int {
	calls := len(l.Scene.Parts)
	for i := range l.Scene.Sprites {
		if i == 0 || !l.Scene.Sprites[i].Joins(&l.Scene.Sprites[i-1]) {
			calls++
		}
	}
	for i := range l.Quads {
		if i == 0 || i == l.Scene.Under || l.Quads[i].Image != l.Quads[i-1].Image {
			calls++
		}
	}
	return calls
}
