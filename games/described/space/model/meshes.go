package model

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"upright/games/described/space/geom"
	"upright/runtime/draw"
)

// vertex is one whose bones are still numbered among its primitive's.
type vertex struct {
	draw.Vertex
	joints [4]int
}

// filling is the piece that takes a material's triangles, until it is full.
type filling struct {
	piece int
	bones map[Bone]uint8
}

// readMeshes joins everything of one material, so that most models take one draw call.
// If the model is animated at all, whatever has no skin hangs whole from its node.
func (l *loader) readMeshes() {
	rest := l.model.Resting().Nodes
	moves := len(l.model.Clips) > 0 || len(l.doc.Skins) > 0
	for i, index := range l.order {
		n := l.doc.Nodes[index]
		if n.Mesh == nil {
			continue
		}
		mesh := item(l.doc.Meshes, *n.Mesh, "mesh")
		if slices.ContainsFunc(slices.Concat(mesh.Weights, n.Weights), func(w float64) bool { return w != 0 }) {
			panic(Unsupported{"morph targets"})
		}
		for _, p := range mesh.Primitives {
			if _, drawn := p.Attributes[gltf.POSITION]; !drawn {
				continue
			}
			material, mapping := l.readMaterial(p.Material)
			_, skinned := p.Attributes[gltf.JOINTS_0]
			skinned = skinned && n.Skin != nil
			vertices, corners := l.readPrimitive(p, mapping, skinned)
			var bones []Bone
			switch {
			case skinned:
				bones = l.readSkin(*n.Skin)
			case moves:
				bones = []Bone{{i, geom.Identity}}
			default:
				for j := range vertices {
					v := &vertices[j]
					v.Position, v.Normal = rest[i].Point(geom.Widen(v.Position)).Narrow(), rest[i].Normal(geom.Widen(v.Normal)).Narrow()
				}
			}
			if !skinned && rest[i].Volume() < 0 {
				slices.Reverse(corners)
			}
			l.add(material, vertices, corners, bones)
		}
	}
}

func (l *loader) readSkin(index int) (bones []Bone) {
	skin := item(l.doc.Skins, index, "skin")
	var binds []float32
	if skin.InverseBindMatrices != nil {
		if binds, _ = l.numbers(*skin.InverseBindMatrices, gltf.AccessorMat4); len(binds) < 16*len(skin.Joints) {
			fail("skin %d has too few matrices", index)
		}
	}
	for i, joint := range skin.Joints {
		if item(l.doc.Nodes, joint, "node"); l.place[joint] == 0 {
			fail("node %d is a joint, and is not in the scene", joint)
		}
		bones = append(bones, Bone{l.place[joint] - 1, geom.Identity})
		if binds != nil {
			bones[i].Bind = affine(byColumn(binds[16*i:][:16]))
		}
	}
	return bones
}

// byColumn undoes the library's reading of a matrix into rows.
func byColumn(rows []float32) (columns []float32) {
	for i := range rows {
		columns = append(columns, rows[i%4*4+i/4])
	}
	return columns
}

func (l *loader) readPrimitive(p *gltf.Primitive, mapping textureTransform, skinned bool) (vertices []vertex, corners []int) {
	for at := range slices.Chunk(l.numbers(p.Attributes[gltf.POSITION], gltf.AccessorVec3)) {
		vertices = append(vertices, vertex{Vertex: draw.Vertex{Position: draw.Vector(at), Color: draw.White, Weights: [4]uint8{255}}})
	}
	read := func(name string, set func(*vertex, []float32), kinds ...gltf.AccessorType) bool {
		index, given := p.Attributes[name]
		if given {
			all, each := l.numbers(index, kinds...)
			if len(all) != each*len(vertices) {
				fail("its %s does not match its positions", name)
			}
			for i := range vertices {
				set(&vertices[i], all[i*each:][:each])
			}
		}
		return given
	}
	smooth := read(gltf.NORMAL, func(v *vertex, n []float32) { v.Normal = draw.Vector(n) }, gltf.AccessorVec3)
	read("TEXCOORD_"+strconv.Itoa(mapping.TexCoord), func(v *vertex, uv []float32) { v.UV = mapping.apply(uv) }, gltf.AccessorVec2)
	read(gltf.COLOR_0, func(v *vertex, c []float32) { v.Color = fromLinear(c) }, gltf.AccessorVec3, gltf.AccessorVec4)
	if skinned {
		read(gltf.JOINTS_0, func(v *vertex, j []float32) { v.joints = [4]int{int(j[0]), int(j[1]), int(j[2]), int(j[3])} }, gltf.AccessorVec4)
		read(gltf.WEIGHTS_0, (*vertex).weigh, gltf.AccessorVec4)
	}
	if corners = l.readCorners(p, len(vertices)); smooth {
		return vertices, corners
	}
	// With no normals, the format asks for flat faces.
	faces := make([]vertex, len(corners))
	for i := range corners {
		faces[i], corners[i] = vertices[corners[i]], i
	}
	for f := range slices.Chunk(faces, 3) {
		t := geom.Triangle{geom.Widen(f[0].Position), geom.Widen(f[1].Position), geom.Widen(f[2].Position)}
		normal := t.Normal().Narrow()
		f[0].Normal, f[1].Normal, f[2].Normal = normal, normal, normal
	}
	return faces, corners
}

// weigh makes the weights sum to 255, by giving what rounding leaves to the heaviest.
func (v *vertex) weigh(weights []float32) {
	sum, left := float32(1e-9), uint8(255)
	for _, w := range weights {
		sum += max(w, 0)
	}
	for i, w := range weights {
		v.Weights[i] = uint8(max(w, 0) / sum * 254)
		left -= v.Weights[i]
	}
	v.Weights[slices.Index(weights, slices.Max(weights))] += left
}

func (l *loader) readCorners(p *gltf.Primitive, vertices int) (corners []int) {
	var run []int
	if p.Indices == nil {
		for i := range vertices {
			run = append(run, i)
		}
	} else {
		indices, _ := l.numbers(*p.Indices, gltf.AccessorScalar)
		for _, i := range indices {
			if run = append(run, int(i)); i < 0 || int(i) >= vertices {
				fail("it refers to vertex %v, which is not there", i)
			}
		}
	}
	switch p.Mode {
	case gltf.PrimitiveTriangles:
		corners = run[:len(run)/3*3]
	case gltf.PrimitiveTriangleStrip:
		for i := range len(run) - 2 {
			corners = append(corners, run[i], run[i+1+i%2], run[i+2-i%2])
		}
	case gltf.PrimitiveTriangleFan:
		for i := range len(run) - 2 {
			corners = append(corners, run[i+1], run[i+2], run[0])
		}
	default:
		panic(Unsupported{"points or lines"})
	}
	if l.triangles += len(corners) / 3; l.triangles > MaxTriangles {
		fail("it is past the limit of %d triangles", MaxTriangles)
	}
	return corners
}

// add puts triangles in their material's piece, and starts another whenever vertices or bones could run out.
func (l *loader) add(material draw.Material, vertices []vertex, corners []int, bones []Bone) {
	const mostNewBones = 12
	f, numbers := l.filling[material], map[int]uint16{}
	for triangle := range slices.Chunk(corners, 3) {
		if f == nil || len(l.model.Pieces[f.piece].Mesh.Vertices)+3 > draw.MaxVertices || len(f.bones)+mostNewBones > draw.MaxBones {
			f = &filling{len(l.model.Pieces), map[Bone]uint8{}}
			l.filling[material], l.model.Pieces = f, append(l.model.Pieces, Piece{Mesh: &draw.Mesh{}, Material: material})
			clear(numbers)
		}
		piece := &l.model.Pieces[f.piece]
		for _, i := range triangle {
			if _, known := numbers[i]; !known {
				numbers[i], piece.Mesh.Vertices = uint16(len(piece.Mesh.Vertices)), append(piece.Mesh.Vertices, f.tie(piece, vertices[i], bones))
			}
			piece.Mesh.Indices = append(piece.Mesh.Indices, numbers[i])
		}
	}
}

func (f *filling) tie(piece *Piece, v vertex, bones []Bone) draw.Vertex {
	for k, joint := range v.joints {
		if bones == nil || v.Weights[k] == 0 {
			continue
		}
		if joint < 0 || joint >= len(bones) {
			fail("it refers to joint %d, which is not there", joint)
		}
		if _, known := f.bones[bones[joint]]; !known {
			f.bones[bones[joint]], piece.Bones = uint8(len(piece.Bones)), append(piece.Bones, bones[joint])
		}
		v.Bones[k] = f.bones[bones[joint]]
	}
	return v.Vertex
}

// fromLinear takes glTF's linear light, with or without alpha, to the sRGB that is drawn in.
func fromLinear[F float32 | float64](c []F) draw.Color {
	level := func(v F) uint8 { return gltf.NormalizeRGB([3]float32{min(max(float32(v), 0), 1)})[0] }
	colour := draw.Color{R: level(c[0]), G: level(c[1]), B: level(c[2]), A: 255}
	if len(c) > 3 {
		colour.A = uint8(min(max(c[3], 0), 1) * 255)
	}
	return colour
}

// textureTransform is KHR_texture_transform, and which coordinates it applies to.
type textureTransform struct {
	Offset, Scale [2]float64
	Rotation      float64
	TexCoord      int
}

func (t *textureTransform) apply(uv []float32) [2]float32 {
	sin, cos := math.Sincos(t.Rotation)
	u, v := float64(uv[0])*t.Scale[0], float64(uv[1])*t.Scale[1]
	return [2]float32{float32(t.Offset[0] + u*cos + v*sin), float32(t.Offset[1] - u*sin + v*cos)}
}

// readMaterial keeps the base colour and its picture, alpha, and any glow that needs no picture.
func (l *loader) readMaterial(index *int) (draw.Material, textureTransform) {
	material, mapping := draw.Material{Color: draw.White}, textureTransform{Scale: [2]float64{1, 1}}
	if index == nil {
		return material, mapping
	}
	m := item(l.doc.Materials, *index, "material")
	_, material.Unlit = m.Extensions["KHR_materials_unlit"]
	if material.TwoSided, material.Blend = m.DoubleSided, m.AlphaMode == gltf.AlphaBlend; m.AlphaMode == gltf.AlphaMask {
		material.Cutoff = float32(m.AlphaCutoffOrDefault())
	}
	if glow := fromLinear(m.EmissiveFactor[:]); m.EmissiveTexture == nil {
		material.Glow = Light(glow, 1)
	}
	if pbr := m.PBRMetallicRoughness; pbr != nil {
		factor := pbr.BaseColorFactorOrDefault()
		if material.Color = fromLinear(factor[:]); pbr.BaseColorTexture != nil {
			material.Image, mapping.TexCoord = l.readTexture(pbr.BaseColorTexture.Index), pbr.BaseColorTexture.TexCoord
			if raw, given := pbr.BaseColorTexture.Extensions["KHR_texture_transform"].(json.RawMessage); given {
				must(0, json.Unmarshal(raw, &mapping))
			}
		}
	}
	return material, mapping
}

// Light gives a colour as the strength of red, green and blue.
func Light(c draw.Color, strength float64) draw.Vector {
	return geom.V(float64(c.R), float64(c.G), float64(c.B)).Scale(strength / 255).Narrow()
}

func (l *loader) readTexture(index int) draw.Image {
	source := item(l.doc.Textures, index, "texture").Source
	if source == nil {
		panic(Unsupported{"pictures other than PNG and JPEG"})
	}
	if l.images[*source] == nil {
		var file []byte
		if img := item(l.doc.Images, *source, "image"); img.BufferView != nil {
			file = must(modeler.ReadBufferView(&l.doc, item(l.doc.BufferViews, *img.BufferView, "buffer view")))
		} else {
			file = l.resource(img.URI)
		}
		size := must(draw.Measure(file))
		if l.pixels += size.X * size.Y; l.pixels > maxPixels {
			fail("its pictures are past the limit of %d million pixels", maxPixels>>20)
		}
		l.images[*source], l.model.Bytes = draw.Bitmap{NRGBA: must(draw.Decode(file))}, l.model.Bytes+int64(4*size.X*size.Y)
	}
	return l.images[*source]
}
