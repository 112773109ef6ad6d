package controls

import (
	"math/rand/v2"
	"time"
)

// NoisyLine is a coin wire with bounce and spikes. Its edges carry times of
// their own, so that hours of coins take no time.
type NoisyLine struct {
	*rand.Rand
	At   time.Duration
	Edge func(closed bool, at time.Duration)
}

func (l *NoisyLine) between(leastMS, mostMS int) time.Duration {
	return time.Duration(leastMS)*time.Millisecond + time.Duration(l.Int64N(int64(mostMS-leastMS)*int64(time.Millisecond)))
}

func (l *NoisyLine) closure(closed, open time.Duration) {
	l.Edge(true, l.At)
	l.Edge(false, l.At+closed)
	l.At += closed + open
}

func (l *NoisyLine) bouncy(closed, open time.Duration) {
	chatter := func() {
		for range l.IntN(4) {
			l.closure(l.between(0, 1), l.between(0, 1))
		}
	}
	chatter()
	l.closure(closed, l.between(0, 2))
	chatter()
	l.At += open
}

// SwitchCoin is one coin over a microswitch, then a spike, and then perhaps a coin on a string.
func (l *NoisyLine) SwitchCoin(thenStrung bool) {
	l.bouncy(l.between(17, 780), l.between(34, 300))
	l.closure(l.between(0, 15), l.between(1, 50))
	if thenStrung {
		l.bouncy(l.between(802, 3000), 40*time.Millisecond)
	}
}

// PulseCoin is one coin's train from an acceptor, with a spike after each pulse.
func (l *NoisyLine) PulseCoin(pulses int) {
	for range pulses {
		l.bouncy(l.between(20, 120), l.between(20, 100))
		l.closure(l.between(0, 19), l.between(1, 10))
	}
	l.At += l.between(0, 1000)
}
