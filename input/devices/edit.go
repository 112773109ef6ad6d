package devices

import (
	"cmp"
	"slices"

	"upright/appliance/settings"
	"upright/guns/calibration"
	"upright/input"
	"upright/input/mapping"
	"upright/input/recognize"
	"upright/input/seats"
)

// SetSeat moves a device to a seat, swapping with whichever of its kind had it.
func (h *Hub) SetSeat(id ID, seat input.Player) error {
	return h.change(func() error { return h.store(h.book.Move(id, seat)) })
}

// Bind lays bindings over a device's mapping and stores them. Nil restores its defaults.
func (h *Hub) Bind(id ID, bindings mapping.Mapping) error {
	return h.change(func() error { return h.store(h.book.Bind(id, bindings)) })
}

// store applies an edit of the book only once it is on disk.
func (h *Hub) store(book seats.Book, err error) error {
	if err == nil {
		err = h.bookFile.Save(book)
	}
	if err == nil {
		h.book = book
	}
	return err
}

// SetCalibration stores and applies a gun's fit for the present screen.
func (h *Hub) SetCalibration(id ID, fit calibration.Fit) error {
	return h.change(func() error { return h.fits.Put(id, h.options.Screen, fit) })
}

// SetScreen names the display, and applies each gun's calibration for it.
func (h *Hub) SetScreen(name string, rotation int) error {
	return h.change(func() error {
		h.options.Screen, h.options.Rotation = name, rotation
		return nil
	})
}

// SetSettings applies changed settings.
func (h *Hub) SetSettings(s settings.Controls) error {
	return h.change(func() error {
		h.options.Settings = cmp.Or(s, settings.Default().Controls)
		return nil
	})
}

// Capture makes one device report its own controls, as Report.Edge, in place
// of its switches. Its coins still count. An empty ID ends the capture.
func (h *Hub) Capture(id ID) error {
	return h.change(func() error {
		h.captured = id
		return nil
	})
}

// EmptySeats lists the seats whose gun has been seen before and is not plugged in now.
func (h *Hub) EmptySeats() (empty []input.Player) {
	h.admin.Lock()
	defer h.admin.Unlock()
	for seat := input.Player(1); seat.Valid(); seat++ {
		if slices.ContainsFunc(h.book, func(r seats.Record) bool { return r.Pool == seats.Guns && r.Seat == seat }) &&
			!slices.ContainsFunc(h.roster, func(d Device) bool { return d.Kind == recognize.Gun && d.Seat == seat }) {
			empty = append(empty, seat)
		}
	}
	return empty
}

// ForgetAbsent drops the seats and mappings of devices that are not plugged in.
func (h *Hub) ForgetAbsent() error {
	return h.change(func() error {
		return h.store(slices.DeleteFunc(slices.Clone(h.book), func(r seats.Record) bool {
			return !slices.ContainsFunc(h.roster, func(d Device) bool { return d.ID == r.ID })
		}), nil)
	})
}
