// Package render puts draw lists on a screen with raylib. All of it runs on
// the process's main thread.
package render

import (
	"errors"
	"image"
	"slices"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// Options says what screen to open.
type Options struct {
	Size       image.Point
	Fullscreen bool
	// Input, if set, hears a desktop window's keyboard and mouse during Poll and Present.
	Input func(input.Event)
	// Wheel adds the mouse's wheel to what Input hears.
	Wheel bool
}

// Window is the open screen.
type Window struct {
	textures textures
	scenes   *scenePainter
}

// Open opens a desktop window, or in a cabinet build takes over the display.
func Open(o Options) (*Window, error) {
	rl.SetTraceLogLevel(rl.LogError)
	if err := beforeOpen(&o); err != nil {
		return nil, err
	}
	rl.InitWindow(int32(o.Size.X), int32(o.Size.Y), "Upright")
	if !rl.IsWindowReady() {
		return nil, errors.New("the screen could not be opened")
	}
	rl.SetExitKey(0)
	rl.DisableBackfaceCulling()
	afterOpen(o)
	return &Window{textures: textures{}}, nil
}

// Close releases the screen.
func (w *Window) Close() { rl.CloseWindow() }

// Size is in pixels.
func (w *Window) Size() image.Point { return image.Pt(rl.GetScreenWidth(), rl.GetScreenHeight()) }

// Poll takes the window's events, and reports whether it is still open.
func (w *Window) Poll() bool {
	rl.PollInputEvents()
	return !rl.WindowShouldClose()
}

// Refresh uploads what has changed in the list's images, and reports whether anything had.
func (w *Window) Refresh(list *draw.List) bool { return w.textures.refresh(list, keepLive) }

// Present shows a list that has just been refreshed.
func (w *Window) Present(list *draw.List) {
	w.paint(list, keepLive)
	rl.EndDrawing()
}

// Capture draws a list and reads the picture back.
func (w *Window) Capture(list *draw.List) *image.NRGBA {
	w.textures.refresh(list, keepCaptured)
	w.paint(list, keepCaptured)
	shot := rl.LoadImageFromScreen()
	defer rl.UnloadImage(shot)
	rl.EndDrawing()
	width, height := int(shot.Width), int(shot.Height)
	pixels := unsafe.Slice((*byte)(shot.Data), 4*width*height)
	return &image.NRGBA{Pix: slices.Clone(pixels), Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
}

func (w *Window) paint(list *draw.List, keepFor int) {
	rl.BeginDrawing()
	rl.ClearBackground(rl.Black)
	if w.scenes != nil {
		w.scenes.age(keepFor)
	}
	for _, layer := range list.Layers {
		clip := layer.OnScreen()
		rl.BeginScissorMode(int32(clip.X), int32(clip.Y), int32(clip.W), int32(clip.H))
		w.paintQuads(layer.Place, layer.Quads[:layer.Scene.Under])
		if layer.Scene.Shown {
			w.paintScene(layer)
		}
		w.paintQuads(layer.Place, layer.Quads[layer.Scene.Under:])
		rl.EndScissorMode()
	}
}

func (w *Window) paintQuads(place view.Place, quads []draw.Quad) {
	for i := range quads {
		w.paintQuad(place, &quads[i])
	}
}

var whole = view.Rect{W: 1, H: 1}

func (w *Window) paintQuad(place view.Place, q *draw.Quad) {
	if q.Image == nil {
		emit(place, q, whole, rl.GetTextureIdDefault(), 1)
		return
	}
	t := w.textures[q.Image]
	switch {
	case t == nil || t.blank:
	case t.opaque:
		rl.DrawRenderBatchActive()
		rl.DisableColorBlend()
		emit(place, q, whole, t.ID, t.usedWidth)
		rl.DrawRenderBatchActive()
		rl.EnableColorBlend()
	case t.sparse && q.Source == whole:
		for _, part := range t.visible {
			emit(place, q, part, t.ID, t.usedWidth)
		}
	default:
		emit(place, q, whole, t.ID, t.usedWidth)
	}
}

// emit sends a part of a quad, given in fractions of it, to raylib's batch.
func emit(place view.Place, q *draw.Quad, part view.Rect, texture uint32, usedWidth float64) {
	rl.SetTexture(texture)
	rl.Begin(rl.Quads)
	left, top, right, bottom := part.X, part.Y, part.X+part.W, part.Y+part.H
	for corner, at := range [4]draw.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}} {
		p := between(between(q.Corners[0], q.Corners[1], at.X), between(q.Corners[3], q.Corners[2], at.X), at.Y)
		x, y := place.ToScreen(p.X, p.Y)
		c := q.Colors[corner]
		rl.Color4ub(c.R, c.G, c.B, c.A)
		rl.TexCoord2f(float32((q.Source.X+at.X*q.Source.W)*usedWidth), float32(q.Source.Y+at.Y*q.Source.H))
		rl.Vertex2f(float32(x), float32(y))
	}
	rl.End()
}

func between(a, b draw.Point, fraction float64) draw.Point {
	return draw.Point{X: a.X + (b.X-a.X)*fraction, Y: a.Y + (b.Y-a.Y)*fraction}
}
