package serialsim

import (
	"cmp"
	"fmt"
	"strings"
)

// ScoreboardBaud is the speed of the common Arduino boards.
const ScoreboardBaud = 19200

// Scoreboard is a laserdisc scoreboard with the Space Ace annunciator.
type Scoreboard struct {
	Cable
	digits  [16]byte
	rank    string
	partial []byte
}

// NewScoreboard plugs a dark scoreboard in at path. say may be nil.
func NewScoreboard(path string, say Say) (*Scoreboard, error) {
	s := &Scoreboard{}
	s.blank()
	return s, s.connect(path, ScoreboardBaud, say, s.take)
}

func (s *Scoreboard) blank() {
	copy(s.digits[:], strings.Repeat(" ", len(s.digits)))
	s.rank, s.partial = "", nil
}

// Reset reboots the board, which goes dark. Not every board greets.
func (s *Scoreboard) Reset(greet bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.blank()
	if greet {
		s.send([]byte("Hello Dirk!\r\n"))
	}
}

// Shows gives the sixteen digits, and the lit rank or "".
func (s *Scoreboard) Shows() (digits, rank string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.digits[:]), s.rank
}

func (s *Scoreboard) take(data []byte) []byte {
	before := s.words()
	for s.partial = append(s.partial, data...); len(s.partial) >= 3; s.partial = s.partial[3:] {
		switch unit, digit, value := s.partial[0], s.partial[1], s.partial[2]; {
		case unit == 0 && int(digit) < len(s.digits):
			s.digits[digit] = value
		case unit == 1:
			s.rank = map[byte]string{1: "Ace", 2: "Cadet", 4: "Captain"}[value]
		}
	}
	if after := s.words(); after != before {
		s.say(after)
	}
	return nil
}

func (s *Scoreboard) words() string {
	d := s.digits[:]
	return fmt.Sprintf("player 1 [%s] lives [%s], player 2 [%s] lives [%s], credits [%s], rank %s",
		d[:6], d[12:13], d[6:12], d[13:14], d[14:], cmp.Or(s.rank, "off"))
}
