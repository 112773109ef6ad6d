package cctalk

import "fmt"

// Exchange sends one request and gives the data of its reply.
type Exchange func(request Frame) ([]byte, error)

// Report is what one poll learned.
type Report struct {
	Events []Event // oldest first
	Lost   int     // events that the buffer no longer held
}

// A reset inhibits every coin, and leaves no trace if the counter was already
// 0. So the inhibits are sent again after this many polls, whatever happened.
const refreshEvery = 10

// Host looks after one acceptor. It outlives the serial port, so coins that
// were taken just before a cable was pulled are counted when it returns.
type Host struct {
	Address byte
	// Enabled has bit n-1 set if the coin at position n is to be taken.
	Enabled uint16

	identified bool
	place      []byte // the last reply to ReadCredits
	hasMaster  bool   // it has answered MasterInhibit
	freshFor   int    // polls until the inhibits are sent again
	accepting  bool
	faultCode  byte
}

// FaultCode is the result of the acceptor's last self-check; 0 is no fault.
func (h *Host) FaultCode() byte { return h.faultCode }

// Place says how far the acceptor's events have been read.
func (h *Host) Place() []byte { return h.place }

// Resume carries on from another host's Place. Without one, what the first reading holds counts as paid for.
func (h *Host) Resume(place []byte) { h.place = place }

// Poll reads new events and brings the inhibits up to date. The report holds
// even with an error. Reading clears nothing, so a failed poll loses nothing.
func (h *Host) Poll(exchange Exchange, accept bool) (Report, error) {
	ask := func(header Header, data ...byte) ([]byte, error) {
		return exchange(Frame{To: h.Address, From: HostAddress, Header: header, Data: data})
	}
	if err := h.identify(ask); err != nil {
		return Report{}, err
	}
	report, err := h.read(ask)
	if err == nil && (h.freshFor <= 0 || accept != h.accepting) {
		err = h.configure(ask, accept)
	}
	h.freshFor--
	if err != nil {
		h.freshFor = 0
	}
	return report, err
}

type asker func(header Header, data ...byte) ([]byte, error)

func (h *Host) identify(ask asker) error {
	if h.identified {
		return nil
	}
	if _, err := ask(SimplePoll); err != nil {
		return err
	}
	category, err := ask(Category)
	if err != nil {
		return err
	}
	if string(category) != "Coin Acceptor" {
		return fmt.Errorf("the device at address %d is a %q, not a coin acceptor", h.Address, category)
	}
	h.identified = true
	return nil
}

func (h *Host) read(ask asker) (report Report, err error) {
	data, err := ask(ReadCredits)
	if err != nil {
		return report, err
	}
	latest, err := parseReading(data)
	if err != nil {
		return report, err
	}
	if last, err := parseReading(h.place); err == nil {
		var reset bool
		if report.Events, report.Lost, reset = latest.since(last); reset {
			h.freshFor = 0
		}
	}
	h.place = data
	return report, nil
}

func (h *Host) configure(ask asker, accept bool) error {
	var master byte
	var enabled uint16
	if accept {
		master, enabled = 1, h.Enabled
	}
	if _, err := ask(CoinInhibits, byte(enabled), byte(enabled>>8)); err != nil {
		return err
	}
	// Some acceptors have no master inhibit, and never answer it.
	_, err := ask(MasterInhibit, master)
	if h.hasMaster = h.hasMaster || err == nil; h.hasMaster && err != nil {
		return err
	}
	h.accepting, h.freshFor = accept, refreshEvery
	// An acceptor that has no self-check still takes coins.
	if result, err := ask(SelfCheck); err == nil && len(result) > 0 {
		h.faultCode = result[0]
	}
	return nil
}
