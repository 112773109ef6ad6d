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
	Coin1   CoinInput `json:"coin1" label:"Coin input 1"`
	Coin2   CoinInput `json:"coin2" label:"Coin input 2"`
	CCTalk  CCTalk    `json:"cctalk" label:"ccTalk acceptor"`
	Tickets Tickets   `json:"tickets" label:"Ticket dispenser"`

	SlamMS     int `json:"slam_ms" label:"Slam time" range:"0,10000,50" unit:"ms" help:"How long coin switches are ignored after the tilt switch moves."`
	HoldMS     int `json:"hold_ms" label:"Coin hold" range:"0,2000,50" unit:"ms" help:"How long a coin switch's coin waits for a slam that would cancel it."`
	MeterOnMS  int `json:"meter_on_ms" label:"Meter pulse" range:"1,1000" unit:"ms" help:"How long a coin meter is driven for each count."`
	MeterOffMS int `json:"meter_off_ms" label:"Meter rest" range:"1,1000" unit:"ms" help:"How long it rests between counts."`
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
	Kind    CoinKind  `json:"kind" label:"Kind" choices:"switch pulse card" help:"A microswitch, an electronic acceptor's pulses, or a card reader's."`
	Pulses  int       `json:"pulses" label:"Pulses a coin" range:"1,100" help:"How many pulses make one coin."`
	MinMS   int       `json:"min_ms" label:"Shortest pulse" range:"0,5000" unit:"ms" help:"Anything shorter is noise. 0 takes the kind's own figure."`
	MaxMS   int       `json:"max_ms" label:"Longest pulse" range:"0,10000,10" unit:"ms" help:"Anything longer is a coin on a string. 0 takes the kind's own figure."`
	GapMS   int       `json:"gap_ms" label:"Shortest gap" range:"0,1000" unit:"ms" help:"A shorter opening is bounce. 0 takes the kind's own figure."`
	Trains  CoinTable `json:"trains" label:"Pulse trains" help:"Pays by the length of a train, where coins differ: 1=coin1, 5=coin2."`
	TrainMS int       `json:"train_ms" label:"Train ends after" range:"1,10000,10" unit:"ms" help:"The silence that ends a train."`
}

// Window gives MinMS, MaxMS and GapMS, with the kind's figures in place of zeros.
func (c CoinInput) Window() (minMS, maxMS, gapMS int) {
	usual := map[CoinKind][3]int{CoinSwitch: {16, 800, 33}, CoinPulse: {20, 150, 5}, CoinCard: {5, 250, 3}}[c.Kind]
	return cmp.Or(c.MinMS, usual[0]), cmp.Or(c.MaxMS, usual[1]), cmp.Or(c.GapMS, usual[2])
}

// CCTalk is a coin acceptor on a ccTalk serial bus.
type CCTalk struct {
	Port    string    `json:"port" label:"Port" help:"The serial device. Empty means there is none."`
	Address int       `json:"address" label:"Address" range:"2,255" help:"The acceptor's address on the bus."`
	Coins   CoinTable `json:"coins" label:"Coins" help:"What each of the sixteen positions pays. Any other coin is returned."`
	CRC     bool      `json:"crc" label:"CRC" help:"For an acceptor that is set to a 16-bit CRC in place of the checksum."`
	PollMS  int       `json:"poll_ms" label:"Poll every" range:"1,500,10" unit:"ms" help:"Acceptors stop taking coins after a second without a poll."`
	ReplyMS int       `json:"reply_ms" label:"Reply within" range:"10,2000,10" unit:"ms" help:"How long to wait for an answer."`
}

// Tickets is a ticket dispenser with a motor line and a notch sensor.
type Tickets struct {
	TimeoutMS    int `json:"timeout_ms" label:"Motor time-out" range:"50,10000,50" unit:"ms" help:"How long the motor may run without a notch."`
	BounceMS     int `json:"bounce_ms" label:"Notch bounce" range:"0,200" unit:"ms" help:"How long the sensor must be quiet before a notch counts."`
	RetrySeconds int `json:"retry_seconds" label:"Retry when empty" range:"0,3600,10" unit:"s" help:"How often an empty dispenser is tried again. 0 waits for the operator."`
	MostPerGame  int `json:"most_per_game" label:"Most a game" range:"0,100000,10" help:"The most tickets that one game may pay."`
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
	return errors.Join(m.Coin1.check("money.coin1."), m.Coin2.check("money.coin2."), m.CCTalk.Coins.check("money.cctalk.coins", CCTalkPositions))
}

func (c CoinInput) check(prefix string) error {
	minMS, maxMS, gapMS := c.Window()
	return errors.Join(
		Within(prefix+"max_ms", maxMS, minMS, 10_000),
		c.Trains.check(prefix+"trains", LongestTrain),
		Within(prefix+"train_ms", c.TrainMS, gapMS, 10_000),
	)
}
