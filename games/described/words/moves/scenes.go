package moves

import (
	"cmp"
	"fmt"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/words/shell"
)

type scene struct {
	Clip   engine.ClipRef    `help:"Its stretch of the disc." need:""`
	Name   string            `help:"What rules and outcomes call it. The default is its clip's name."`
	Moves  []move            `help:"Its moves, in order."`
	Next   *outcome          `help:"What follows it, unless a move has said. The default is the next scene that is not a branch, or the level's end."`
	Branch bool              `help:"It is reached only by name."`
	When   engine.Conditions `help:"In turn, it is passed over unless this holds."`
	Mirror *mirror           `help:"A copy of it on the disc, with left and right swapped."`

	// id counts all scenes from 1. List is its level's, and place is where it is there.
	id, place int
	list      *sceneList
}

func (*scene) Noun() string { return "scene" }

type mirror struct {
	Offset  int           `help:"How many frames after the scene its copy is." need:""`
	Deaths  int           `help:"The same for its moves' deaths."`
	Percent engine.Number `help:"How often the copy is played." default:"50"`
}

type move struct {
	From int `help:"The frame at which its window opens, counted from the scene's first." need:"" range:"0 1e8"`
	To   int `help:"The last frame of its window." need:"" range:"0 1e8"`
	task
	Death  engine.ClipRef    `help:"The clip for getting it wrong. The default is from the deaths table."`
	Then   *outcome          `help:"Where making it leads."`
	Wrong  string            `help:"What a wrong answer is: a failure, ignored, or as good as right." default:"fail" choices:"fail harmless right"`
	Missed string            `help:"The same for no answer." default:"fail" choices:"fail harmless right"`
	Points engine.Number     `help:"What it scores, in place of the qte's."`
	Hint   engine.Text       `help:"What the reading hint gives once it has gone wrong."`
	When   engine.Conditions `help:"It is passed over unless this holds."`
	Simple *task             `help:"An easier judge, for when the qte's simple holds."`
}

func (m *move) Setup(c *engine.Compiler) {
	m.task.Setup(c)
	if checkWindow(c, float64(m.From), float64(m.To)); m.Simple != nil {
		m.Simple.Name = m.Name
	}
}

func (s *scene) check(c *engine.Compiler, at *engine.Node) {
	clip := s.Clip.Fixed()
	for i, item := range cmp.Or(at.Get("moves"), &engine.Node{}).Each() {
		m := &s.Moves[i]
		if clip != nil && clip.To > 0 && m.To > clip.To-clip.From {
			c.Problem(item, fmt.Sprintf("the window ends at frame %d of a scene whose last is %d", m.To, clip.To-clip.From), "count a move's frames from the start of its scene")
		}
		if i > 0 && m.From <= s.Moves[i-1].To && m.When == nil && s.Moves[i-1].When == nil {
			c.Problem(item, "this window opens before the last one has closed", fmt.Sprintf("start it at frame %d or later", s.Moves[i-1].To+1))
		}
	}
	if s.Mirror != nil && clip != nil {
		c.CheckFrame(at.Get("mirror"), clip.To+s.Mirror.Offset)
	}
}

type sceneList struct {
	Items  []sceneItem `whole:""`
	scenes []*scene
}

// sceneItem compiles a scene into the one that its name leads to.
type sceneItem struct{ *scene }

func (*sceneItem) Shape() engine.Shape { return engine.ShapeOf[scene]() }

func (it *sceneItem) Bind(c *engine.Compiler, n *engine.Node) {
	name := cmp.Or(n.Get("name"), n.Get("clip"), n)
	if it.scene = (&scene{}); name.Kind == source.Text {
		it.scene = engine.Define[scene](c, name)
	}
	c.Bind(n, it.scene)
	d := engine.Shared[director](c)
	d.scenes = append(d.scenes, it.scene)
	it.Name, it.id = cmp.Or(name.Text, fmt.Sprint("scene", len(d.scenes))), len(d.scenes)
	it.check(c, n)
}

func (l *sceneList) Setup(c *engine.Compiler) {
	for i, it := range l.Items {
		it.list, it.place, l.scenes = l, i, append(l.scenes, it.scene)
	}
	d := engine.Shared[director](c)
	d.shell = shell.Of(c)
	c.Later(func() {
		if d.qte == nil {
			c.Problem(c.Here(""), "nothing plays these scenes", "give a type the qte behaviour, and place it in the level's room or the hud")
		}
	})
}

// after gives the first scene in turn from a place on, or nil.
func (l *sceneList) after(c *engine.Context, place int) *scene {
	for _, s := range l.scenes[place:] {
		if !s.Branch && s.When.Holds(c) {
			return s
		}
	}
	return nil
}

// Opening implements engine.Opener.
func (l *sceneList) Opening(c *engine.Context) (later int) {
	c.Rehearse(func() { later = l.after(c, 0).opening(c) })
	return later
}

// take draws which clip of a scene is played.
func (s *scene) take(c *engine.Context) (clip engine.Clip, mirrored bool) {
	if clip = s.Clip.Get(c); s.Mirror != nil && c.Random()*100 < s.Mirror.Percent.Get(c) {
		clip.From, clip.To, mirrored = clip.From+s.Mirror.Offset, clip.To+s.Mirror.Offset, true
	}
	return clip, mirrored
}

func (s *scene) opening(c *engine.Context) int {
	if s == nil {
		return 0
	}
	c.Renew(engine.PerScene)
	clip, _ := s.take(c)
	return clip.From + 1
}

func scenesOf(level *shell.Level) *sceneList {
	return engine.PartAmong[sceneList](level.Parts)
}

type goScene struct {
	Scene    engine.Vary[engine.Ref[scene]] `help:"The scene. If it is in another level, that level begins there." need:""`
	director *director
}

func (g *goScene) Setup(c *engine.Compiler) { g.director = engine.Shared[director](c) }
func (g *goScene) Do(c *engine.Context)     { g.director.cut(c, g.Scene.Get(c).To) }

type skipMove struct{ director *director }

func (s *skipMove) Setup(c *engine.Compiler) { s.director = engine.Shared[director](c) }

func (s *skipMove) Do(c *engine.Context) {
	if d := s.director; d.current() != nil {
		d.pass(c)
	}
}
