package singe

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"

	"upright/games/lua"
	"upright/games/singe/overlay"
)

type sprite struct {
	original, shown *overlay.Sprite
	pose            overlay.Pose
	// frames is how many pictures lie side by side in it.
	frames int
	// posedFrame is what spriteRotateFrame prepared.
	posedFrame *overlay.Sprite
	mode       overlay.Mode
	// rekey keeps skipping black after a rotation or scale.
	rekey  bool
	isText bool
	// reel is nil unless the picture is animated.
	reel *reel
}

func (s *sprite) frame(number int) image.Rectangle {
	if number < 1 || number > s.frames {
		number = 1
	}
	width := s.shown.Bounds().Dx() / s.frames
	return image.Rect((number-1)*width, 0, number*width, s.shown.Bounds().Dy())
}

type spriteState struct {
	handles[sprite]
	// loaded shares the pixels of a file between its handles, and users counts those.
	loaded map[string]*overlay.Sprite
	users  map[*overlay.Sprite]int
}

// handleCost is roughly what a handle takes besides its pixels.
const handleCost = 160

// use counts a picture's pixels against the limit for as long as anything holds it.
func (g *Game) use(picture *overlay.Sprite, change int) error {
	if picture == nil {
		return nil
	}
	users, cost := g.sprites.users, handleCost
	before := users[picture]
	if users[picture] += change; before == 0 || users[picture] == 0 {
		cost += 4 * picture.Bounds().Dx() * picture.Bounds().Dy()
	}
	if users[picture] == 0 {
		delete(users, picture)
	}
	return g.charge(change * cost)
}

func (g *Game) replace(slot **overlay.Sprite, picture *overlay.Sprite) error {
	err := errors.Join(g.use(*slot, -1), g.use(picture, 1))
	*slot = picture
	return err
}

func (g *Game) addSprite(picture *overlay.Sprite, s sprite) (int, error) {
	s.pose, s.frames = overlay.Pose{ScaleX: 1, ScaleY: 1}, max(1, s.frames)
	err := errors.Join(g.replace(&s.original, picture), g.replace(&s.shown, picture))
	return g.sprites.add(&s), err
}

func (g *Game) loadSprite(path string, frames int) (int, error) {
	picture := g.sprites.loaded[path]
	if picture == nil {
		file, err := g.files.Read(path)
		if err == nil && frames == 1 && overlay.IsAnimated(file) {
			return g.addAnimation(file)
		} else if err == nil {
			picture, err = overlay.Decode(path, file)
		}
		if err != nil {
			return -1, fmt.Errorf("%s: %w", path, err)
		}
		g.sprites.loaded[path] = picture
	}
	return g.addSprite(picture, sprite{frames: frames, mode: overlay.Mode{SkipBlack: !g.picture.erasing}})
}

func (g *Game) unloadSprite(c *lua.Call) error {
	s := g.sprites.remove(c.Arg(0))
	if s == nil {
		return nil
	}
	err := errors.Join(g.use(s.original, -1), g.use(s.shown, -1), g.use(s.posedFrame, -1))
	if s.reel != nil {
		err = errors.Join(err, g.charge(-s.reel.Bytes))
	}
	if !s.isText && g.sprites.users[s.original] == 0 {
		maps.DeleteFunc(g.sprites.loaded, func(_ string, loaded *overlay.Sprite) bool { return loaded == s.original })
	}
	return err
}

func (g *Game) blit(picture *overlay.Sprite, from, to image.Rectangle, mode overlay.Mode) {
	mode.Blend = mode.Blend || g.picture.blend
	g.picture.overlay.Blit(picture, from, to, mode)
}

func sized(at, size image.Point) image.Rectangle { return image.Rectangle{Min: at, Max: at.Add(size)} }

func centred(r image.Rectangle) image.Rectangle {
	back := func(at, side int) int { return int(float64(at) - float64(side)/2) }
	return sized(image.Pt(back(r.Min.X, r.Dx()), back(r.Min.Y, r.Dy())), r.Size())
}

// scaled takes one scale or two from the arguments that follow the position.
func scaled(size image.Point, scales []lua.Value) image.Point {
	if len(scales) == 0 {
		return size
	}
	return image.Pt(lua.Num(float64(size.X)*scales[0].Float()).Int(), lua.Num(float64(size.Y)*scales[len(scales)-1].Float()).Int())
}

// onSprite makes a function whose last argument is a sprite's handle.
func (g *Game) onSprite(f func(*lua.Call, *sprite) error) lua.Func {
	return func(c *lua.Call) error {
		s, err := g.sprites.get(last(c))
		if err != nil {
			return err
		}
		return f(c, s)
	}
}

func (g *Game) defineSprites() {
	g.sprites.loaded, g.sprites.users = map[string]*overlay.Sprite{}, map[*overlay.Sprite]int{}
	g.loader("spriteLoad", "s", func(c *lua.Call) (int, error) { return g.loadSprite(c.Arg(0).Text(), 1) })
	g.loader("spriteLoadData", "s", func(c *lua.Call) (int, error) {
		picture, err := overlay.Decode("data", []byte(c.Arg(0).Text()))
		if err != nil {
			return -1, err
		}
		return g.addSprite(picture, sprite{mode: overlay.Mode{SkipBlack: !g.picture.erasing}})
	})
	g.loader("spriteLoadFrames", "ns", func(c *lua.Call) (int, error) {
		if frames := c.Arg(0).Int(); frames < 2 || frames > 512 {
			return -1, fmt.Errorf("a strip has from 2 to 512 frames, not %d", frames)
		}
		return g.loadSprite(c.Arg(1).Text(), c.Arg(0).Int())
	})
	g.define("spriteUnload", "n", g.unloadSprite)
	for name, measure := range map[string]func(*sprite) int{
		"spriteGetWidth":    func(s *sprite) int { return s.shown.Bounds().Dx() },
		"spriteGetHeight":   func(s *sprite) int { return s.shown.Bounds().Dy() },
		"spriteFrameWidth":  func(s *sprite) int { return s.frame(1).Dx() },
		"spriteFrameHeight": func(s *sprite) int { return s.frame(1).Dy() },
		"spriteGetFrames":   func(s *sprite) int { return s.frames },
	} {
		g.loader(name, "n", func(c *lua.Call) (int, error) {
			s, err := g.sprites.get(c.Arg(0))
			if err != nil {
				return -1, err
			}
			return measure(s), nil
		})
	}
	g.defineSpriteDrawing()
	g.defineSpritePoses()
	g.defineAnimations()
}

func (g *Game) defineSpriteDrawing() {
	g.strict("spriteDraw", "nnn|nnbn|nnnnn|nnnnbn", g.onSprite(func(c *lua.Call, s *sprite) error {
		if err := g.animate(s); err != nil {
			return err
		}
		to := sized(g.shifted(c), s.shown.Bounds().Size())
		if len(c.Args) >= 5 {
			to.Max = point(c, 2).Add(image.Pt(1, 1))
		}
		if len(c.Args)%2 == 0 && c.Args[len(c.Args)-2].True() {
			to = centred(to)
		}
		g.blit(s.shown, s.shown.Bounds(), to, s.mode)
		return nil
	}))
	g.strict("spriteDrawFrame", "nnnn|nnnnn|nnnnnn", g.onSprite(func(c *lua.Call, s *sprite) error {
		from := s.frame(c.Args[len(c.Args)-2].Int())
		g.blit(s.shown, from, sized(g.shifted(c), scaled(from.Size(), c.Args[2:len(c.Args)-2])), s.mode)
		return nil
	}))
	g.strict("spriteDrawRotatedFrame", "nnn|nnnn|nnnnn", g.onSprite(func(c *lua.Call, s *sprite) error {
		if s.posedFrame == nil {
			return errors.New("no frame was prepared with spriteRotateFrame")
		}
		from := s.posedFrame.Bounds()
		g.blit(s.posedFrame, from, centred(sized(g.shifted(c), scaled(from.Size(), c.Args[2:len(c.Args)-1]))), s.mode)
		return nil
	}))
	g.define("spriteDrawGrid", "nnnnnnn", func(c *lua.Call) error {
		s, err := g.sprites.get(c.Arg(2))
		if err != nil {
			return err
		}
		from := sized(point(c, 3), point(c, 5))
		if !from.In(s.shown.Bounds()) {
			return fmt.Errorf("%v is not within the sprite", from)
		}
		g.blit(s.shown, from, sized(g.shifted(c), from.Size()), s.mode)
		return nil
	})
}

func (g *Game) defineSpritePoses() {
	pose := func(name, letters string, change func(p *overlay.Pose, args []lua.Value)) {
		g.strict(name, letters, g.onSprite(func(c *lua.Call, s *sprite) error {
			before := s.pose
			if change(&s.pose, c.Args[:len(c.Args)-1]); s.isText || s.pose == before && s.shown != s.original {
				return nil
			}
			posed, err := s.original.Posed(s.original.Bounds(), s.pose)
			if err != nil {
				return err
			}
			s.mode.SkipBlack = s.rekey
			return g.replace(&s.shown, posed)
		}))
	}
	rotate := func(p *overlay.Pose, args []lua.Value) { p.Degrees = math.Mod(args[0].Float(), 360) }
	scale := func(p *overlay.Pose, args []lua.Value) {
		p.ScaleX, p.ScaleY = args[0].Float(), args[len(args)-1].Float()
	}
	pose("spriteRotate", "nn", rotate)
	pose("spriteScale", "nn|nnn", scale)
	pose("spriteRotateAndScale", "nnn|nnnn", func(p *overlay.Pose, args []lua.Value) { rotate(p, args); scale(p, args[1:]) })
	pose("spriteQuality", "nn", func(p *overlay.Pose, args []lua.Value) { p.Smooth = args[0].Int() == 1 })
	g.strict("spriteRotateFrame", "nnn", g.onSprite(func(c *lua.Call, s *sprite) error {
		turned := overlay.Pose{ScaleX: 1, ScaleY: 1, Smooth: s.pose.Smooth}
		rotate(&turned, c.Args)
		posed, err := s.shown.Posed(s.frame(c.Arg(1).Int()), turned)
		return errors.Join(err, g.replace(&s.posedFrame, posed))
	}))
	g.strict("spriteResetColorKey", "bn", g.onSprite(func(c *lua.Call, s *sprite) error {
		s.rekey = c.Arg(0).True()
		return nil
	}))
	g.strict("spriteBlend", "bn", g.onSprite(func(c *lua.Call, s *sprite) error {
		s.mode.Blend = c.Arg(0).True()
		return nil
	}))
}
