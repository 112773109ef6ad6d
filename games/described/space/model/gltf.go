package model

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"upright/games/described/source"
	"upright/games/described/space/geom"
	"upright/runtime/draw"
)

// The limits of one model.
const (
	MaxTriangles = 500_000
	MaxNodes     = 4096
	// maxValues bounds all that accessors give, since any number of them may share the same bytes.
	maxValues = 8_000_000
	maxPixels = 64 << 20
)

// Unsupported is a sound model that needs a feature which is not here.
type Unsupported struct{ Feature string }

func (u Unsupported) Error() string { return "it needs " + u.Feature + ", which Upright cannot show" }

// supported lists the extensions that a model may require. Lights and variants change nothing that is drawn here.
var supported = []string{"KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform", "KHR_lights_punctual", "KHR_materials_variants"}

// loader turns one document into a Model. Its methods panic with an error, which Load gives back.
type loader struct {
	doc   gltf.Document
	model Model
	open  func(name string) ([]byte, error)
	// place gives each node's number in the model plus one, and order is its reverse.
	place, order              []int
	images                    map[int]draw.Image
	filling                   map[draw.Material]*filling
	values, triangles, pixels int
}

func fail(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// item is list[i], for an i that the file gave.
func item[T any](list []*T, i int, what string) *T {
	if i < 0 || i >= len(list) || list[i] == nil {
		fail("it refers to %s %d, which is not there", what, i)
	}
	return list[i]
}

// Load reads a .glb or .gltf file. Open gives the files that it names.
func Load(file []byte, open func(name string) ([]byte, error)) (m *Model, err error) {
	// The glTF library trusts offsets and counts too, so a damaged file may panic anywhere below.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Unsupported:
			m, err = nil, cause
		default:
			m, err = nil, fmt.Errorf("not a sound glTF model: %v", cause)
		}
	}()
	l := &loader{open: open, images: map[int]draw.Image{}, filling: map[draw.Material]*filling{}}
	l.decode(file)
	l.readNodes()
	l.readClips()
	l.readMeshes()
	if len(l.model.Pieces) == 0 {
		fail("its scene has no triangles")
	}
	if reach := l.model.measure().Reach; !(reach.Size().Len() < 1e9 && reach.Middle().Len() < 1e9) {
		fail("it has no finite size")
	}
	return &l.model, nil
}

func (l *loader) decode(file []byte) {
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	if bytes.HasPrefix(file, []byte("glTF")) {
		checkChunks(file)
	} else {
		must(0, new(source.Reader).Admit(file))
	}
	err := gltf.NewDecoder(bytes.NewReader(file)).Decode(&l.doc)
	if strings.HasPrefix(l.doc.Asset.Version, "1") {
		panic(Unsupported{"glTF 1"})
	}
	for _, name := range l.doc.ExtensionsRequired {
		if !slices.Contains(supported, name) {
			panic(Unsupported{"the extension " + name})
		}
	}
	must(0, err)
	for _, b := range l.doc.Buffers {
		if b.Data == nil {
			b.Data = l.resource(b.URI)
		}
	}
}

// checkChunks refuses lengths past the file's end, which the library would allocate.
func checkChunks(file []byte) {
	const header, chunkHeader = 12, 8
	if len(file) < header+chunkHeader || int64(binary.LittleEndian.Uint32(file[8:])) > int64(len(file)) {
		fail("the file is cut short")
	}
	if binary.LittleEndian.Uint32(file[4:]) == 1 {
		panic(Unsupported{"glTF 1"})
	}
	var sizes struct{ Buffers []struct{ ByteLength int64 } }
	length := int64(binary.LittleEndian.Uint32(file[header:]))
	if header+chunkHeader+length > int64(len(file)) {
		fail("the file is cut short")
	}
	text := file[header+chunkHeader:][:length]
	must(0, new(source.Reader).Admit(text))
	must(0, json.NewDecoder(bytes.NewReader(text)).Decode(&sizes))
	if rest := file[header+chunkHeader+length:]; len(rest) >= chunkHeader && len(sizes.Buffers) > 0 {
		if max(sizes.Buffers[0].ByteLength, int64(binary.LittleEndian.Uint32(rest))) > int64(len(rest)) {
			fail("the file is cut short")
		}
	}
}

func (l *loader) resource(uri string) []byte {
	if _, encoded, found := strings.Cut(uri, ";base64,"); found && strings.HasPrefix(uri, "data:") {
		return must(base64.StdEncoding.DecodeString(encoded))
	}
	if plain, err := url.PathUnescape(uri); err == nil {
		uri = plain
	}
	return must(l.open(uri))
}

// numbers gives an accessor's elements, each of up to 16 numbers, as floats in one run.
func (l *loader) numbers(index int, kinds ...gltf.AccessorType) (all []float32, each int) {
	a := item(l.doc.Accessors, index, "accessor")
	if !slices.Contains(kinds, a.Type) {
		fail("accessor %d is a %v, where %v is needed", index, a.Type, kinds[0])
	}
	if l.values += min(a.Count, maxValues+1); a.Count < 1 || l.values > maxValues || a.Sparse != nil && a.Sparse.Count > a.Count {
		fail("accessor %d is empty, or past the limit of %d values in a model", index, maxValues)
	}
	packed := must(binary.Append(nil, binary.LittleEndian, must(modeler.ReadAccessor(&l.doc, a, nil))))
	for ; len(packed) > 0; packed = packed[a.ComponentType.ByteSize():] {
		value, whole := component(packed, a.ComponentType)
		if a.Normalized {
			value = max(value/whole, -1)
		}
		if !(value >= -1e12 && value <= 1e12) {
			fail("accessor %d holds %v", index, value)
		}
		all = append(all, value)
	}
	return all, a.Type.Components()
}

// component gives the first number of some bytes, and the one that stands for 1.
func component(b []byte, kind gltf.ComponentType) (value, whole float32) {
	switch le := binary.LittleEndian; kind {
	case gltf.ComponentByte:
		return float32(int8(b[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		return float32(b[0]), math.MaxUint8
	case gltf.ComponentShort:
		return float32(int16(le.Uint16(b))), math.MaxInt16
	case gltf.ComponentUshort:
		return float32(le.Uint16(b)), math.MaxUint16
	case gltf.ComponentUint:
		return float32(le.Uint32(b)), 1 // exact for any index under maxValues
	default:
		return math.Float32frombits(le.Uint32(b)), 1
	}
}

func affine[F float32 | float64](m []F) geom.Affine {
	column := func(i int) geom.Vec { return geom.V(float64(m[i]), float64(m[i+1]), float64(m[i+2])) }
	return geom.Affine{X: column(0), Y: column(4), Z: column(8), At: column(12)}
}

func (l *loader) readNodes() {
	if len(l.doc.Nodes) > MaxNodes {
		fail("it is past the limit of %d nodes", MaxNodes)
	}
	l.place = make([]int, len(l.doc.Nodes))
	for _, root := range item(l.doc.Scenes, *cmp.Or(l.doc.Scene, new(0)), "scene").Nodes {
		l.readNode(root, -1)
	}
}

func (l *loader) readNode(index, parent int) {
	n := item(l.doc.Nodes, index, "node")
	if l.place[index] != 0 {
		fail("node %d has two parents, or is its own", index)
	}
	t, r, s := n.Translation, n.RotationOrDefault(), n.Scale
	node := Node{Name: n.Name, Parent: parent, Rest: Local{
		geom.V(t[0], t[1], t[2]), geom.Quat{Vec: geom.V(r[0], r[1], r[2]), W: r[3]}.Normal(), geom.V(s[0], s[1], s[2]),
	}}
	if matrix := n.MatrixOrDefault(); matrix != gltf.DefaultMatrix {
		node.Fixed = new(affine(matrix[:]))
	}
	l.model.Nodes, l.order = append(l.model.Nodes, node), append(l.order, index)
	l.place[index] = len(l.model.Nodes)
	for _, child := range n.Children {
		l.readNode(child, l.place[index]-1)
	}
}

func (l *loader) readClips() {
	for i := range l.doc.Animations {
		a := item(l.doc.Animations, i, "animation")
		clip := Clip{Name: cmp.Or(a.Name, strconv.Itoa(i+1))}
		for _, c := range a.Channels {
			if c.Target.Node == nil {
				panic(Unsupported{"animation of materials (KHR_animation_pointer)"})
			}
			if item(l.doc.Nodes, *c.Target.Node, "node"); c.Target.Path == gltf.TRSWeights {
				panic(Unsupported{"morph targets"})
			}
			if node := l.place[*c.Target.Node] - 1; node >= 0 {
				ch := l.readChannel(item(a.Samplers, c.Sampler, "sampler"), c.Target.Path)
				ch.node = node
				clip.channels, clip.Seconds = append(clip.channels, ch), max(clip.Seconds, float64(ch.times[len(ch.times)-1]))
			}
		}
		l.model.Clips = append(l.model.Clips, clip)
	}
}

func (l *loader) readChannel(s *gltf.AnimationSampler, path gltf.TRSProperty) channel {
	ch := channel{stepped: s.Interpolation == gltf.InterpolationStep, cubic: s.Interpolation == gltf.InterpolationCubicSpline}
	kind, perKey := gltf.AccessorVec3, 1
	switch path {
	case gltf.TRSRotation:
		ch.property, kind = turns, gltf.AccessorVec4
	case gltf.TRSScale:
		ch.property = scales
	}
	ch.times, _ = l.numbers(s.Input, gltf.AccessorScalar)
	for value := range slices.Chunk(l.numbers(s.Output, kind)) {
		ch.values = append(ch.values, [4]float32{})
		copy(ch.values[len(ch.values)-1][:], value)
	}
	if ch.cubic {
		perKey = 3
	}
	if len(ch.values) != perKey*len(ch.times) || !slices.IsSorted(ch.times) {
		fail("an animation's times are out of order, or do not match its values")
	}
	l.model.Bytes += int64(4*len(ch.times) + 16*len(ch.values))
	return ch
}
