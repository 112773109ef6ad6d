package render

import (
	"image"
	"image/color"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/draw"
	"upright/runtime/view"
)

// A texture or mesh is freed once it has gone unused for so many pictures. Whole games may pass between two screenshots.
const (
	keepLive     = 120
	keepCaptured = 1
)

type textures map[draw.Image]*texture

type texture struct {
	rl.Texture2D
	version uint64
	// usedWidth is the fraction of the texture's width that is not padding.
	usedWidth             float64
	blank, opaque, sparse bool
	visible               []view.Rect
	unused                int
	scratch               []byte
}

func (all textures) refresh(list *draw.List, keepFor int) (changed bool) {
	for img, t := range all {
		if t.unused++; t.unused > keepFor {
			rl.UnloadTexture(t.Texture2D)
			delete(all, img)
		}
	}
	for _, layer := range list.Layers {
		layer.Images(func(img draw.Image) {
			if img == nil {
				return
			}
			t := all[img]
			if t == nil {
				t = &texture{unused: 1, blank: true}
				all[img] = t
			}
			if t.unused > 0 {
				t.unused = 0
				changed = t.refresh(img) || changed
			}
		})
	}
	return changed
}

func (t *texture) refresh(img draw.Image) (changed bool) {
	wasBlank := t.blank
	t.blank = true
	img.Read(func(p draw.Pixels) {
		t.blank = false
		if changed = wasBlank || p.Version != t.version; changed {
			t.update(p)
		}
	})
	return changed || t.blank != wasBlank
}

// shrink leaves out rows and columns until a picture has at most that many. A Pi's limit is half of draw.MaxSide.
func shrink(from *image.NRGBA, most int) *image.NRGBA {
	size := from.Rect.Size()
	width, height := min(size.X, most), min(size.Y, most)
	to := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		row := from.Pix[(2*y+1)*size.Y/(2*height)*from.Stride:]
		for x := range width {
			copy(to.Pix[to.PixOffset(x, y):][:4], row[(2*x+1)*size.X/(2*width)*4:])
		}
	}
	return to
}

func (t *texture) update(p draw.Pixels) {
	w, h := float64(p.Rect.Dx()), float64(p.Rect.Dy())
	if most := largestTexture(); max(p.Stride/4, p.Rect.Dy()) > most {
		p.NRGBA, p.Changed = shrink(p.NRGBA, most), nil
	}
	// GLES2 cannot upload rows with gaps between them, so padding goes too.
	size, padded := p.Rect.Size(), image.Pt(p.Stride/4, p.Rect.Dy())
	if int(t.Width) != padded.X || int(t.Height) != padded.Y {
		rl.UnloadTexture(t.Texture2D)
		t.Texture2D = rl.LoadTextureFromImage(&rl.Image{Width: int32(padded.X), Height: int32(padded.Y), Mipmaps: 1, Format: rl.UncompressedR8g8b8a8})
		rl.SetTextureWrap(t.Texture2D, rl.WrapClamp)
		if !p.Crisp {
			rl.SetTextureFilter(t.Texture2D, rl.FilterBilinear)
		}
		p.Changed = nil
	}
	if p.Changed == nil || p.Version != t.version+1 {
		t.upload(image.Rectangle{Max: padded}, p.Pix)
	} else {
		for _, r := range p.Changed {
			t.scratch = t.scratch[:0]
			for y := r.Min.Y; y < r.Max.Y; y++ {
				t.scratch = append(t.scratch, p.Pix[p.PixOffset(r.Min.X, y):][:4*r.Dx()]...)
			}
			t.upload(r, t.scratch)
		}
	}

	t.version, t.opaque, t.usedWidth = p.Version, p.Opaque, float64(size.X)/float64(padded.X)
	t.sparse, t.visible = p.Visible != nil, t.visible[:0]
	for _, r := range p.Visible {
		t.visible = append(t.visible, view.Rect{X: float64(r.Min.X) / w, Y: float64(r.Min.Y) / h, W: float64(r.Dx()) / w, H: float64(r.Dy()) / h})
	}
}

func (t *texture) upload(r image.Rectangle, pixels []byte) {
	area := rl.NewRectangle(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
	rl.UpdateTextureRec(t.Texture2D, area, unsafe.Slice((*color.RGBA)(unsafe.Pointer(&pixels[0])), len(pixels)/4))
}
