package lowpoly

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"upright/games/described/space/geom"
)

var models = map[string]func(*kit){
	"trooper.glb": trooper, "lancer.glb": lancer, "brute.glb": brute, "boss.glb": boss, "docker.glb": docker,
	"gull.glb": gull, "barrel.glb": barrel, "crate.glb": supplies, "barrier.glb": barrier,
	"quay.glb": quay, "market.glb": market, "foundry.glb": foundry, "beacon.glb": beacon,
}

// Make gives the contents of one of the files.
func Make(name string) ([]byte, error) {
	var file bytes.Buffer
	if name == "hills.png" {
		err := png.Encode(&file, hills())
		return file.Bytes(), err
	}
	if models[name] == nil {
		return nil, fmt.Errorf("there is no model called %s", name)
	}
	k := newKit()
	models[name](k)
	err := gltf.NewEncoder(&file).Encode(k.document())
	return file.Bytes(), err
}

// hills is a level basin among hills.
func hills() image.Image {
	const side = 48
	heights := image.NewGray(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)/(side-1)*2-1, float64(i/side)/(side-1)*2-1
		rim := min(max((math.Max(math.Abs(x), math.Abs(y))-0.62)/0.3, 0), 1)
		heights.SetGray(i%side, i/side, color.Gray{Y: uint8(255 * rim * rim * (0.68 + 0.2*math.Sin(9*x+2*y) + 0.12*math.Sin(14*y-5*x)))})
	}
	return heights
}

func (k *kit) document() *gltf.Document {
	doc, mesh := gltf.NewDocument(), &gltf.Mesh{}
	doc.Asset.Generator, doc.ExtensionsUsed = "Upright", []string{"KHR_materials_unlit"}
	doc.Materials = []*gltf.Material{{Name: "paint"}, {Name: "light", Extensions: gltf.Extensions{"KHR_materials_unlit": struct{}{}}}}
	for i, s := range k.surfaces {
		if s.indices != nil {
			mesh.Primitives = append(mesh.Primitives, s.primitive(doc, i, k.bones != nil))
		}
	}
	whole := &gltf.Node{Name: "model", Mesh: new(0)}
	if k.bones != nil {
		whole.Skin, doc.Scenes[0].Nodes = new(0), []int{0}
		k.writeSkeleton(doc)
	}
	doc.Meshes, doc.Scenes[0].Nodes, doc.Nodes = []*gltf.Mesh{mesh}, append(doc.Scenes[0].Nodes, len(doc.Nodes)), append(doc.Nodes, whole)
	for _, c := range k.clips {
		doc.Animations = append(doc.Animations, k.animation(doc, c))
	}
	return doc
}

// primitive has no normals, which asks for flat faces.
func (s *surface) primitive(doc *gltf.Document, material int, skinned bool) *gltf.Primitive {
	var colours [][4]uint16
	var weights [][4]uint8
	for _, c := range s.colours {
		linear := gltf.DenormalizeRGB([3]uint8{uint8(c[0] * 255), uint8(c[1] * 255), uint8(c[2] * 255)})
		colours = append(colours, [4]uint16{gltf.NormalizeUshort(linear[0]), gltf.NormalizeUshort(linear[1]), gltf.NormalizeUshort(linear[2]), math.MaxUint16})
		weights = append(weights, [4]uint8{math.MaxUint8})
	}
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, s.positions), gltf.COLOR_0: modeler.WriteColor(doc, colours)}
	if skinned {
		attributes[gltf.JOINTS_0], attributes[gltf.WEIGHTS_0] = modeler.WriteJoints(doc, s.joints), modeler.WriteWeights(doc, weights)
	}
	return &gltf.Primitive{Attributes: attributes, Indices: new(modeler.WriteIndices(doc, s.indices)), Material: &material}
}

func (k *kit) offset(b bone) vec {
	if b.parent < 0 {
		return b.at
	}
	return b.at.Sub(k.bones[b.parent].at)
}

func (k *kit) writeSkeleton(doc *gltf.Document) {
	skin := &gltf.Skin{}
	var binds [][4][4]float32
	for i, b := range k.bones {
		offset, back := k.offset(b), b.at.Scale(-1).Narrow()
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: b.name, Translation: [3]float64{offset.X, offset.Y, offset.Z}})
		if b.parent >= 0 {
			doc.Nodes[b.parent].Children = append(doc.Nodes[b.parent].Children, i)
		}
		skin.Joints, binds = append(skin.Joints, i), append(binds, [4][4]float32{{1, 0, 0, back[0]}, {0, 1, 0, back[1]}, {0, 0, 1, back[2]}, {0, 0, 0, 1}})
	}
	skin.InverseBindMatrices, doc.Skins = new(modeler.WriteAccessor(doc, gltf.TargetNone, binds)), []*gltf.Skin{skin}
}

func (k *kit) animation(doc *gltf.Document, c clip) *gltf.Animation {
	const keys = 13
	var times []float32
	var shifts [][3]float32
	turns, used := make([][][4]float32, len(k.bones)), map[string]bool{}
	for key := range keys {
		t := float64(key) / (keys - 1)
		s := c.at(t)
		times, shifts = append(times, float32(t*c.seconds)), append(shifts, k.bones[0].at.Add(s[shift]).Narrow())
		for i, b := range k.bones {
			q := geom.Angles(s[b.name].X, s[b.name].Y, s[b.name].Z)
			turns[i], used[b.name] = append(turns[i], [4]float32{float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)}), used[b.name] || q != geom.Unturned
		}
	}
	a, input := &gltf.Animation{Name: c.name}, modeler.WriteAccessor(doc, gltf.TargetNone, times)
	doc.Accessors[input].Min, doc.Accessors[input].Max = []float64{0}, []float64{float64(times[keys-1])}
	channel := func(node int, path gltf.TRSProperty, output int) {
		a.Channels = append(a.Channels, &gltf.AnimationChannel{Sampler: len(a.Samplers), Target: gltf.AnimationChannelTarget{Node: &node, Path: path}})
		a.Samplers = append(a.Samplers, &gltf.AnimationSampler{Input: input, Output: output})
	}
	channel(0, gltf.TRSTranslation, modeler.WriteAccessor(doc, gltf.TargetNone, shifts))
	for i, b := range k.bones {
		if used[b.name] {
			channel(i, gltf.TRSRotation, modeler.WriteAccessor(doc, gltf.TargetNone, turns[i]))
		}
	}
	return a
}
