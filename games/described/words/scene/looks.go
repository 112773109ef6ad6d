package scene

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// look is a 3D look. The scene draws it, so its Draw does nothing.
type look interface {
	placing() *placed
	show(f *frame, at geom.Affine, opacity float64)
}

// shaped is a look with a surface, which is a model stretched to a size.
type shaped interface {
	look
	shape(*engine.Context) (*model.Model, geom.Vec)
}

// placed is what every 3D look takes. Its x and y hide those of a flat look.
type placed struct {
	X  engine.Number `help:"Its place along the entity's x."`
	Y  engine.Number `help:"How far above the entity it is."`
	Z  engine.Number `help:"Its place along the entity's z."`
	Rx engine.Number `help:"Degrees about the x axis."`
	Ry engine.Number `help:"Degrees about the y axis."`
	Rz engine.Number `help:"Degrees about the z axis."`
	On engine.Raw    `help:"A node of the type's first model that it rides on, such as a hand."`
	engine.Common

	role Role
	node int
}

func (p *placed) join(c *engine.Compiler, l look) {
	if c.Scope.Self == nil {
		c.Problem(c.Here(""), "a 3D look belongs to a type", "give it to a type, and place an entity of that")
		return
	}
	p.role.Join(c)
	k := p.role.Kind
	k.looks = append(k.looks, l)
	if s, ok := l.(shaped); ok {
		k.shapes = append(k.shapes, s)
	}
	if p.On.Node != nil && k.figure == nil {
		c.Problem(p.On.Node, "there is no model here to ride on", "list a model look before this one")
	} else if p.On.Node != nil {
		p.node = k.Bone(c, p.On.Node)
	}
}

func (p *placed) placing() *placed               { return p }
func (*placed) Draw(*engine.Canvas)              {}
func (*placed) Bounds(*engine.Context) view.Rect { return view.Rect{} }

// within gives the look's place, given its entity's.
func (p *placed) within(c *engine.Context, of *geom.Affine) geom.Affine {
	entity := *of
	if p.On.Node != nil {
		figure := p.role.Kind.figure
		entity = new(figure.within(c, of)).After(figure.posed(c).Nodes[p.node])
	}
	turn := geom.Angles(p.Rx.Get(c), p.Ry.Get(c), p.Rz.Get(c))
	return entity.After(geom.Compose(geom.V(p.X.Get(c), p.Y.Get(c), p.Z.Get(c)), turn, geom.Unit.Scale(p.Scale.Or(c, 1))))
}

func stretched(at geom.Affine, size geom.Vec) geom.Affine {
	return geom.Affine{X: at.X.Scale(size.X), Y: at.Y.Scale(size.Y), Z: at.Z.Scale(size.Z), At: at.At}
}

// Shapes visits self's surfaces, each with its place in a space where self is at entity.
func (k *Kind) Shapes(c *engine.Context, entity geom.Affine, visit func(*model.Model, geom.Affine)) {
	for _, s := range k.shapes {
		if p := s.placing(); p.ShowWhen.Holds(c) {
			m, size := s.shape(c)
			visit(m, stretched(p.within(c, &entity), size))
		}
	}
}

// Box gives the box around self at rest, in a space where it is at entity. With no shape it is a point.
func (k *Kind) Box(c *engine.Context, entity geom.Affine) geom.Box {
	box := geom.Nowhere
	k.Shapes(c, entity, func(m *model.Model, at geom.Affine) { box = box.Join(m.Rest.Moved(&at)) })
	if box.Empty() {
		return box.With(entity.At)
	}
	return box
}

// BoxOf gives the box around any entity.
func (s *Scene) BoxOf(c *engine.Context, e *engine.Entity) geom.Box {
	self := c.Self
	c.Self = e
	box := s.KindOf(e.Type).Box(c, Place(e))
	c.Self = self
	return box
}

// finish is how a surface takes the light.
type finish struct {
	Glow     engine.Colour `help:"A colour that it gives off."`
	Bright   engine.Number `help:"Multiplies that, as for a flash when it is hit." default:"1"`
	Unlit    bool          `help:"It ignores the light."`
	Occluder bool          `help:"It only hides what is behind it, and leaves the disc showing."`
	Shadow   engine.Number `help:"The radius of a soft shadow on the solid below it."`
}

type modelLook struct {
	File      modelFile     `help:"A .glb or .gltf file." need:""`
	Tint      engine.Colour `help:"Multiplies its colours." default:"white"`
	Animation engine.Raw    `help:"A clip that it plays over and over, where the type has no animator."`
	finish
	placed

	clip int
}

func (m *modelLook) Setup(c *engine.Compiler) {
	if m.join(c, m); m.role.Kind != nil && m.role.Kind.figure == nil {
		m.role.Kind.figure = m
	}
	if m.clip = -1; m.Animation.Node != nil {
		m.clip = m.File.clip(c, m.Animation.Node)
	}
}

func (m *modelLook) shape(*engine.Context) (*model.Model, geom.Vec) { return m.File.Model, geom.Unit }

// posed gives self's skeleton as it is drawn. It lasts until the next call.
func (m *modelLook) posed(c *engine.Context) *model.Pose {
	p, k := &m.role.Scene.pose, m.role.Kind
	if p.Reset(m.File.Model); k.figure == m && k.animator != nil {
		k.animator.pose(c, p)
	} else if m.clip >= 0 {
		p.Blend(m.clip, looped(c.Age(c.Self), p.Model.Clips[m.clip].Seconds), 1, -1)
	}
	if k.figure == m && k.Limp != nil {
		p.Settle(k.Limp(c.Self))
	} else {
		p.Settle(nil)
	}
	return p
}

func (m *modelLook) show(f *frame, at geom.Affine, opacity float64) {
	k := m.role.Kind
	if limp := k.Limp != nil && k.Limp(f.Self) != nil; !limp {
		if f.shadow(&m.finish, at.At, opacity); !f.sees(m.File.Reach, &at) {
			return
		}
	}
	f.parts(m.posed(&f.Context), &at, &m.finish, draw.Fade(m.Tint.Get(&f.Context), opacity), nil)
}

// Figure gives the type's first model, or nil.
func (k *Kind) Figure() *model.Model {
	if k.figure == nil || k.figure.File.broken {
		return nil
	}
	return k.figure.File.Model
}

// Posed gives the skeleton of self's first model, and the model's place. It lasts until the next call.
func (k *Kind) Posed(c *engine.Context) (*model.Pose, geom.Affine) {
	entity := Place(c.Self)
	return k.figure.posed(c), k.figure.within(c, &entity)
}

// figureFile gives the type's first model, and reports a problem if it has none. It is for Later.
func (k *Kind) figureFile(c *engine.Compiler) *modelFile {
	if k.figure == nil {
		c.Problem(c.Here(""), "the type "+k.Name+" has no model", "give it a model look")
		return &modelFile{broken: true}
	}
	return &k.figure.File
}

// Bone gives the number of one of the first model's nodes, or reports a problem. It is for Later.
func (k *Kind) Bone(c *engine.Compiler, name *engine.Node) int {
	f := k.figureFile(c)
	return f.find(c, "bone", name, func() (names []string) {
		for _, n := range f.Nodes {
			names = append(names, n.Name)
		}
		return names
	})
}

// modelFile is a parameter that names a glTF file.
type modelFile struct {
	*model.Model
	name   string
	broken bool
}

var errReported = errors.New("a file that it names cannot be read")

func (f *modelFile) Bind(c *engine.Compiler, n *engine.Node) {
	known := Of(c).models
	if *f = (modelFile{Model: known[n.Text], name: n.Text}); f.Model != nil {
		return
	}
	f.Model, f.broken = model.Shapes["box"](), true
	name, data := c.Read(n)
	if data == nil {
		return
	}
	m, err := model.Load(data, func(uri string) ([]byte, error) {
		if _, data := c.Read(source.Word(n.Pos, path.Join(path.Dir(name), uri))); data != nil {
			return data, nil
		}
		return nil, errReported
	})
	if err != nil {
		c.Problem(n, fmt.Sprintf("%s: %v", n.Describe(), err), "export it again as plain glTF 2.0, with triangles, PNG or JPEG pictures, and no compression or shape keys")
	} else if c.Afford(n, m.Bytes) {
		f.Model, f.broken, known[n.Text] = m, false, m
	}
}

func (*modelFile) Shape() engine.Shape { return engine.Shape{Type: engine.TypeFile, Of: "model"} }

func (f *modelFile) find(c *engine.Compiler, what string, name *engine.Node, list func() []string) int {
	if f.broken || f.Model == nil {
		return -1
	}
	names := list()
	at := slices.Index(names, name.Text)
	if at < 0 {
		c.Problem(name, fmt.Sprintf("%s has no %s called %s", f.name, what, name.Describe()), source.Suggest(name.Text, names, "name one that it has"))
	}
	return at
}

func (f *modelFile) clip(c *engine.Compiler, name *engine.Node) int {
	return f.find(c, "clip", name, func() (names []string) {
		for _, clip := range f.Clips {
			names = append(names, clip.Name)
		}
		return names
	})
}

// coat is what covers a mesh or a terrain.
type coat struct {
	Picture engine.Picture `help:"A picture on each face."`
	Repeat  []float64      `help:"How many times it repeats, across and down." range:"0 1000"`
	finish

	model *model.Model
}

func (k *coat) cover(c *engine.Compiler, m *model.Model) {
	if k.model = m; k.Repeat != nil && c.Expect(c.Here("repeat"), len(k.Repeat) == 2, "a repeat of two numbers") {
		k.model = m.Tiled(k.Repeat[0], k.Repeat[1])
	}
}

func (k *coat) paint(f *frame, at geom.Affine, colour draw.Color, picture draw.Image) {
	if f.shadow(&k.finish, at.At, float64(colour.A)/255); f.sees(k.model.Rest, &at) {
		f.scene.pose.Reset(k.model)
		f.parts(&f.scene.pose, &at, &k.finish, colour, picture)
	}
}

type meshLook struct {
	Shape string        `help:"Which shape. A plane lies flat, a panel stands and faces +z, and a ramp rises towards -z." default:"box" choices:"box sphere cylinder cone ramp plane panel"`
	W     engine.Number `help:"Its size along x." default:"1"`
	H     engine.Number `help:"Its height. The default is its w."`
	D     engine.Number `help:"Its size along z. The default is its w."`
	Color engine.Colour `help:"Its colour. With alpha it is translucent." default:"white"`
	Video bool          `help:"It shows the disc's picture."`
	coat
	placed
}

func (m *meshLook) Setup(c *engine.Compiler) {
	m.join(c, m)
	if m.cover(c, model.Shapes[cmp.Or(m.Shape, "box")]()); m.Video {
		c.NeedDisc(c.Here("video"))
	}
}

func (m *meshLook) shape(c *engine.Context) (*model.Model, geom.Vec) {
	const least = 1e-3
	w := m.W.Get(c)
	return m.model, geom.V(max(least, w), max(least, m.H.Or(c, w)), max(least, m.D.Or(c, w)))
}

func (m *meshLook) show(f *frame, at geom.Affine, opacity float64) {
	_, size := m.shape(&f.Context)
	picture := m.Picture.Image
	if m.Video {
		picture = f.Disc.Picture()
	}
	m.paint(f, stretched(at, size), draw.Fade(m.Color.Get(&f.Context), opacity), picture)
}

type terrain struct {
	File   engine.Picture  `help:"The heights: black is 0 and white is h. Its top edge lies towards -z." need:""`
	W      float64         `help:"Its size along x." default:"100" range:"0.01 10000"`
	H      float64         `help:"The height of white." default:"10" range:"0 10000"`
	D      float64         `help:"Its size along z." default:"100" range:"0.01 10000"`
	Colors []engine.Colour `help:"Its colours, from the lowest ground to the highest." default:"[darkolivegreen, olivedrab, gray, white]"`
	coat
	placed
}

func (t *terrain) Setup(c *engine.Compiler) {
	t.join(c, t)
	t.model = model.Shapes["plane"]()
	if heights, ok := t.File.Image.(draw.Bitmap); ok && heights.NRGBA != nil && c.Expect(c.Here("colors"), len(t.Colors) > 0, "some colours") {
		t.cover(c, model.Terrain(heights.NRGBA, geom.V(t.W, t.H, t.D), func(height float64) draw.Color {
			return gradient(c.World.For(nil, 0), t.Colors, height)
		}))
		c.Afford(c.Here("file"), t.model.Bytes)
	}
}

func (t *terrain) shape(*engine.Context) (*model.Model, geom.Vec) { return t.model, geom.Unit }

func (t *terrain) show(f *frame, at geom.Affine, opacity float64) {
	t.paint(f, at, draw.Fade(draw.White, opacity), t.Picture.Image)
}
