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
	t.Log(layer.Calls(), "draw calls,", len(layer.Scene.Parts), "of them meshes")
	need(t, len(layer.Scene.Parts) > 60 && layer.Calls() <= 150, "all are drawn, in 150 calls at most", len(layer.Scene.Parts), layer.Calls())
	need(t, testing.AllocsPerRun(100, func() { g.Run(1) }) == 0, "a tick allocates nothing")
}
