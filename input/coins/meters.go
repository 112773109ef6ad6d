package coins

import "time"

// Meters paces the pulses of the two coin meters. It drives one at a time, to
// spare the supply.
type Meters struct {
	On, Off time.Duration
	// Owed is how many pulses each chute's meter has yet to finish.
	Owed [2]int

	driving int // a chute, or 0
	until   time.Duration
}

// Step gives the chute whose meter is powered now, or 0, and when to step again.
func (m *Meters) Step(now time.Duration) (chute int, due time.Duration) {
	switch {
	case now < m.until:
	case m.driving != 0:
		m.Owed[m.driving-1]--
		m.driving, m.until = 0, now+m.Off
	case m.Owed == [2]int{}:
		return 0, Never
	case m.Owed[0] >= m.Owed[1]:
		m.driving, m.until = 1, now+m.On
	default:
		m.driving, m.until = 2, now+m.On
	}
	return m.driving, m.until
}

// Interrupt abandons the present pulse, which stays owed.
func (m *Meters) Interrupt() { m.driving = 0 }
