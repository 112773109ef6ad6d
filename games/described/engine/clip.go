package engine

import (
	"fmt"

	"upright/games/described/source"
)

type reels struct {
	Reels []reel `whole:""`
}

type reelEntry struct {
	File   discFile        `help:"A video file." need:""`
	Start  *int            `help:"The disc frame of its first picture. The default is straight after the file before." range:"0 1e8"`
	Sounds Table[discFile] `help:"For each language, an Ogg Vorbis file that replaces the video's own sound."`
}

// discFile is not looked for at once, since an installed game keeps its disc elsewhere.
type discFile struct{ Raw }

func (*discFile) Shape() Shape { return Shape{Type: TypeFile, Of: "video or sound"} }

type reel struct{ reelEntry }

func (r *reel) Setup(c *Compiler) {
	d := &c.World.Disc
	if r.File.Node == nil {
		d.broken = true
		return
	}
	name := CleanPath(r.File.Text)
	file, err := c.folder.Reel(name)
	if err != nil {
		if found, _ := c.Locate(r.File.Node); found != "" {
			c.Problem(r.File.Node, fmt.Sprintf("%s %v", name, err), "bring it in with `upright games new --video`")
		}
		d.broken = true
		return
	}
	c.World.files[name] = true
	if file.Start = d.Last() + 1; r.Start != nil {
		if *r.Start < file.Start {
			c.Problem(c.Here("start"), fmt.Sprintf("frame %d is already in the file before", *r.Start), fmt.Sprintf("start at %d or later", file.Start))
		}
		file.Start = max(file.Start, *r.Start)
	}
	for _, sound := range r.Sounds {
		if c.CheckLanguage(sound.Key) && file.Sounds[sound.Key.Text] == "" {
			c.Locate(sound.Value.Node)
		}
		c.World.files[CleanPath(sound.Value.Text)] = true
	}
	if d.Files == nil {
		c.World.Width, c.World.Height = float64(Int(Mul(float64(file.Height), file.Aspect)+0.5)), float64(file.Height)
	}
	d.Files = append(d.Files, file)
}

// NeedDisc reports a problem unless the game has a disc.
func (c *Compiler) NeedDisc(at *Node) bool {
	d := &c.World.Disc
	if d.Files == nil && !d.broken {
		c.Problem(at, "the game has no disc", "add footage with `upright games new --video`, or name a video under disc")
	}
	return d.Files != nil && !d.broken
}

// CheckFrame reports a problem unless a frame is on the disc.
func (c *Compiler) CheckFrame(at *Node, frame int) {
	if d := &c.World.Disc; !c.NeedDisc(at) {
		return
	} else if frame > d.Last() {
		c.Problem(at, fmt.Sprintf("frame %d is past the end of the disc", frame), fmt.Sprintf("its last frame is %d", d.Last()))
	} else if file := d.Files.FileAt(frame); file == nil || frame >= file.Start+file.Pictures {
		c.Problem(at, fmt.Sprintf("frame %d is in none of the disc's files", frame), fmt.Sprintf("the first frame is %d; check each file's start", d.Files[0].Start))
	}
}

// Clip is a stretch of the disc, from its first frame to its last. A still has only one.
type Clip struct {
	Name     string
	From, To int
}

type stretch struct {
	From int  `help:"Its first frame." need:""`
	To   *int `help:"Its last frame. Without one it is a still."`
}

// namedClip is an entry of clips.
type namedClip struct{ ClipRef }

func (*namedClip) Noun() string { return "clip" }

// ClipRef is a parameter that takes a clip's name, {from, to}, or a still's frame.
type ClipRef struct{ Vary[clipUse] }

type clipUse struct {
	Clip
	named *ClipRef
}

func (u *clipUse) Bind(c *Compiler, n *Node) {
	if n.Kind == source.Text {
		// Only clips declared before can be named, so that none leads back to itself.
		if named := Declared[namedClip](c, n.Text); named != nil {
			u.named, u.Name = &named.ClipRef, n.Text
			c.named(named.Noun(), n.Text, n, false)
		} else if c.NeedDisc(n) {
			c.unknown("clip", n.Text, c.declaredNames("clip"), n)
		}
		return
	}
	var s stretch
	c.Bind(n, &s)
	u.From, u.To = s.From, s.From
	if s.To == nil {
		c.CheckFrame(n, u.From)
	} else if u.To = *s.To; u.To < u.From {
		c.Problem(n, fmt.Sprintf("the clip ends at frame %d, before it begins", u.To), "swap from and to")
	} else if c.CheckFrame(n, u.To); u.From <= c.World.Disc.Last() {
		c.CheckFrame(n, u.From)
	}
}

func (*clipUse) Shape() Shape { return Shape{Type: TypeClip, Fields: ShapeOf[stretch]().Fields} }

// Get gives the clip that is in force, under the name that it was asked for by.
func (r *ClipRef) Get(c *Context) Clip {
	u := r.Vary.Get(c)
	if u.named == nil {
		return u.Clip
	}
	clip := u.named.Get(c)
	clip.Name = u.Name
	return clip
}

// Fixed gives the clip if there is only one, and otherwise nil.
func (r *ClipRef) Fixed() *Clip {
	switch u := r.Vary.Fixed(); {
	case u == nil:
		return nil
	case u.named != nil:
		return u.named.Fixed()
	default:
		return &u.Clip
	}
}

// Only gives a ClipRef of one clip.
func Only(clip Clip) ClipRef { return ClipRef{Vary[clipUse]{fixed: clipUse{Clip: clip}, given: true}} }

type clipTable struct{}

func (*clipTable) Bind(c *Compiler, n *Node) {
	c.Entries(n, func(_ int, key, value *Node) {
		var clip namedClip
		c.Bind(value, &clip.ClipRef)
		*Define[namedClip](c, key) = clip
	})
}

func (*clipTable) Shape() Shape { return Shape{Type: TypeTable, Item: new(ShapeOf[ClipRef]())} }
