package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Money is the hardware that takes coins, counts them and pays tickets.
type Money struct {
	Coin1 CoinInput `json:"coin1"`
	Coin2 CoinInput `json:"coin2"`
	// SlamMS is how long coin switches are ignored after the tilt switch moves.
	SlamMS int `json:"slam_ms"`
	// HoldMS is how long a coin switch's coin waits for a slam that would cancel it.
	HoldMS int `json:"hold_ms"`
	// MeterOnMS and MeterOffMS shape a coin meter's pulse.
	MeterOnMS  int `json:"meter_on_ms"`
	MeterOffMS int `json:"meter_off_ms"`

	CCTalk  CCTalk  `json:"cctalk"`
	Tickets Tickets `json:"tickets"`
}

// CoinKind is what drives a coin input.
type CoinKind string

// The kinds of coin input.
const (
	CoinSwitch CoinKind = "switch" // a microswitch that the coin trips
	CoinPulse  CoinKind = "pulse"  // an electronic acceptor
	CoinCard   CoinKind = "card"   // a card reader
)

// CoinInput says what counts as a coin on one input.
type CoinInput struct {
	Kind CoinKind `json:"kind"`
	// A pulse is closed for MinMS to MaxMS, then open for GapMS. Zero takes the kind's own figure.
	MinMS int `json:"min_ms"`
	MaxMS int `json:"max_ms"`
	GapMS int `json:"gap_ms"`
	// Pulses is how many pulses make one coin.
	Pulses int `json:"pulses"`
	// Trains replaces Pulses when coins differ: "1=coin1, 5=coin2" pays by the length of a train.
	Trains CoinTable `json:"trains"`
	// TrainMS is the silence that ends a train.
	TrainMS int `json:"train_ms"`
}

// Window gives MinMS, MaxMS and GapMS, with the kind's figures in place of zeros.
func (c CoinInput) Window() (minMS, maxMS, gapMS int) {
	usual := map[CoinKind][3]int{CoinSwitch: {16, 800, 33}, CoinPulse: {20, 150, 5}, CoinCard: {5, 250, 3}}[c.Kind]
	return cmp.Or(c.MinMS, usual[0]), cmp.Or(c.MaxMS, usual[1]), cmp.Or(c.GapMS, usual[2])
}

// CCTalk is a coin acceptor on a ccTalk serial bus.
type CCTalk struct {
	// Port is the serial device. Empty means there is none.
	Port    string `json:"port"`
	Address int    `json:"address"`
	// Coins says what each of the acceptor's sixteen positions pays. It returns any other coin.
	Coins CoinTable `json:"coins"`
	// CRC is for acceptors that are set to a 16-bit CRC in place of the checksum.
	CRC     bool `json:"crc"`
	PollMS  int  `json:"poll_ms"`
	ReplyMS int  `json:"reply_ms"`
}

// Tickets is a ticket dispenser with a motor line and a notch sensor.
type Tickets struct {
	// TimeoutMS is how long the motor may run without a notch.
	TimeoutMS int `json:"timeout_ms"`
	// BounceMS is how long the sensor must be quiet before a notch counts.
	BounceMS int `json:"bounce_ms"`
	// RetrySeconds is how often an empty dispenser is tried again. Zero waits for the operator.
	RetrySeconds int `json:"retry_seconds"`
	// MostPerGame is the most that one game may pay before it ends.
	MostPerGame int `json:"most_per_game"`
}

// CoinTable says what each numbered coin pays, as in "1=coin1, 2=coin2, 3=coin2x5".
type CoinTable string

// Payment is a number of coins in one chute.
type Payment struct{ Chute, Coins int }

// The highest numbers that a CoinTable can hold.
const (
	LongestTrain    = 100
	CCTalkPositions = 16
)

var paymentPattern = regexp.MustCompile(`^coin([12])(?: ?x ?([1-9][0-9]?))?$`)

// Parse reads a table whose numbers run from 1 to most.
func (t CoinTable) Parse(most int) (map[int]Payment, error) {
	table := map[int]Payment{}
	for _, entry := range assignments(string(t)) {
		number, err := strconv.Atoi(entry.name)
		match := paymentPattern.FindStringSubmatch(entry.value)
		if err != nil || match == nil || number < 1 || number > most {
			return nil, fmt.Errorf("%q must look like 1=coin1 or 3=coin2x5, and start with a number from 1 to %d", entry.text, most)
		}
		if _, twice := table[number]; twice {
			return nil, fmt.Errorf("%d is listed twice", number)
		}
		coins, _ := strconv.Atoi(cmp.Or(match[2], "1")) // the pattern allows only digits
		table[number] = Payment{Chute: int(match[1][0] - '0'), Coins: coins}
	}
	return table, nil
}

func (t CoinTable) check(key string, most int) error {
	if _, err := t.Parse(most); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

type assignment struct{ text, name, value string }

// assignments splits "a=1, b=2", or the same with one to a line, ignoring case and spacing.
func assignments(list string) []assignment {
	var all []assignment
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
		if text = strings.Join(strings.Fields(text), " "); text != "" {
			name, value, _ := strings.Cut(strings.ToLower(text), "=")
			all = append(all, assignment{text, strings.TrimSpace(name), strings.TrimSpace(value)})
		}
	}
	return all
}

func defaultMoney() Money {
	coin := CoinInput{Kind: CoinSwitch, Pulses: 1, TrainMS: 200}
	return Money{
		Coin1: coin, Coin2: coin, SlamMS: 500, MeterOnMS: 67, MeterOffMS: 67,
		CCTalk:  CCTalk{Address: 2, Coins: "1=coin1, 2=coin2", PollMS: 100, ReplyMS: 150},
		Tickets: Tickets{TimeoutMS: 2000, BounceMS: 5, RetrySeconds: 30, MostPerGame: 1000},
	}
}

func (m Money) check() error {
	return errors.Join(
		m.Coin1.check("money.coin1."), m.Coin2.check("money.coin2."),
		within("money.slam_ms", m.SlamMS, 0, 10_000),
		within("money.hold_ms", m.HoldMS, 0, 2000),
		within("money.meter_on_ms", m.MeterOnMS, 1, 1000),
		within("money.meter_off_ms", m.MeterOffMS, 1, 1000),
		within("money.cctalk.address", m.CCTalk.Address, 2, 255),
		m.CCTalk.Coins.check("money.cctalk.coins", CCTalkPositions),
		// Acceptors stop taking coins after a second without a poll.
		within("money.cctalk.poll_ms", m.CCTalk.PollMS, 1, 500),
		within("money.cctalk.reply_ms", m.CCTalk.ReplyMS, 10, 2000),
		within("money.tickets.timeout_ms", m.Tickets.TimeoutMS, 50, 10_000),
		within("money.tickets.bounce_ms", m.Tickets.BounceMS, 0, 200),
		within("money.tickets.retry_seconds", m.Tickets.RetrySeconds, 0, 3600),
		within("money.tickets.most_per_game", m.Tickets.MostPerGame, 0, 100_000),
	)
}

func (c CoinInput) check(prefix string) error {
	if err := oneOf(prefix+"kind", c.Kind, CoinSwitch, CoinPulse, CoinCard); err != nil {
		return err
	}
	minMS, maxMS, gapMS := c.Window()
	return errors.Join(
		within(prefix+"min_ms", minMS, 1, 5000),
		within(prefix+"max_ms", maxMS, minMS, 10_000),
		within(prefix+"gap_ms", gapMS, 1, 1000),
		within(prefix+"pulses", c.Pulses, 1, LongestTrain),
		c.Trains.check(prefix+"trains", LongestTrain),
		within(prefix+"train_ms", c.TrainMS, gapMS, 10_000),
	)
}
