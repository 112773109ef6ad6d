// Package typeface measures and rasterises text with FreeType, which the
// Singe games' layouts were made with. It needs no window.
package typeface

/*
#cgo pkg-config: freetype2
#include <ft2build.h>
#include FT_FREETYPE_H
#include <stdlib.h>

enum { SMOOTH = FT_LOAD_RENDER | FT_LOAD_NO_BITMAP, SOLID = SMOOTH | FT_LOAD_MONOCHROME };
*/
import "C"

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"unsafe"
)

// MaxSize is the most pixels that an em may have.
const MaxSize = 1024

// Face is a font at one size, for one goroutine at a time.
type Face struct {
	// Ascent is from the top of a line to its baseline, and Height to the next line.
	Ascent, Height int
	native
	glyphs map[glyphKey]*Glyph
}

type native struct {
	library C.FT_Library
	face    C.FT_Face
	file    unsafe.Pointer
}

func (n native) free() {
	C.FT_Done_FreeType(n.library)
	C.free(n.file)
}

type glyphKey struct {
	char  rune
	solid bool
}

// Glyph is one character's shape. It never changes, so any thread may read it.
type Glyph struct {
	// Mask has its origin at the pen, on the baseline.
	Mask    *image.Alpha
	Advance int
	index   C.FT_UInt
}

// Open reads a TrueType or OpenType font, at so many pixels to the em.
func Open(file []byte, size int) (*Face, error) {
	if size > MaxSize {
		return nil, fmt.Errorf("a font size of %d is past the limit of %d", size, MaxSize)
	}
	n := native{file: C.CBytes(file)}
	var library C.FT_Library
	var face C.FT_Face
	failed := C.FT_Init_FreeType(&library) != 0 || //nolint:gocritic // it is the check that cgo writes
		C.FT_New_Memory_Face(library, (*C.FT_Byte)(n.file), C.FT_Long(len(file)), 0, &face) != 0 || //nolint:gocritic // as above
		C.FT_Set_Pixel_Sizes(face, 0, C.FT_UInt(max(1, size))) != 0
	n.library, n.face = library, face
	if failed {
		n.free()
		return nil, errors.New("not a TrueType or OpenType font")
	}
	pixels := func(units C.FT_Short) int {
		return int(C.FT_MulFix(C.FT_Long(units), face.size.metrics.y_scale)+63) >> 6
	}
	f := &Face{
		Ascent: pixels(face.ascender), Height: pixels(face.ascender - face.descender),
		native: n, glyphs: map[glyphKey]*Glyph{},
	}
	runtime.AddCleanup(f, native.free, n)
	return f, nil
}

// Glyph gives a character's shape, with smooth edges or solid ones.
func (f *Face) Glyph(char rune, solid bool) *Glyph {
	key := glyphKey{char, solid}
	g := f.glyphs[key]
	if g == nil {
		g = f.rasterise(key)
		f.glyphs[key] = g
	}
	return g
}

func (f *Face) rasterise(key glyphKey) *Glyph {
	defer runtime.KeepAlive(f)
	g := &Glyph{Mask: &image.Alpha{}, index: C.FT_Get_Char_Index(f.face, C.FT_ULong(key.char))}
	flags := C.FT_Int32(C.SMOOTH)
	if key.solid {
		flags = C.SOLID
	}
	if C.FT_Load_Glyph(f.face, g.index, flags) != 0 {
		return g
	}
	slot := f.face.glyph
	g.Advance = int(slot.advance.x+63) >> 6
	width, height, pitch := int(slot.bitmap.width), int(slot.bitmap.rows), int(slot.bitmap.pitch)
	g.Mask = image.NewAlpha(image.Rect(0, 0, width, height).Add(image.Pt(int(slot.bitmap_left), -int(slot.bitmap_top))))
	rows := unsafe.Slice((*byte)(slot.bitmap.buffer), pitch*height)
	for y := range height {
		row, into := rows[y*pitch:], g.Mask.Pix[y*width:][:width]
		if !key.solid {
			copy(into, row)
			continue
		}
		for x := range into {
			into[x] = (row[x/8] >> (7 - x%8) & 1) * 255
		}
	}
	return g
}

// Layout calls place, if it is not nil, with each glyph of one line and its
// pen position, and gives the line's width.
func (f *Face) Layout(text string, solid bool, place func(g *Glyph, x int)) (width int) {
	defer runtime.KeepAlive(f)
	kerned := f.face.face_flags&C.FT_FACE_FLAG_KERNING != 0
	var previous *Glyph
	pen := 0
	for _, char := range text {
		g := f.Glyph(char, solid)
		if previous == nil {
			pen = max(0, -g.Mask.Rect.Min.X)
		} else if kerned {
			var kerning C.FT_Vector
			C.FT_Get_Kerning(f.face, previous.index, g.index, C.FT_KERNING_DEFAULT, &kerning)
			pen += int(kerning.x) >> 6
		}
		if place != nil {
			place(g, pen)
		}
		width = max(width, pen+g.Mask.Rect.Max.X, pen+g.Advance)
		pen, previous = pen+g.Advance, g
	}
	return width
}
