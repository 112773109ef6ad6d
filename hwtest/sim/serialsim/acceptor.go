package serialsim

import (
	"slices"
	"time"
)

const (
	acceptorAddress = 2
	frameTimeout    = 50 * time.Millisecond
	pollWatchdog    = time.Second
	errorInhibited  = 2
)

// Acceptor is a ccTalk coin acceptor at address 2, on a bus that echoes.
type Acceptor struct {
	Cable
	partial            []byte
	lastByte, lastPoll time.Time
	enabled            uint16
	master             bool
	counter            byte
	buffer             [10]byte
	faultCode          byte
	spoil, spoiled     int
}

// NewAcceptor plugs an acceptor in at path, with every coin inhibited. say may be nil.
func NewAcceptor(path string, say Say) (*Acceptor, error) {
	a := &Acceptor{}
	return a, a.connect(path, 9600, say, a.take)
}

// Insert drops the coin of a position from 1 to 16, and reports whether it was kept.
func (a *Acceptor) Insert(position int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.takes(position) {
		a.record(0, errorInhibited)
		a.sayf("returned coin %d", position)
		return false
	}
	a.record(byte(position), 1)
	a.sayf("took coin %d", position)
	return true
}

// Takes reports whether the coin of a position would be kept.
func (a *Acceptor) Takes(position int) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.takes(position)
}

func (a *Acceptor) takes(position int) bool {
	return position >= 1 && position <= 16 && a.master && a.enabled>>(position-1)&1 == 1 && time.Since(a.lastPoll) < pollWatchdog
}

// Record adds any event to the buffer: a coin and its sorter path, or 0 and an error code.
func (a *Acceptor) Record(events ...[2]byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, event := range events {
		a.record(event[0], event[1])
	}
}

func (a *Acceptor) record(first, second byte) {
	copy(a.buffer[2:], a.buffer[:])
	a.buffer[0], a.buffer[1] = first, second
	a.counter = a.counter%255 + 1
}

// Reset cuts the acceptor's power for a moment.
func (a *Acceptor) Reset() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.reset()
}

func (a *Acceptor) reset() {
	a.counter, a.buffer, a.enabled, a.master = 0, [10]byte{}, 0, false
	a.say("was reset")
}

// Spoil flips a bit in each of the next replies, a different bit each time.
func (a *Acceptor) Spoil(replies int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.spoil = replies
}

// Break sets the code that the self-check gives; 0 mends it.
func (a *Acceptor) Break(code byte) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.faultCode = code
}

func (a *Acceptor) take(data []byte) []byte {
	if time.Since(a.lastByte) > frameTimeout {
		a.partial = nil
	}
	a.lastByte, a.partial = time.Now(), append(a.partial, data...)
	wire := slices.Clone(data)
	for len(a.partial) >= 5 && len(a.partial) >= 5+int(a.partial[1]) {
		frame := a.partial[:5+int(a.partial[1])]
		a.partial = a.partial[len(frame):]
		if frame[0] != acceptorAddress || sum(frame) != 0 {
			continue
		}
		if answer, known := a.obey(frame[3], frame[4:len(frame)-1]); known {
			wire = append(wire, a.reply(frame[2], answer)...)
		}
	}
	return wire
}

func (a *Acceptor) obey(header byte, data []byte) (answer []byte, known bool) {
	switch {
	case header == 254:
	case header == 1:
		a.reset()
	case header == 245:
		answer = []byte("Coin Acceptor")
	case header == 232:
		answer = []byte{a.faultCode}
	case header == 231 && len(data) == 2:
		a.enabled = uint16(data[0]) | uint16(data[1])<<8
	case header == 228 && len(data) == 1:
		if master := data[0]&1 == 1; master != a.master {
			a.master = master
			a.say(map[bool]string{true: "takes coins", false: "returns coins"}[master])
		}
	case header == 229:
		a.lastPoll = time.Now()
		answer = append([]byte{a.counter}, a.buffer[:]...)
	default:
		return nil, false
	}
	return answer, true
}

func (a *Acceptor) reply(to byte, data []byte) []byte {
	frame := append([]byte{to, byte(len(data)), acceptorAddress, 0}, data...)
	frame = append(frame, -sum(frame))
	if a.spoil > 0 {
		a.spoil--
		a.spoiled++
		frame[a.spoiled%len(frame)] ^= 1 << (a.spoiled % 7)
	}
	return frame
}

func sum(data []byte) (total byte) {
	for _, b := range data {
		total += b
	}
	return total
}
