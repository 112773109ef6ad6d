package shell

import (
	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type tally struct {
	Lines   []tallyLine      `help:"The bonuses." need:""`
	Into    engine.Place     `help:"The var that gets their total." default:"score"`
	Seconds engine.Number    `help:"How long each line takes." default:"0.6"`
	Title   engine.Text      `help:"A heading."`
	Total   engine.Text      `help:"The label of the last line." default:"TOTAL"`
	Sound   engine.SoundFile `help:"A sound for each line."`

	sheet *tallySheet
}

type tallyLine struct {
	Label engine.Text       `help:"What it is for." need:""`
	Value engine.Number     `help:"What it is worth." need:""`
	When  engine.Conditions `help:"It is left out unless this holds."`
}

// tallySheet shows one tally at a time. Another waits for it, as two players' do.
type tallySheet struct{ state sheetState }

type sheetState struct {
	Title string
	Rows  []sheetRow
	// Shown counts the rows that have appeared. Fresh is how many more ticks the sheet stays unless its rule keeps it.
	Shown, Fresh int
}

type sheetRow struct {
	Label string
	Value float64
}

func (t *tallySheet) Kept() engine.Part { return &t.state }
func (t *tallySheet) Clear()            { t.state = sheetState{} }
func (*tallySheet) Depth() int          { return engine.DepthTop }

func (t *tallySheet) Step(*engine.Context) { t.state.Fresh = max(0, t.state.Fresh-1) }

func (t *tally) Setup(c *engine.Compiler) { t.sheet = engine.Shared[tallySheet](c) }
func (*tally) Do(*engine.Context)         {}

// Done keeps the ticks since its turn came in Scratch[0].
func (t *tally) Done(c *engine.Context) bool {
	sheet := &t.sheet.state
	if c.Scratch[0] == 0 {
		if sheet.Fresh > 0 {
			return false
		}
		t.fill(c, sheet)
	}
	c.Scratch[0]++
	sheet.Fresh = 2
	const linger = 2
	due := int(c.Scratch[0]) / max(1, t.Seconds.Ticks(c))
	if due > sheet.Shown && sheet.Shown < len(sheet.Rows) {
		c.Mixer.Effect(t.Sound.Sound)
		if sheet.Shown++; sheet.Shown == len(sheet.Rows) {
			t.Into.Add(c, sheet.Rows[sheet.Shown-1].Value)
		}
	}
	if due < len(sheet.Rows)+linger {
		return false
	}
	t.sheet.Clear()
	return true
}

func (t *tally) fill(c *engine.Context, sheet *sheetState) {
	*sheet = sheetState{Title: t.Title.Get(c)}
	total := 0.0
	for i := range t.Lines {
		if line := &t.Lines[i]; line.When.Holds(c) {
			row := sheetRow{line.Label.Get(c), float64(line.Value.Int(c))}
			sheet.Rows, total = append(sheet.Rows, row), total+row.Value
		}
	}
	sheet.Rows = append(sheet.Rows, sheetRow{t.Total.Get(c), total})
}

func (t *tallySheet) Draw(cv *engine.Canvas) {
	sheet := &t.state
	if sheet.Fresh == 0 {
		return
	}
	style := lettering(cv, 6.5, draw.White)
	pitch := style.Size * 1.15
	r := view.Rect{X: cv.Width * 0.26, Y: cv.Height * 0.42, W: cv.Width * 0.48, H: pitch * (float64(len(sheet.Rows)) + 0.6)}
	if sheet.Title != "" {
		r.H += pitch
	}
	drawPanel(cv, r, mist)
	y := r.Y + pitch*0.8
	if sheet.Title != "" {
		cv.Text(cv.Width/2, y, lettering(cv, 6.5, mist), sheet.Title)
		y += pitch
	}
	for i, row := range sheet.Rows[:sheet.Shown] {
		if i == len(sheet.Rows)-1 {
			style.Color = gold
		}
		drawRow(cv, r.Inset(style.Size*0.7), y+float64(i)*pitch, style, row.Label, engine.Num(row.Value).String())
	}
}
