package books

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/currency"
)

// subject is what a count is of.
type subject string

const cabinet subject = ""

const (
	chutePrefix = "chute "
	gamePrefix  = "game "
)

func chuteSubject(chute int) subject { return subject(chutePrefix + strconv.Itoa(chute)) }
func gameSubject(id string) subject  { return subject(gamePrefix + id) }

// measure is what is counted. Its prefix says which reset clears it.
type measure string

const (
	coinMeasures = "coin."
	playMeasures = "play."
	moneyPrefix  = coinMeasures + "money "

	coins          measure = coinMeasures + "coins"
	bonusCredits   measure = coinMeasures + "bonus"
	serviceCredits measure = coinMeasures + "service"
	creditsCleared measure = coinMeasures + "cleared"
	tickets        measure = coinMeasures + "tickets"

	plays         measure = playMeasures + "starts"
	continues     measure = playMeasures + "continues"
	creditsSpent  measure = playMeasures + "spent"
	refunds       measure = playMeasures + "refunds"
	secondsPlayed measure = playMeasures + "seconds"
	secondsOn     measure = playMeasures + "on"
)

func moneyIn(code string) measure { return measure(moneyPrefix + code) }

// Figures is what was counted for a cabinet, chute, game, day or collection.
type Figures struct {
	// These belong to the coin period.
	Coins          int   `json:"coins,omitzero"`
	Money          Money `json:"money,omitzero"`
	BonusCredits   int   `json:"bonus_credits,omitzero"`
	ServiceCredits int   `json:"service_credits,omitzero"`
	CreditsCleared int   `json:"credits_cleared,omitzero"`
	Tickets        int   `json:"tickets,omitzero"`

	// These belong to the play period. Plays counts starts, and not continues.
	Plays         int `json:"plays,omitzero"`
	Continues     int `json:"continues,omitzero"`
	CreditsSpent  int `json:"credits_spent,omitzero"`
	Refunds       int `json:"refunds,omitzero"`
	SecondsPlayed int `json:"seconds_played,omitzero"`
	SecondsOn     int `json:"seconds_on,omitzero"`
}

// counts lists every measure but money, in the order of a report's columns.
var counts = []struct {
	measure measure
	heading string
	of      func(*Figures) *int
}{
	{coins, "coins", func(f *Figures) *int { return &f.Coins }},
	{plays, "plays", func(f *Figures) *int { return &f.Plays }},
	{continues, "continues", func(f *Figures) *int { return &f.Continues }},
	{creditsSpent, "credits spent", func(f *Figures) *int { return &f.CreditsSpent }},
	{bonusCredits, "bonus credits", func(f *Figures) *int { return &f.BonusCredits }},
	{serviceCredits, "service credits", func(f *Figures) *int { return &f.ServiceCredits }},
	{creditsCleared, "credits cleared", func(f *Figures) *int { return &f.CreditsCleared }},
	{refunds, "refunds", func(f *Figures) *int { return &f.Refunds }},
	{tickets, "tickets", func(f *Figures) *int { return &f.Tickets }},
	{secondsPlayed, "seconds played", func(f *Figures) *int { return &f.SecondsPlayed }},
	{secondsOn, "seconds on", func(f *Figures) *int { return &f.SecondsOn }},
}

func (f *Figures) add(m measure, count int) {
	if code, isMoney := strings.CutPrefix(string(m), moneyPrefix); isMoney {
		if f.Money == nil {
			f.Money = Money{}
		}
		f.Money[code] += count
	}
	for _, c := range counts {
		if c.measure == m {
			*c.of(f) += count
		}
	}
}

// AverageGame is the time played for each start.
func (f Figures) AverageGame() time.Duration {
	return time.Duration(f.SecondsPlayed/max(1, f.Plays)) * time.Second
}

// TimeOn is how long the cabinet was on.
func (f Figures) TimeOn() time.Duration { return time.Duration(f.SecondsOn) * time.Second }

// Money is an amount for each currency code. Currencies are never added together.
type Money map[string]int

// String gives "12.50 USD", or "0" for no money.
func (m Money) String() string {
	if len(m) == 0 {
		return "0"
	}
	var amounts []string
	for _, code := range slices.Sorted(maps.Keys(m)) {
		amounts = append(amounts, strings.TrimSpace(Decimal(m[code], code)+" "+code))
	}
	return strings.Join(amounts, " + ")
}

// Decimal writes an amount of a currency's smallest unit in whole ones: 1250 is "12.50" of USD and "1250" of JPY.
func Decimal(amount int, code string) string {
	digits := 0
	if unit, err := currency.ParseISO(code); err == nil {
		digits, _ = currency.Standard.Rounding(unit)
	}
	if digits == 0 {
		return strconv.Itoa(amount)
	}
	whole := int(math.Pow10(digits))
	return fmt.Sprintf("%d.%0*d", amount/whole, digits, amount%whole)
}
