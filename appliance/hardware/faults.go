package hardware

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

// Fault is something that the operator should know, in plain words.
type Fault struct {
	Code Code `json:"code"`
	// Device tells faults with one code apart.
	Device string `json:"device,omitzero"`
	Text   string `json:"text"`
	Remedy string `json:"remedy"`
}

// Code names a kind of fault.
type Code string

// Faults that last until their cause goes.
const (
	CoinJam         Code = "coin_jam"
	AcceptorMissing Code = "acceptor_missing"
	AcceptorFaulty  Code = "acceptor_faulty"
	TicketsEmpty    Code = "tickets_empty"
	OwedNotStored   Code = "owed_not_stored"
	GPIOMissing     Code = "gpio_missing"
	ScoreboardGone  Code = "scoreboard_missing"
	GunFeedbackGone Code = "gun_feedback_missing"
	MAMEPortBusy    Code = "mame_port_busy"
)

// Faults that mark a moment, and are listed for a while afterwards.
const (
	CoinStringing Code = "coin_stringing"
	CoinSlam      Code = "coin_slam"
	CoinsLost     Code = "coins_lost"
	TicketLimit   Code = "ticket_limit"
	OwedLost      Code = "owed_lost"
)

const noticeLasts = time.Minute

var remedies = map[Code]string{
	CoinJam:         "Clear the chute. If nothing is stuck, check whether the switch is wired normally closed.",
	AcceptorMissing: "Check its power and cable, and money.cctalk.port, address and crc.",
	AcceptorFaulty:  "Clean the coin path, and look the code up in the acceptor's manual.",
	TicketsEmpty:    "Load tickets or clear the jam. The tickets owed are then paid.",
	OwedNotStored:   "Check the storage. Until then, a power cut forgets what is owed.",
	GPIOMissing:     "Check outputs.gpio.chip and lines, and that no overlay or other program holds the line.",
	ScoreboardGone:  "Check its cable, and bezel.port and baud.",
	GunFeedbackGone: "Plug the gun in again, and close any other program that drives it.",
	MAMEPortBusy:    "Close the program that has the port, or change outputs.mame.address.",
	CoinStringing:   "Look for a string or a sticky switch. If the coins were good, raise the input's max_ms.",
	CoinSlam:        "If nobody kicked the cabinet, widen the gap of the tilt switch.",
	CoinsLost:       "Compare the cash box with the books, then check the acceptor's cable and its coins in the settings.",
	TicketLimit:     "If the game should pay so many, raise money.tickets.most_per_game.",
	OwedLost:        "Ask whether a player is still owed tickets, and read the meters.",
}

func newFault(code Code, device, format string, args ...any) Fault {
	return Fault{Code: code, Device: device, Text: fmt.Sprintf(format, args...), Remedy: remedies[code]}
}

type faultKey struct {
	code   Code
	device string
}

type faults struct {
	changed bell

	mu      sync.Mutex
	current map[faultKey]Fault
	expiry  map[faultKey]*time.Timer
}

func newFaults() *faults {
	return &faults{changed: newBell(), current: map[faultKey]Fault{}, expiry: map[faultKey]*time.Timer{}}
}

func (f *faults) raise(fault Fault) {
	key := faultKey{fault.Code, fault.Device}
	f.mu.Lock()
	old := f.current[key]
	f.current[key] = fault
	f.mu.Unlock()
	if old != fault {
		slog.Warn(fault.Text, "fault", fault.Code)
		f.changed.ring()
	}
}

// notice raises a fault that clears itself.
func (f *faults) notice(fault Fault) {
	key := faultKey{fault.Code, fault.Device}
	f.mu.Lock()
	if earlier := f.expiry[key]; earlier != nil {
		earlier.Stop()
	}
	f.expiry[key] = time.AfterFunc(noticeLasts, func() { f.clear(fault.Code, fault.Device) })
	f.mu.Unlock()
	f.raise(fault)
}

func (f *faults) clear(code Code, device string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	key := faultKey{code, device}
	if _, raised := f.current[key]; raised {
		delete(f.current, key)
		f.changed.ring()
	}
}

// set raises or clears a fault.
func (f *faults) set(present bool, fault Fault) {
	if present {
		f.raise(fault)
	} else {
		f.clear(fault.Code, fault.Device)
	}
}

func (f *faults) list() []Fault {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Values(f.current), func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Device, b.Device))
	})
}
