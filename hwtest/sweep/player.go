package sweep

import (
	"math/rand/v2"

	"upright/games/singe"
	"upright/input"
)

// move is one way of working the controls, repeated until another is chosen.
type move struct {
	// controls are pressed together. A trigger fires at x and y.
	controls [2]input.Control
	x, y     float64
	// held keeps them closed, and alternating presses them in turn.
	held, alternating bool
}

var directions = []input.Control{input.Up, input.Down, input.Left, input.Right}

// player knows nothing of any title. It tries moves at random, and repeats at
// the same frames those that scored.
type player struct {
	dice   *rand.Rand
	scored map[int]move
	// gun and stick count the scores made with each.
	gun, stick int

	move move
	// since and sinceFrame are when the move was chosen.
	since, sinceFrame int
	down              []input.Switch
	before            singe.Status
	shots             int
}

func newPlayer(seed uint64) *player {
	return &player{dice: rand.New(rand.NewPCG(seed, 0)), scored: map[int]move{}}
}

func (m move) shoots() bool { return m.controls[0] == input.Trigger }

func (p *player) invent(shoot bool) move {
	if shoot {
		return move{controls: [2]input.Control{input.Trigger}, x: 0.03 + 0.94*p.dice.Float64(), y: 0.1 + 0.8*p.dice.Float64()}
	}
	direction := directions[p.dice.IntN(4)]
	switch roll := p.dice.IntN(32); {
	case roll < 16:
		return move{controls: [2]input.Control{direction}}
	case roll < 21:
		return move{controls: [2]input.Control{input.Button1}}
	case roll < 23:
		return move{controls: [2]input.Control{input.Button2 + input.Control(roll%2)}}
	case roll < 25:
		return move{controls: [2]input.Control{directions[p.dice.IntN(2)], directions[2+p.dice.IntN(2)]}}
	case roll < 27:
		return move{controls: [2]input.Control{direction, input.Button1}}
	case roll < 29:
		return move{controls: [2]input.Control{[]input.Control{direction, input.Button1}[roll%2]}, held: true}
	case roll < 31:
		return move{controls: [][2]input.Control{{input.Left, input.Right}, {input.Button1, input.Button2}}[roll%2], alternating: true}
	}
	return move{}
}

// study remembers a move that has just scored, and chooses the next.
func (p *player) study(tick int, now singe.Status) {
	const shotFrames, moveFrames, patience = 2, 90, 150
	scored := now.Score > p.before.Score
	if _, known := p.scored[p.before.Frame]; scored && !known {
		first := max(p.sinceFrame, p.before.Frame-moveFrames)
		if p.move.shoots() {
			first = p.before.Frame - shotFrames
			p.gun++
		} else {
			p.stick++
		}
		for frame := first; frame <= p.before.Frame+1; frame++ {
			p.scored[frame] = p.move
		}
	}
	sought := now.Seeks.Searches != p.before.Seeks.Searches
	still := now.Frame == p.before.Frame && tick-p.since > patience
	known, ok := p.scored[now.Frame]
	_, wasKnown := p.scored[p.before.Frame]
	switch {
	case ok && known == p.move && !still:
	case ok && !still:
		p.move, p.since, p.sinceFrame = known, tick, now.Frame
	case scored || sought || wasKnown && !ok || tick-p.since > patience:
		shoot := p.gun > p.stick || p.gun == p.stick && p.dice.IntN(2) == 0
		p.move, p.since, p.sinceFrame = p.invent(shoot != (still && p.dice.IntN(4) == 0)), tick, now.Frame
	case p.move.shoots() && len(p.down) == 0 && !ok:
		p.move = p.invent(true)
	}
	p.before = now
}

// act gives one tick of input.
func (p *player) act(tick int, now singe.Status) (events []input.Event) {
	if now.Typing {
		const keys = "abcdefghijklmnopqrstuvwxyz    \n\n\n\b"
		if tick%4 == 0 {
			events = append(events, input.Event{Kind: input.Type, Text: string(keys[p.dice.IntN(len(keys))])})
		}
		return events
	}
	p.study(tick, now)
	if len(p.down) > 0 {
		if p.move.held && tick > p.since {
			return nil
		}
		for _, s := range p.down {
			events = append(events, input.Edge(s, false))
		}
		p.down = p.down[:0]
		return events
	}
	if tick%4 != 0 && !p.move.alternating { // a title that skips on a press must get a frame on in between
		return nil
	}
	controls := p.move.controls
	if p.move.alternating {
		controls = [2]input.Control{controls[tick/2%2]}
	}
	if p.move.shoots() {
		// Titles reload by a button, or by a shot off the screen.
		aim := input.Event{Kind: input.Aim, Player: 1, X: p.move.x, Y: p.move.y}
		if p.shots++; p.shots%5 == 0 {
			aim.X, aim.Y, controls[1] = 0.5, 2, input.Reload
		}
		events = append(events, aim)
	}
	for _, control := range controls {
		if control != input.None {
			p.down = append(p.down, control.Of(1))
			events = append(events, input.Edge(control.Of(1), true))
		}
	}
	return events
}
