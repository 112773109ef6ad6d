package devices

import (
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"

	"upright/input"
	"upright/input/node"
	"upright/input/recognize"
	"upright/input/seats"
	"upright/input/translate"
)

// scan brings open nodes, seats and the roster into line with what is plugged
// in now. The caller holds h.admin.
func (h *Hub) scan() {
	found, book := h.seat(h.present())
	wanted := map[*link]bool{}
	units := map[ID]*unit{}
	roster := make([]Device, len(found))
	for i, f := range found {
		if f.skipped == "" {
			var links []*link
			links, f.failure = h.connect(f.Device)
			units[f.record.ID] = h.configure(f, links)
			for _, l := range links {
				wanted[l] = true
			}
			h.bindSerial(f.Device)
		}
		roster[i] = h.describe(f)
	}
	for instance, l := range h.links {
		if !wanted[l] {
			h.unplug(l)
			delete(h.links, instance)
		}
	}
	h.units = units
	h.remember(book)
	h.announce(roster)
}

// present lists the nodes that are plugged in, and forgets links that have ended.
func (h *Hub) present() []node.Info {
	nodes := h.root.Nodes()
	h.live.Lock()
	defer h.live.Unlock()
	maps.DeleteFunc(h.links, func(_ string, l *link) bool { return l.dead })
	return nodes
}

// connect opens those of a device's nodes that are not open yet, and fills in their ranges.
func (h *Hub) connect(d recognize.Device) (links []*link, failure error) {
	// On a desktop, guns and encoders are grabbed too, or the window would
	// take them for its mouse and keyboard and count everything twice.
	grab := h.options.Cabinet || d.Kind != recognize.Pad
	for i, info := range d.Nodes {
		l := h.links[info.Instance]
		if l == nil {
			var err error
			if l, err = h.open(info, grab); err != nil {
				failure = err
				continue
			}
			h.links[info.Instance] = l
		}
		d.Nodes[i].Absolute = l.info.Absolute
		links = append(links, l)
	}
	return links, failure
}

func (h *Hub) open(info node.Info, grab bool) (*link, error) {
	conn, err := h.options.Connect(info.Path, grab)
	if err != nil {
		return nil, err
	}
	state, err := conn.State()
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot read the state of %s: %w", info.Path, err)
	}
	info.Absolute = state.Absolute
	return &link{info: info, conn: conn, state: translate.NewNode(info), opened: state}, nil
}

// configure applies a device's seat, mapping and calibration, and starts reading its new nodes.
func (h *Hub) configure(f finding, links []*link) *unit {
	id := f.record.ID
	config := translate.Config{
		Seat: f.record.Seat, Mapping: h.layout(f.Device).With(f.record.Mapping),
		Settings: h.options.Settings, Rotation: h.options.Rotation,
		Types: f.Types(), Gun: f.Profile, Capture: id == h.captured,
	}
	config.Fit, _ = h.fits.Get(id, h.options.Screen)

	h.live.Lock()
	defer h.live.Unlock()
	u := h.units[id]
	if u == nil {
		u = &unit{id: id, translator: translate.New(config)}
	}
	h.publish(u, u.translator.Configure(config, input.Now()), true)
	for _, l := range links {
		h.hand(l, u)
		if !l.reading {
			l.reading = true
			// A switch that is stuck from the start must be seen to be stuck.
			h.publish(u, u.translator.Frame(l.state, l.state.Changes(l.opened), input.Now()), true)
			h.running.Go(func() { h.read(l) })
		}
	}
	return u
}

// bindSerial makes the serial port of a gun that has no driver of its own appear.
func (h *Hub) bindSerial(d recognize.Device) {
	first := d.Nodes[0]
	if !h.options.Cabinet || d.Profile == nil || !d.Profile.BindSerial || first.Siblings.SerialPort != "" || h.bound[d.Model] {
		return
	}
	h.bound[d.Model] = true
	if err := h.root.BindSerial(first.ID); err != nil {
		slog.Warn("a gun will have no recoil", "gun", d.Name, "error", err)
	}
}

// remember stores new seats. If the disk fails they still hold until the next boot.
func (h *Hub) remember(book seats.Book) {
	if !h.unsaved && reflect.DeepEqual(book, h.book) {
		return
	}
	h.book = book
	err := h.bookFile.Save(book)
	if h.unsaved = err != nil; h.unsaved {
		slog.Error("seats cannot be saved", "error", err)
	}
}

func (h *Hub) announce(roster []Device) {
	if reflect.DeepEqual(roster, h.roster) {
		return
	}
	for _, d := range roster {
		if d.Status != Skipped && !slices.ContainsFunc(h.roster, func(old Device) bool { return reflect.DeepEqual(old, d) }) {
			slog.Info("input device", "name", d.Name, "id", d.ID, "seat", d.Seat, "status", d.Status, "reason", d.Reason)
		}
	}
	h.roster = roster
	select {
	case <-h.rosters:
	default:
	}
	h.rosters <- roster
}
