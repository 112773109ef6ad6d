package singe

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"upright/games/lua"
	"upright/games/singe/overlay"
	"upright/runtime/draw"
	"upright/runtime/fonts"
	"upright/runtime/stage"
	"upright/runtime/typeface"
)

// subtitle is one entry of a SubRip file. Its times are in seconds.
type subtitle struct {
	from, until float64
	text        string
}

var (
	timingPattern = regexp.MustCompile(`^(\d+):(\d+):(\d+)[,.](\d+)\s*-->\s*(\d+):(\d+):(\d+)[,.](\d+)`)
	markupPattern = regexp.MustCompile(`</?[a-zA-Z][^>]*>|\{\\[^}]*\}`)
)

// parseSubtitles gives the entries that it can read, in order of time.
func parseSubtitles(file []byte) (all []subtitle) {
	seconds := func(parts []string) (total float64) {
		for _, part := range []string{parts[0], parts[1], parts[2] + "." + parts[3]} {
			n, _ := strconv.ParseFloat(part, 64) // they are digits
			total = 60*total + n
		}
		return total
	}
	const maxLines = 6
	room := 0
	for line := range strings.Lines(latin1(withoutBOM(file))) {
		line = strings.TrimSpace(line)
		if times := timingPattern.FindStringSubmatch(line); times != nil {
			all, room = append(all, subtitle{from: seconds(times[1:]), until: seconds(times[5:])}), maxLines
		} else if line == "" {
			room = 0
		} else if room > 0 {
			all[len(all)-1].text += markupPattern.ReplaceAllString(line, "") + "\n"
			room--
		}
	}
	slices.SortStableFunc(all, func(a, b subtitle) int { return cmp.Compare(a.from, b.from) })
	return all
}

// caption is text whose top is at a percentage of the picture's height.
type caption struct {
	text   string
	height int
}

// captionState draws subtitles and banners, on an overlay of their own that a script cannot clear.
type captionState struct {
	overlay *overlay.Overlay
	face    *typeface.Face
	shown   caption

	subtitles      []subtitle
	enabled        bool
	subtitleHeight int
	// cleared is the subtitle that the script has put away.
	cleared    *subtitle
	banner     caption
	bannerEnds int
}

const captionRows, captionSize = 720, 30

func (g *Game) subtitle() *subtitle {
	c := &g.captions
	if !c.enabled || len(c.subtitles) == 0 {
		return nil
	}
	now := float64(g.disc.Frame()) / g.disc.rate
	after, _ := slices.BinarySearchFunc(c.subtitles, now+1e-6, func(s subtitle, now float64) int { return cmp.Compare(s.from, now) })
	if after == 0 || now > c.subtitles[after-1].until {
		return nil
	}
	return &c.subtitles[after-1]
}

func (g *Game) showCaption() (err error) {
	c := &g.captions
	var next caption
	if due := g.subtitle(); g.ticks < c.bannerEnds {
		next = c.banner
	} else if due != c.cleared {
		if c.cleared = nil; due != nil {
			next = caption{due.text, c.subtitleHeight}
		}
	}
	if next == c.shown {
		return nil
	}
	if c.shown = next; c.face == nil {
		if c.face, err = typeface.Open(fonts.Bold, captionSize); err != nil {
			return err
		}
	}
	size := image.Pt(min(int(captionRows*g.Aspect()), draw.MaxSide), captionRows)
	c.overlay.Resize(size)
	c.overlay.Clear(color.NRGBA{})
	lines := slices.Collect(strings.Lines(next.text))
	top := min(size.Y*next.height/100, size.Y-len(lines)*c.face.Height)
	for i, text := range lines {
		line := g.fonts.sprite(overlay.Lettering{Face: c.face, Text: strings.TrimSpace(text), Ink: draw.White})
		area := line.Bounds().Add(image.Pt((size.X-line.Bounds().Dx())/2, top+i*c.face.Height))
		c.overlay.Fill(image.Rect(area.Min.X-12, area.Min.Y, area.Max.X+12, area.Max.Y), color.NRGBA{R: 16, G: 16, B: 16, A: 215})
		c.overlay.Blit(line, line.Bounds(), area, overlay.Mode{Blend: true})
	}
	c.overlay.Show()
	return nil
}

func (g *Game) defineCaptions() {
	const maxBanner, bannerTicks = 60, 2 * stage.TickRate
	c := &g.captions
	c.overlay, c.subtitleHeight = overlay.New(image.Point{}), 80
	height := func(v lua.Value, otherwise int) int {
		if v.Int() < 1 || v.Int() > 95 {
			return otherwise
		}
		return v.Int()
	}
	g.setter("overlayBanner", "s|sn", func(call *lua.Call) {
		if text := call.Arg(0).Text(); len(text) <= maxBanner {
			c.banner, c.bannerEnds = caption{text, height(call.Arg(1), 47)}, g.ticks+bannerTicks
		}
	})
	g.publish("srtLoad", func(call *lua.Call) error {
		if g.disc.rate == 0 {
			return errors.New("discSetFPS must be called first")
		}
		file, _ := g.files.Read(call.Arg(0).Text()) // the script is told that there are none
		c.subtitles = parseSubtitles(file)
		call.Return(lua.Bool(len(c.subtitles) > 0))
		return nil
	})
	g.setter("srtEnable", "b", func(call *lua.Call) { c.enabled = call.Arg(0).True() })
	g.setter("srtPosition", "n", func(call *lua.Call) { c.subtitleHeight = height(call.Arg(0), c.subtitleHeight) })
	g.action("srtClear", func() { c.cleared, c.bannerEnds = g.subtitle(), 0 })
}
