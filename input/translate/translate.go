// Package translate turns one device's evdev frames into the cabinet's events.
package translate

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/settings"
	"upright/guns"
	"upright/guns/calibration"
	"upright/input"
	"upright/input/keymap"
	"upright/input/mapping"
	"upright/input/node"
)

// Config is how a device is to be read.
type Config struct {
	Seat     input.Player
	Mapping  mapping.Mapping
	Settings settings.Controls
	// Types makes keys give text as well.
	Types bool
	// Gun is set for a gun, and Fit corrects its aim.
	Gun *guns.Profile
	Fit calibration.Fit
	// Rotation is the display's, so that a mouse moves as the player sees it.
	Rotation int
	// Capture reports the device's own controls in place of their events.
	// Coins are still reported, since somebody has paid.
	Capture bool
}

// Output is one result. Either Event or Edge is set.
type Output struct {
	Event input.Event
	// Raw goes with an Aim event: the same aim before calibration.
	Raw guns.Sighting
	// Edge is a control of a captured device.
	Edge *mapping.Edge
}

// Node is the last known state of one of a device's nodes.
type Node struct {
	role node.Role
	keys map[evdev.EvCode]bool
	axes map[evdev.EvCode]evdev.AbsInfo
}

// NewNode starts with no key held and each axis at its described value. Those
// values give no events: many devices show 0 until their first report.
func NewNode(info node.Info) *Node {
	return &Node{role: info.Role(), keys: map[evdev.EvCode]bool{}, axes: maps.Clone(info.Absolute)}
}

// Changes gives the records that would bring the node to a state.
func (n *Node) Changes(to node.State) []node.Record {
	var records []node.Record
	for _, code := range slices.Sorted(maps.Keys(to.Absolute)) {
		if value := to.Absolute[code].Value; value != n.axes[code].Value {
			records = append(records, node.Abs(code, value))
		}
	}
	for _, code := range slices.Sorted(maps.Keys(n.keys)) {
		if n.keys[code] && !slices.Contains(to.Held, code) {
			records = append(records, node.Key(code, false))
		}
	}
	for _, code := range to.Held {
		if !n.keys[code] {
			records = append(records, node.Key(code, true))
		}
	}
	return records
}

// swing is an axis's position, from -1 to 1.
func (n *Node) swing(code evdev.EvCode) float64 {
	axis := n.axes[code]
	return clamp(2*node.Fraction(axis, axis.Value)-1, -1, 1)
}

// contact is one source on one node. A gun's nodes can repeat each other.
type contact struct {
	node   *Node
	source mapping.Source
}

// hold is a closed contact, and the switch that it closed.
type hold struct {
	contact
	closed input.Switch
	// away marks a shot that the gun itself called off screen.
	away bool
}

type analog struct {
	player input.Player
	axis   input.Axis
}

// Translator reads one device. It is not safe for concurrent use.
type Translator struct {
	config  Config
	targets mapping.Mapping // with the seat applied

	held    []hold
	analogs map[analog]float64
	typist  keymap.Typist
	aim     aim
	sensor  sensor

	at  time.Duration
	out []Output
}

// New makes a translator.
func New(c Config) *Translator {
	t := &Translator{analogs: map[analog]float64{}, aim: aim{pointer: guns.Point{X: 0.5, Y: 0.5}}}
	t.Configure(c, 0)
	return t
}

// Configure changes how the device is read. A held switch whose meaning
// changes is released, and its new meaning waits for the next press.
func (t *Translator) Configure(c Config, at time.Duration) []Output {
	t.begin(at)
	targets := mapping.Mapping{}
	for source, target := range c.Mapping {
		seated, ok := target.Seated(c.Seat)
		if ok && (!c.Capture || target.Switch.Chute() != 0) {
			targets[source] = seated
		}
	}
	if !maps.Equal(targets, t.targets) {
		t.release(func(h hold) bool { return h.away || targets[h.source].Switch != h.closed })
		t.centre()
	}
	if c.Seat != t.config.Seat {
		t.leaveScreen()
	}
	if c.Capture != t.config.Capture {
		t.sensor = sensor{}
	}
	t.config, t.targets = c, targets
	return t.out
}

// Unplug releases all that a node held, since its own releases will never arrive.
func (t *Translator) Unplug(n *Node, at time.Duration) []Output {
	t.begin(at)
	t.release(func(h hold) bool { return h.node == n })
	t.typist = keymap.Typist{}
	t.centre()
	t.leaveScreen()
	return t.out
}

// Frame takes the records that a node sent together. Aim comes first, so a
// shot lands where the gun pointed at the end of its frame. The result is
// valid until the next call.
func (t *Translator) Frame(n *Node, records []node.Record, at time.Duration) []Output {
	t.begin(at)
	for _, r := range records {
		if axis, ok := n.axes[r.Code]; ok && r.Type == evdev.EV_ABS {
			t.sensor.noteRest(n, r.Code, t.config.Capture)
			axis.Value = r.Value
			n.axes[r.Code] = axis
		}
	}
	t.track(n, records)
	for _, r := range records {
		const autorepeat = 2
		switch _, isAxis := n.axes[r.Code]; {
		case r.Type == evdev.EV_KEY && r.Value != autorepeat && n.keys[r.Code] != (r.Value != 0):
			t.key(n, r.Code, r.Value != 0)
		case r.Type == evdev.EV_ABS && isAxis && (t.config.Gun == nil || r.Code > evdev.ABS_Y):
			t.axis(n, r.Code)
		}
	}
	return t.out
}

func (t *Translator) begin(at time.Duration) { t.at, t.out = at, t.out[:0] }

func (t *Translator) emit(o Output) {
	o.Event.At = t.at
	t.out = append(t.out, o)
}

func (t *Translator) key(n *Node, code evdev.EvCode, down bool) {
	n.keys[code] = down
	if t.config.Types && !t.config.Capture && code < evdev.BTN_MISC {
		t.emit(Output{Event: input.Keystroke(uint16(code), down)})
	}
	source := mapping.Key(code)
	t.set(contact{n, source}, down)
	if target := t.targets[source]; target.Axis != "" {
		push := 0.0
		if down {
			push = 1
		}
		t.push(target, push)
	}
	text := t.typist.Key(code, down)
	if t.config.Capture {
		t.emit(Output{Edge: &mapping.Edge{Source: source, Down: down}})
	} else if t.config.Types && text != "" {
		t.emit(Output{Event: input.Event{Kind: input.Type, Text: text}})
	}
}

func (t *Translator) axis(n *Node, code evdev.EvCode) {
	swing := n.swing(code)
	// The side that the stick has left opens before the other closes.
	parts := [...]mapping.Part{mapping.Negative, mapping.Positive, mapping.Whole, mapping.Inverted}
	if swing < 0 {
		parts[0], parts[1] = parts[1], parts[0]
	}
	for _, part := range parts {
		c := contact{n, mapping.Abs(code, part)}
		target, bound := t.targets[c.source]
		switch travel := travel(swing, part); {
		case !bound:
		case target.Axis == "":
			t.set(c, t.closes(travel, t.holds(c)))
		case target.Part == mapping.Whole && (part == mapping.Whole || part == mapping.Inverted):
			t.move(analog{target.Player, target.Axis}, t.outsideDeadZone(2*travel-1))
		default:
			t.push(target, t.outsideDeadZone(travel))
		}
	}
	if t.config.Capture {
		t.sense(n, code)
	}
}

// travel is how far an axis has gone through one of its parts, from 0 to 1.
func travel(swing float64, part mapping.Part) float64 {
	switch part {
	case mapping.Positive:
		return max(swing, 0)
	case mapping.Negative:
		return max(-swing, 0)
	case mapping.Inverted:
		return (1 - swing) / 2
	}
	return (1 + swing) / 2
}

// closes has hysteresis, so a stick that rests on the threshold does not chatter.
func (t *Translator) closes(travel float64, closed bool) bool {
	const opensAt = 0.7
	threshold := float64(t.config.Settings.StickPress) / 100
	if closed {
		threshold *= opensAt
	}
	return travel > threshold
}

func (t *Translator) outsideDeadZone(v float64) float64 {
	dead := float64(t.config.Settings.DeadZone) / 100
	if math.Abs(v) <= dead {
		return 0
	}
	return (v - math.Copysign(dead, v)) / (1 - dead)
}

// push drives an axis from a source that goes from 0 to 1.
func (t *Translator) push(target mapping.Target, amount float64) {
	a := analog{target.Player, target.Axis}
	switch now := t.analogs[a]; {
	case target.Part == mapping.Whole:
		t.move(a, 2*amount-1)
	case target.Part == mapping.Positive && (amount > 0 || now > 0):
		t.move(a, amount)
	case target.Part == mapping.Negative && (amount > 0 || now < 0):
		t.move(a, 0-amount)
	}
}

func (t *Translator) move(a analog, value float64) {
	if t.analogs[a] != value {
		t.analogs[a] = value
		t.emit(Output{Event: input.Event{Kind: input.Move, Player: a.player, Axis: a.axis, Value: value}})
	}
}

func (t *Translator) centre() {
	for _, a := range slices.SortedFunc(maps.Keys(t.analogs), func(a, b analog) int {
		return cmp.Or(cmp.Compare(a.player, b.player), cmp.Compare(a.axis, b.axis))
	}) {
		t.move(a, 0)
	}
}

func (t *Translator) holds(c contact) bool {
	return slices.ContainsFunc(t.held, func(h hold) bool { return h.contact == c })
}

func (t *Translator) isClosed(s input.Switch) bool {
	return slices.ContainsFunc(t.held, func(h hold) bool { return h.closed == s })
}

// set closes or opens a contact. A switch is closed while any of its contacts is.
func (t *Translator) set(c contact, down bool) {
	if !down {
		t.release(func(h hold) bool { return h.contact == c })
		return
	}
	h := t.resolve(c)
	if h.closed.Control == input.None || t.holds(c) {
		return
	}
	already := t.isClosed(h.closed)
	t.held = append(t.held, h)
	if already {
		return
	}
	if h.closed.Control == input.Trigger {
		t.aimBeforeShot(h.away)
	}
	t.emit(Output{Event: input.Edge(h.closed, true)})
}

func (t *Translator) release(which func(hold) bool) {
	for i := slices.IndexFunc(t.held, which); i >= 0; i = slices.IndexFunc(t.held, which) {
		h := t.held[i]
		t.held = slices.Delete(t.held, i, i+1)
		if !t.isClosed(h.closed) {
			t.emit(Output{Event: input.Edge(h.closed, false)})
		}
	}
}

func clamp(v, least, most float64) float64 { return min(max(v, least), most) }
