package render

import (
	_ "embed" // for the shaders
	"fmt"
	"image"
	"log/slog"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/draw"
	"upright/runtime/view"
)

var (
	//go:embed scene.vert
	vertexShader string
	//go:embed scene.frag
	fragmentShader string
)

type vec4 = [4]float32

// spriteBatch is how many sprites go to the card at once.
const spriteBatch = 4096

// scenePainter draws scenes. It is made for the first one, so that flat games never pay for it.
type scenePainter struct {
	program, array uint32
	locations      [len(attributes)]uint32
	uniforms       struct{ shot, part, bones, surface, haze, lamps int32 }
	meshes         map[*draw.Mesh]*buffers
	sprites        *buffers
	corners        []draw.Vertex
	scratch        [3 * draw.MaxLamps]vec4
}

// dialects gives what lets one source serve both GLES2 and desktop GL.
func dialects() (vertex, fragment string) {
	const openGLES2 = 5 // rlGlVersion
	sizes := fmt.Sprintf("#define BONES %d\n#define LAMPS %d\n", draw.MaxBones, draw.MaxLamps)
	if rl.GetVersion() == openGLES2 {
		return "#version 100\n" + sizes,
			"#version 100\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;\n#endif\n" + sizes
	}
	return "#version 330\n#define attribute in\n#define varying out\n" + sizes,
		"#version 330\n#define varying in\n#define texture2D texture\n#define gl_FragColor fragment\nout vec4 fragment;\n" + sizes
}

func newScenePainter() *scenePainter {
	vertex, fragment := dialects()
	p := &scenePainter{program: rl.LoadShaderCode(vertex+vertexShader, fragment+fragmentShader), meshes: map[*draw.Mesh]*buffers{}}
	if p.program == 0 || p.program == rl.GetShaderIdDefault() {
		slog.Error("this graphics driver cannot compile the shaders for 3D")
		return &scenePainter{}
	}
	for i, a := range attributes {
		p.locations[i] = uint32(rl.GetLocationAttrib(p.program, a.name))
	}
	find := func(name string) int32 { return rl.GetLocationUniform(p.program, name) }
	u := &p.uniforms
	u.shot, u.part, u.bones, u.surface, u.haze, u.lamps = find("shot"), find("part"), find("bones"), find("surface"), find("haze"), find("lamps")

	quads := draw.Mesh{Vertices: make([]draw.Vertex, 4*spriteBatch)}
	for i := uint16(0); i < 4*spriteBatch; i += 4 {
		quads.Indices = append(quads.Indices, i, i+2, i+1, i, i+3, i+2)
	}
	p.array = rl.LoadVertexArray()
	rl.EnableVertexArray(p.array)
	p.sprites = upload(&quads, true)
	rl.DisableVertexArray()
	return p
}

// age frees the meshes that have not been drawn for a while.
func (p *scenePainter) age(keepFor int) {
	for mesh, b := range p.meshes {
		if b.unused++; b.unused > keepFor {
			b.free()
			delete(p.meshes, mesh)
		}
	}
}

func (w *Window) paintScene(layer *draw.Layer) {
	if w.scenes == nil {
		w.scenes = newScenePainter()
	}
	p, s := w.scenes, &layer.Scene
	if p.program == 0 {
		return
	}
	rl.DrawRenderBatchActive()
	rl.EnableShader(p.program)
	rl.EnableVertexArray(p.array)
	for _, location := range p.locations {
		rl.EnableVertexAttribute(location)
	}
	rl.EnableDepthTest()
	p.setShot(&s.Shot, layer.Place, w.Size())
	for i := range s.Parts {
		p.paintPart(s, &s.Parts[i], w.textures)
	}
	rl.ColorMask(true, true, true, true)
	rl.DisableBackfaceCulling()
	rl.DisableDepthMask()
	rl.EnableColorBlend()
	for rest := s.Sprites; len(rest) > 0; rest = rest[min(len(rest), spriteBatch):] {
		p.paintSprites(rest[:min(len(rest), spriteBatch)], w.textures)
	}
	rl.SetBlendMode(rl.BlendAlpha)
	rl.EnableDepthMask()
	rl.DisableDepthTest()
	for _, location := range p.locations {
		rl.DisableVertexAttribute(location)
	}
	rl.DisableVertexArray()
	rl.DisableVertexBuffer()
	rl.DisableVertexBufferElement()
	rl.DisableShader()
}

func with(v draw.Vector, w float32) vec4 { return vec4{v[0], v[1], v[2], w} }

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// setShot bends the lens through the same Place that positions quads and locates shots.
func (p *scenePainter) setShot(s *draw.Shot, place view.Place, screen image.Point) {
	clip := func(x, y float64) [2]float32 {
		x, y = place.ToScreen(x*place.W, y*place.H)
		return [2]float32{float32(2*x/float64(screen.X) - 1), float32(1 - 2*y/float64(screen.Y))}
	}
	middle, right, top := clip(0.5, 0.5), clip(1, 0.5), clip(0.5, 0)
	rows := append(p.scratch[:2], vec4(s.Lens[8:]), vec4(s.Lens[12:]),
		with(s.Eye, 0), with(s.Above, 0), with(s.Below, 0), with(s.SunColor, 0), with(s.SunFrom, 0), with(s.Fog, 0))
	for axis := range middle {
		for i := range 4 {
			rows[axis][i] = (right[axis]-middle[axis])*s.Lens[i] + (top[axis]-middle[axis])*s.Lens[4+i] + middle[axis]*s.Lens[12+i]
		}
	}
	setVectors(p.uniforms.shot, rows)

	rows = rows[:0]
	for _, l := range s.Lamps {
		if l.Range > 0 {
			rows = append(rows, vec4{l.Position[0] - s.Eye[0], l.Position[1] - s.Eye[1], l.Position[2] - s.Eye[2], l.Range}, with(l.Color, 0), with(l.Direction, l.Cone))
		}
	}
	setVectors(p.uniforms.lamps, p.scratch[:])
	haze := vec4{s.FogFrom, 0, float32(len(rows) / 3)}
	if s.FogTo > s.FogFrom {
		haze[1] = 1 / (s.FogTo - s.FogFrom)
	}
	setVectors(p.uniforms.haze, append(rows[:0], haze))
}

func (p *scenePainter) paintPart(s *draw.Scene, part *draw.Part, all textures) {
	if len(part.Mesh.Indices) == 0 {
		return
	}
	b := p.meshes[part.Mesh]
	if b == nil {
		b = upload(part.Mesh, false)
		p.meshes[part.Mesh] = b
	}
	if b.unused = 0; part.Bones > 0 {
		setVectors(p.uniforms.bones, s.Bones[part.FirstBone:][:part.Bones])
	}
	toggle(!part.TwoSided, rl.EnableBackfaceCulling, rl.DisableBackfaceCulling)
	toggle(part.Blend, rl.EnableColorBlend, rl.DisableColorBlend)
	toggle(part.Blend, rl.DisableDepthMask, rl.EnableDepthMask)
	rl.ColorMask(!part.Occluder, !part.Occluder, !part.Occluder, !part.Occluder)
	p.dress(part, all, false, 0)
	b.draw(&p.locations, 0, len(part.Mesh.Indices))
}

func toggle(on bool, enable, disable func()) {
	if on {
		enable()
	} else {
		disable()
	}
}

// dress sets a part's place and material. Lift brings it nearer in the depth buffer alone.
func (p *scenePainter) dress(part *draw.Part, all textures, additive bool, lift float32) {
	c, t := part.Color, &part.Transform
	colour := vec4{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
	id, surface := rl.GetTextureIdDefault(), vec4{1, 0, flag(!part.Blend), flag(additive)}
	if texture := all[part.Image]; texture != nil && texture.blank {
		colour = vec4{3: colour[3]}
	} else if texture != nil {
		id, surface[0], surface[1] = texture.ID, float32(texture.usedWidth), flag(texture.opaque)
	}
	rl.EnableTexture(id)
	setVectors(p.uniforms.part, append(p.scratch[:0], vec4(t[:]), vec4(t[4:]), vec4(t[8:]), colour, vec4{flag(part.Bones > 0), flag(part.Unlit), flag(!part.Sky), lift}))
	setVectors(p.uniforms.surface, append(p.scratch[:0], with(part.Glow, part.Cutoff), surface))
}

func (p *scenePainter) paintSprites(sprites []draw.Sprite, all textures) {
	// A cabinet's depth buffer has 16 bits. This is three of its steps, which keeps a mark clear of its wall.
	const lift = 6.0 / (1 << 16)
	p.corners = p.corners[:0]
	for i := range sprites {
		s := &sprites[i]
		left, top, right, bottom := float32(s.Source.X), float32(s.Source.Y), float32(s.Source.X+s.Source.W), float32(s.Source.Y+s.Source.H)
		for corner, uv := range [4][2]float32{{left, top}, {right, top}, {right, bottom}, {left, bottom}} {
			p.corners = append(p.corners, draw.Vertex{Position: s.Corners[corner], UV: uv, Color: s.Color})
		}
	}
	p.sprites.replace(p.corners)
	for first, end := 0, 1; first < len(sprites); end++ {
		if end < len(sprites) && sprites[end].Joins(&sprites[first]) {
			continue
		}
		s, mode := &sprites[first], rl.BlendAlpha
		if s.Additive {
			mode = rl.BlendAdditive
		}
		// Changing the mode flushes raylib's own batch, which unbinds the shader.
		rl.SetBlendMode(mode)
		rl.EnableShader(p.program)
		rl.EnableVertexArray(p.array)
		part := draw.Part{Transform: draw.Transform{0: 1, 5: 1, 10: 1}, Material: draw.Material{Color: draw.White, Image: s.Image, Blend: true, Unlit: true}}
		p.dress(&part, all, s.Additive, lift)
		p.sprites.draw(&p.locations, 6*first, 6*(end-first))
		first = end
	}
}
