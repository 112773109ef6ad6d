package devices

import (
	"fmt"

	"github.com/holoplot/go-evdev"

	"upright/guns"
	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
	"upright/input/recognize"
	"upright/input/seats"
)

// Status is what became of a device.
type Status string

// The outcomes. The last two come with a reason.
const (
	Ready   Status = "ready"
	Skipped Status = "skipped"
	Failed  Status = "failed"
)

// Device is one entry of the roster.
type Device struct {
	// ID is empty for a device that is of no use to the cabinet.
	ID     ID             `json:"id,omitzero"`
	Name   string         `json:"name"`
	Kind   recognize.Kind `json:"kind"`
	Model  string         `json:"model"`
	Port   string         `json:"port"`
	Nodes  []string       `json:"nodes"`
	Seat   input.Player   `json:"seat,omitzero"`
	Status Status         `json:"status"`
	Reason string         `json:"reason,omitzero"`
	// Advice is something that the owner should know about a working device.
	Advice string `json:"advice,omitzero"`
	// Mapped is set if the owner has bound any of its controls.
	Mapped bool `json:"mapped,omitzero"`

	// The rest is set for guns.
	node.Siblings
	Profile     string      `json:"profile,omitzero"`
	Feedback    string      `json:"feedback,omitzero"`
	NeedsBorder bool        `json:"needs_border,omitzero"`
	Method      guns.Method `json:"method,omitzero"`
	// Calibrated is set if a calibration is stored for this screen.
	Calibrated bool `json:"calibrated,omitzero"`

	// stepper is the hidraw node that takes calibration steps.
	stepper string
}

// Survey gives the roster without grabbing a device or writing a file, so it
// can run beside a Hub. The error lists stored files that cannot be used, and
// the roster is good all the same.
func Survey(o Options) ([]Device, error) {
	k, problems := learn(o)
	if k == nil {
		return nil, problems
	}
	found, _ := k.seat(k.root.Nodes())
	roster := make([]Device, len(found))
	for i, f := range found {
		for _, n := range f.Nodes {
			if f.skipped != "" {
				break
			}
			conn, err := k.options.Connect(n.Path, false)
			if err == nil {
				err = conn.Close()
			}
			if err != nil {
				f.failure = err
			}
		}
		roster[i] = k.describe(f)
	}
	return roster, problems
}

// finding is a device and what has been decided about it.
type finding struct {
	recognize.Device
	record  seats.Record
	skipped string
	failure error
}

// seat recognises and seats nodes. It gives the book as it should be stored.
func (k *knowledge) seat(nodes []node.Info) ([]finding, seats.Book) {
	var found []finding
	var candidates []seats.Candidate
	for _, d := range recognize.Group(nodes, k.catalog) {
		f := finding{Device: d, skipped: k.skipReason(d)}
		found = append(found, f)
		if f.skipped == "" {
			candidates = append(candidates, d.Candidate)
		}
	}
	book, places := k.book.Admit(candidates)
	for i := range found {
		if found[i].skipped == "" {
			found[i].record, places = book[places[0]], places[1:]
		}
	}
	return found, book
}

func (k *knowledge) describe(f finding) Device {
	d := Device{
		ID: f.record.ID, Name: f.Name, Kind: f.Kind, Model: f.Model, Port: f.Port,
		Seat: f.record.Seat, Status: Ready, Mapped: len(f.record.Mapping) > 0,
	}
	for _, n := range f.Nodes {
		d.Nodes = append(d.Nodes, n.Path)
	}
	switch {
	case f.skipped != "":
		d.Status, d.Reason = Skipped, f.skipped
		return d
	case f.failure != nil:
		d.Status, d.Reason = Failed, f.failure.Error()
	case !d.Seat.Valid():
		d.Status, d.Reason = Skipped, fmt.Sprintf("all %d seats have one of its kind", input.Players)
	}
	if f.Kind == recognize.Encoder && !givesFirstCoin(k.layout(f.Device).With(f.record.Mapping)) {
		d.Advice = "Coin 1 is ignored, because Start 1 with button 1 sends the same key. " +
			"Use the Coin 2 pin, or turn off the encoder's shift function and say so under Controls (controls.ipac_shift_off)."
	}
	if p := f.Profile; p != nil {
		d.Siblings = f.Nodes[0].Siblings
		d.Profile, d.Feedback, d.NeedsBorder, d.Method = p.ID, p.Feedback, p.Border, p.Calibration
		_, d.Calibrated = k.fits.Get(d.ID, k.options.Screen)
		if !p.Border {
			d.Camera = "" // any other camera merely shares a hub
		}
		if p.Hidraw < len(d.Hidraw) {
			d.stepper = d.Hidraw[p.Hidraw]
		}
	}
	return d
}

func givesFirstCoin(m mapping.Mapping) bool {
	for source, target := range m {
		// Key 7 is the third slot, which two-player encoders have no pin for.
		if target.Switch.Control == input.Coin1 && source != mapping.Key(evdev.KEY_7) {
			return true
		}
	}
	return false
}
