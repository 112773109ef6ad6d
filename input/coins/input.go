package coins

import (
	"maps"
	"slices"
	"time"

	"upright/appliance/settings"
)

// Rule says what counts as a coin on one input.
type Rule struct {
	Window
	// Trains is what a train of each length pays, and TrainGap the silence that ends one.
	Trains   map[int]settings.Payment
	TrainGap time.Duration
	// Slam is how long pulses are ignored after a slam. Hold is how long a
	// pulse waits for a slam that would cancel it.
	Slam, Hold time.Duration
}

// RuleFor is the rule that the settings give chute 1 or 2.
func RuleFor(money settings.Money, chute int) (Rule, error) {
	in := [...]settings.CoinInput{money.Coin1, money.Coin2}[chute-1]
	trains, err := in.Trains.Parse(settings.LongestTrain)
	if len(trains) == 0 {
		trains = map[int]settings.Payment{in.Pulses: {Chute: chute, Coins: 1}}
	}
	minMS, maxMS, gapMS := in.Window()
	rule := Rule{Window: Window{ms(minMS), ms(maxMS), ms(gapMS)}, Trains: trains, TrainGap: ms(in.TrainMS)}
	if in.Kind == settings.CoinSwitch { // a kick cannot trip an electronic acceptor
		rule.Slam, rule.Hold = ms(money.SlamMS), ms(money.HoldMS)
	}
	return rule, err
}

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// Result is what an input has decided since it was last asked.
type Result struct {
	Paid    []settings.Payment
	Strung  int // pulses that were too long
	Slammed int // pulses that a slam cancelled
	Stray   int // pulses in a train that made no coin
}

// Input decodes one coin switch, pulse acceptor or card reader.
type Input struct {
	rule    Rule
	lengths []int // of the trains that pay, ascending
	contact contact

	slamFrom, slamUntil time.Duration
	shaken              bool            // a slam touched the present pulse
	held                []time.Duration // the ends of good pulses that wait out Hold

	train     int // pulses not yet paid for
	trainOpen bool
	lastPulse time.Duration

	result Result
}

// NewInput starts with the switch open.
func NewInput(rule Rule) *Input {
	return &Input{rule: rule, lengths: slices.Sorted(maps.Keys(rule.Trains)), contact: contact{Window: rule.Window}}
}

// Edge takes a closing or an opening. A repeat of the last one is ignored.
func (in *Input) Edge(closed bool, at time.Duration) {
	if closed == in.contact.closed {
		return
	}
	in.settle(at)
	if !closed {
		in.contact.open(at)
	} else if in.contact.close(at) {
		in.shaken = at >= in.slamFrom && at < in.slamUntil
	}
}

// Abandon forgets a pulse that has begun, and takes the switch as open.
func (in *Input) Abandon() {
	if in.contact.closed {
		in.contact = contact{Window: in.rule.Window}
	}
}

// Slam takes a movement of the tilt switch.
func (in *Input) Slam(at time.Duration) {
	if in.rule.Slam == 0 {
		return
	}
	in.settle(at)
	in.result.Slammed += len(in.held)
	in.held, in.shaken = nil, true
	if at >= in.slamUntil {
		in.slamFrom = at
	}
	in.slamUntil = at + in.rule.Slam
}

// Advance gives everything that has been decided by now.
func (in *Input) Advance(now time.Duration) Result {
	in.settle(now)
	result := in.result
	in.result = Result{}
	return result
}

// Jammed reports whether the switch is stuck closed.
func (in *Input) Jammed(now time.Duration) bool { return now >= in.contact.jamsAt() }

// Due is when, after an Advance to now, Advance or Jammed may next have news.
func (in *Input) Due(now time.Duration) time.Duration {
	due := min(in.contact.due(), in.trainEnds(now))
	if len(in.held) > 0 {
		due = min(due, in.held[0]+in.rule.Hold)
	}
	if !in.Jammed(now) {
		due = min(due, in.contact.jamsAt())
	}
	return due
}

func (in *Input) settle(now time.Duration) {
	switch verdict := in.contact.judge(now); {
	case verdict == tooLong:
		in.result.Strung++
	case verdict == good && in.shaken:
		in.result.Slammed++
	case verdict == good:
		in.held = append(in.held, in.contact.end)
	}
	for len(in.held) > 0 && now >= in.held[0]+in.rule.Hold {
		in.count(in.held[0])
		in.held = in.held[1:]
	}
	if now >= in.trainEnds(now) {
		in.pay()
		in.result.Stray += in.train
		in.trainOpen = false
	}
}

// count adds a pulse to the train. The pulses of a train that seemed to have
// ended still count if this one, delivered late, turns out to continue it.
func (in *Input) count(end time.Duration) {
	if !in.trainOpen && in.contact.start-in.lastPulse >= in.rule.TrainGap {
		in.train = 0
	}
	in.train++
	in.trainOpen, in.lastPulse = true, end
	if len(in.lengths) == 1 { // no longer train could pay differently
		in.pay()
		in.trainOpen = in.train > 0
	}
}

// trainEnds is when the train will be over, unless another pulse is on its way.
func (in *Input) trainEnds(now time.Duration) time.Duration {
	arriving := in.contact.closed && !in.Jammed(now) || in.contact.due() != Never || len(in.held) > 0
	if !in.trainOpen || arriving {
		return Never
	}
	return in.lastPulse + in.rule.TrainGap
}

// pay turns as much of the train as it can into the fewest coins, since coins
// that follow each other closely run together.
func (in *Input) pay() {
	type split struct{ coins, last int }
	best := make([]split, in.train+1)
	payable := 0
	for total := range best {
		for _, length := range in.lengths {
			rest := total - length
			if rest < 0 || rest > 0 && best[rest].coins == 0 {
				continue
			}
			if best[total].coins == 0 || best[rest].coins+1 < best[total].coins {
				best[total], payable = split{best[rest].coins + 1, length}, total
			}
		}
	}
	in.train -= payable
	for ; payable > 0; payable -= best[payable].last {
		in.result.Paid = append(in.result.Paid, in.rule.Trains[best[payable].last])
	}
}
