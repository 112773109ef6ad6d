package model

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"upright/games/builtin/generate/lowpoly"
	"upright/games/described/space/geom"
	"upright/runtime/draw"
)

func noFiles(string) ([]byte, error) { return nil, fs.ErrNotExist }

// slider gives a model of one triangle whose node moves from x = 0 to x = 4 in two seconds, after a change.
func slider(change func(*gltf.Document)) []byte {
	doc := gltf.NewDocument()
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Attributes: gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}),
	}}}}}
	doc.Nodes, doc.Scenes[0].Nodes = []*gltf.Node{{Mesh: new(0)}}, []int{0}
	doc.Animations = []*gltf.Animation{{
		Channels: []*gltf.AnimationChannel{{Target: gltf.AnimationChannelTarget{Node: new(0), Path: gltf.TRSTranslation}}},
		Samplers: []*gltf.AnimationSampler{{Input: modeler.WriteAccessor(doc, 0, []float32{0, 2}), Output: modeler.WriteAccessor(doc, 0, [][3]float32{{}, {4}})}},
	}}
	change(doc)
	var file bytes.Buffer
	must(0, gltf.NewEncoder(&file).Encode(doc))
	return file.Bytes()
}

func pointsAt(m *Model, clip int, seconds float64) (all []geom.Vec) {
	p := m.Resting()
	p.Blend(clip, seconds, 1, -1)
	p.Settle(nil)
	for i := range m.Pieces {
		all = append(all, p.Points(&m.Pieces[i])...)
	}
	return all
}

func TestEachInterpolationGivesTheFormatsValue(t *testing.T) {
	for how, want := range map[gltf.Interpolation]float64{gltf.InterpolationLinear: 1, gltf.InterpolationStep: 0, gltf.InterpolationCubicSpline: 4*0.15625 + 2*3*0.140625} {
		m := must(Load(slider(func(doc *gltf.Document) {
			if s := doc.Animations[0].Samplers[0]; how == gltf.InterpolationCubicSpline {
				s.Output = modeler.WriteAccessor(doc, 0, [][3]float32{{}, {}, {3}, {}, {4}, {}})
			}
			doc.Animations[0].Samplers[0].Interpolation = how
		}), noFiles))
		if got, end := pointsAt(m, 0, 0.5)[0].X, pointsAt(m, 0, 9)[0].X; math.Abs(got-want) > 1e-6 || end != 4 {
			t.Errorf("%v gives %v and ends at %v, want %v and 4", how, got, end, want)
		}
	}
}

func TestWhatCannotBeShownIsRefusedByName(t *testing.T) {
	for want, change := range map[string]func(*gltf.Document){
		"KHR_draco_mesh_compression": func(d *gltf.Document) { d.ExtensionsRequired = []string{"KHR_draco_mesh_compression"} },
		"morph targets":              func(d *gltf.Document) { d.Animations[0].Channels[0].Target.Path = gltf.TRSWeights },
		"points or lines":            func(d *gltf.Document) { d.Meshes[0].Primitives[0].Mode = gltf.PrimitiveLines },
		"glTF 1":                     func(d *gltf.Document) { d.Asset.Version = "1.0" },
		"or is its own":              func(d *gltf.Document) { d.Nodes[0].Children = []int{0} },
		"mesh 7":                     func(d *gltf.Document) { d.Nodes[0].Mesh = new(7) },
		"past the limit":             func(d *gltf.Document) { d.Accessors[0].Count, d.Accessors[0].BufferView = 1<<40, nil },
		"vertex 9": func(d *gltf.Document) {
			d.Meshes[0].Primitives[0].Indices = new(modeler.WriteIndices(d, []uint16{0, 1, 9}))
		},
		"holds NaN": func(d *gltf.Document) { copy(d.Buffers[0].Data, "\xff\xff\xff\x7f") },
		"cut short": func(d *gltf.Document) { d.Buffers[0].ByteLength += 1 << 12 },
	} {
		if _, err := Load(slider(change), noFiles); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAModelWithManyBonesIsSplitToFitTheShader(t *testing.T) {
	m := must(Load(slider(func(doc *gltf.Document) {
		for i := range 200 {
			doc.Nodes, doc.Nodes[0].Children = append(doc.Nodes, &gltf.Node{Mesh: new(0), Translation: [3]float64{0, 0, float64(i + 1)}}), append(doc.Nodes[0].Children, i+1)
		}
	}), noFiles))
	exercise(t, m)
	if points := pointsAt(m, 0, 2); len(m.Pieces) != 4 || len(points) != 603 || points[600] != geom.V(4, 0, 200) {
		t.Fatal(len(m.Pieces), len(points), points[600])
	}
}

func TestShapesFaceOutwardAndFillTheirCube(t *testing.T) {
	for name, shape := range Shapes {
		mesh := shape().Pieces[0].Mesh
		for c := range slices.Chunk(mesh.Indices, 3) {
			corners := geom.Triangle{geom.Widen(mesh.Vertices[c[0]].Position), geom.Widen(mesh.Vertices[c[1]].Position), geom.Widen(mesh.Vertices[c[2]].Position)}
			if n := corners.Normal(); n.Dot(geom.Widen(mesh.Vertices[c[0]].Normal)) < 0 || n.Dot(corners[0]) < -1e-6 {
				t.Fatal(name, "has a face that looks inward")
			}
		}
		if box := shape().Rest; box.Middle().Len() > 1e-6 || math.Abs(box.Size().X-1) > 1e-6 {
			t.Error(name, box)
		}
	}
}

// exercise does all that a game does with a model, and checks what the renderer relies on. It reports whether any clip moves it.
func exercise(t *testing.T, m *Model) (moves bool) {
	t.Helper()
	for _, piece := range m.Pieces {
		if len(piece.Mesh.Indices) == 0 || int(slices.Max(piece.Mesh.Indices)) >= len(piece.Mesh.Vertices) || len(piece.Bones) > draw.MaxBones {
			t.Fatal("a piece does not fit the renderer")
		}
	}
	for i, clip := range m.Clips {
		moves = !slices.Equal(pointsAt(m, i, 0), pointsAt(m, i, clip.Seconds*0.37)) || moves
	}
	ray := geom.Between(m.Rest.Max.Add(geom.Unit), m.Rest.Middle())
	m.Resting().Strike(&ray)
	return moves
}

func TestNoDamageToAFileGetsPastTheLoader(t *testing.T) {
	whole, random, loaded := must(lowpoly.Make("gull.glb")), rand.New(rand.NewPCG(1, 1)), 0
	for round := range 1500 {
		file := slices.Clone(whole)
		switch at := random.IntN(len(file)); round % 3 {
		case 0:
			file = file[:at]
		case 1:
			file[at] = byte(random.Uint32())
		default:
			// Changing a digit of the JSON keeps it readable, and makes it lie.
			for at %= 3000; file[at] < '0' || file[at] > '9'; {
				at = random.IntN(3000)
			}
			file[at] = byte('0' + random.IntN(10))
		}
		if m, err := Load(file, noFiles); err == nil {
			loaded++
			exercise(t, m)
		}
	}
	if loaded < 100 || loaded > 1000 {
		t.Fatalf("%d of the damaged files loaded, so the test proves little", loaded)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(slider(func(*gltf.Document) {}))
	f.Add(must(lowpoly.Make("gull.glb")))
	f.Fuzz(func(t *testing.T, file []byte) {
		if m, err := Load(file, noFiles); err == nil {
			exercise(t, m)
		}
	})
}

func TestPublicModelsLoadAndMoveOrNameWhatTheyNeed(t *testing.T) {
	root := os.Getenv("UPRIGHT_GLTF_MODELS")
	if root == "" {
		t.Skip("set UPRIGHT_GLTF_MODELS to a folder of glTF models")
	}
	must(0, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if extension := filepath.Ext(path); err != nil || extension != ".glb" && extension != ".gltf" {
			return err
		}
		incomplete := false
		m, err := Load(must(os.ReadFile(path)), func(name string) ([]byte, error) {
			data, err := os.ReadFile(filepath.Join(filepath.Dir(path), name))
			incomplete = incomplete || err != nil
			return data, err
		})
		_, named := errors.AsType[Unsupported](err)
		switch name := strings.TrimPrefix(path, root); {
		case named || incomplete:
			t.Log("refused", name, err)
		case err != nil:
			t.Error(name, err)
		case !exercise(t, m) && len(m.Clips) > 0:
			t.Error(name, "has clips that move nothing")
		default:
			t.Log("loaded", name, "with", len(m.Clips), "clips")
		}
		return nil
	}))
}
