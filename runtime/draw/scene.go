package draw

import (
	"slices"

	"upright/runtime/view"
)

// The most that one mesh and one scene may have. GLES2 has 16-bit indices and few uniforms.
const (
	MaxVertices = 1<<16 - 1
	MaxBones    = 64
	MaxLamps    = 4
)

// Vector is a point, a direction, or red, green and blue from 0 to 1.
type Vector = [3]float32

// Transform is the top three rows of a matrix, row by row.
type Transform = [12]float32

// Vertex is one corner of a mesh, laid out as the renderer uploads it.
type Vertex struct {
	Position, Normal Vector
	UV               [2]float32
	Color            Color
	// Bones counts from the first of its part, and Weights sum to 255.
	Bones, Weights [4]uint8
}

// Mesh is triangles, anticlockwise from the front. It never changes once it
// has been drawn, so that the renderer's thread can read it.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint16
}

// Material is how a surface is coloured.
type Material struct {
	// Color multiplies the vertices' colours and Image, which repeats.
	Color Color
	Image Image
	// Glow is added, whatever the light.
	Glow Vector
	// Cutoff is the alpha below which nothing is drawn.
	Cutoff float32
	// Blend lets alpha show what is behind. Such parts must be listed from far to near.
	Blend           bool
	Unlit, TwoSided bool
	// Sky is not fogged.
	Sky bool
	// Occluder hides what is behind it, and leaves the layer's earlier quads showing.
	Occluder bool
}

// Part is a mesh in its place.
type Part struct {
	Mesh      *Mesh
	Transform Transform
	Material
	// FirstBone and Bones mark out its share of the scene's, which apply before Transform.
	FirstBone, Bones int
}

// Sprite is a flat, unlit, translucent quad in the scene. Its corners run as a Quad's do.
type Sprite struct {
	Corners [4]Vector
	Color   Color
	Image   Image
	Source  view.Rect
	// Additive brightens what is behind it.
	Additive bool
}

// Lamp lights what is within Range of it.
type Lamp struct {
	Position, Color Vector
	Range           float32
	// Cone is the cosine of half its beam's angle about Direction. At -2 it shines every way.
	Direction Vector
	Cone      float32
}

// Shot is a scene's camera and light.
type Shot struct {
	// Shown says that the layer has a scene, which covers its first Under quads.
	Shown bool
	Under int
	// Lens takes the scene to clip space, whose square is the layer. It is row by row.
	Lens [16]float32
	Eye  Vector
	// Above and Below are the light that comes from everywhere.
	Above, Below      Vector
	SunColor, SunFrom Vector
	Lamps             [MaxLamps]Lamp
	Fog               Vector
	// There is no fog if these are equal.
	FogFrom, FogTo float32
}

// Scene is a picture in depth. Sprites are drawn after parts, in order.
type Scene struct {
	Shot
	Parts   []Part
	Bones   []Transform
	Sprites []Sprite
}

// Reset empties the scene and keeps its memory.
func (s *Scene) Reset() {
	clear(s.Parts)
	clear(s.Sprites)
	*s = Scene{Parts: s.Parts[:0], Bones: s.Bones[:0], Sprites: s.Sprites[:0]}
}

func (s *Scene) copyFrom(other *Scene) {
	*s = Scene{other.Shot, append(s.Parts[:0], other.Parts...), append(s.Bones[:0], other.Bones...), append(s.Sprites[:0], other.Sprites...)}
}

func (s *Scene) equal(other *Scene) bool {
	return s.Shot == other.Shot && slices.Equal(s.Parts, other.Parts) && slices.Equal(s.Bones, other.Bones) && slices.Equal(s.Sprites, other.Sprites)
}

// Joins reports whether a sprite can share a draw call with the one before it.
func (s *Sprite) Joins(before *Sprite) bool {
	return s.Image == before.Image && s.Additive == before.Additive
}

// Images visits the image, or the nil, of everything that the layer shows.
func (l *Layer) Images(visit func(Image)) {
	for i := range l.Quads {
		visit(l.Quads[i].Image)
	}
	for i := range l.Scene.Parts {
		visit(l.Scene.Parts[i].Image)
	}
	for i := range l.Scene.Sprites {
		visit(l.Scene.Sprites[i].Image)
	}
}
