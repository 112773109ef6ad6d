package books

import (
	"errors"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"upright/appliance/bus"
	"upright/input"
)

var tariffs = rapid.Custom(func(t *rapid.T) Tariff {
	tier := rapid.Custom(func(t *rapid.T) Bonus {
		return Bonus{rapid.IntRange(1, 300).Draw(t, "amount"), rapid.IntRange(0, 12).Draw(t, "credits")}
	})
	return Tariff{
		FreePlay: rapid.IntRange(0, 4).Draw(t, "free") == 4, PerCredit: rapid.IntRange(1, 100).Draw(t, "price"),
		Split: rapid.Bool().Draw(t, "split"), Bonuses: rapid.SliceOfN(tier, 0, 2).Draw(t, "tiers"),
		Currency: rapid.SampledFrom([]string{"USD", "JPY"}).Draw(t, "currency"),
	}
})

// model is a plain count of what was done to the books.
type model struct {
	*till
	want Totals
	open int
	last Audit
}

func (m *model) count(add func(*Figures)) {
	add(&m.want.Period)
	add(&m.want.Lifetime)
}

func (m *model) part() int { return m.balance.purses[0].part + m.balance.purses[1].part }

// conserves checks that all the money which an action adds, with any that was waiting, is credits or part of one.
func (m *model) conserves(t *rapid.T, money int, action func() error) {
	held, part := m.Credits(), m.part()
	must(t, action())
	worth := (m.Credits()-held)*m.tariff.PerCredit + m.part() - part
	switch {
	case m.tariff.FreePlay:
		same(t, "what free play gave", []int{m.Credits(), m.part()}, []int{held, part})
	case worth < money || worth > money && (money == 0 || len(m.tariff.Bonuses) == 0):
		t.Fatalf("%d of money came to be worth %d", money, worth)
	}
}

func (m *model) refunded() {
	if m.open > 0 {
		m.count(func(f *Figures) { f.Refunds++ })
	}
	m.open = 0
}

func (m *model) actions() map[string]func(*rapid.T) {
	player := func(t *rapid.T) input.Player { return input.Player(rapid.IntRange(1, 4).Draw(t, "player")) }
	game := rapid.SampledFrom([]string{"one", "'); DROP TABLE tally; --"})
	return map[string]func(*rapid.T){
		"": m.check,
		"coin": func(t *rapid.T) {
			value := rapid.IntRange(1, 500).Draw(t, "value")
			m.conserves(t, value, func() error { return m.Coin(rapid.IntRange(1, 2).Draw(t, "chute"), value) })
			m.count(func(f *Figures) { f.Coins++; f.add(moneyIn(m.tariff.Currency), value) })
		},
		"price": func(t *rapid.T) { m.conserves(t, 0, func() error { return m.SetTariff(tariffs.Draw(t, "tariff")) }) },
		"service": func(t *rapid.T) {
			p := player(t)
			before := m.Bank().Of(p)
			must(t, m.ServiceCredit(p))
			same(t, "the purse", m.Bank().Of(p), before+1)
			m.count(func(f *Figures) { f.ServiceCredits++ })
		},
		"play": func(t *rapid.T) {
			purchase, price := bus.Purchase{Player: player(t), Continue: rapid.Bool().Draw(t, "continue")}, rapid.IntRange(0, 3).Draw(t, "price")
			before := m.Bank()
			err := m.Charge(game.Draw(t, "game"), purchase, price)
			if same(t, "refused", errors.Is(err, ErrNoCredit), !before.Covers(purchase.Player, price)); errors.Is(err, ErrNoCredit) {
				return
			}
			if must(t, err); before.FreePlay {
				price = 0
			}
			same(t, "the purse", m.Bank().Of(purchase.Player), before.Of(purchase.Player)-price)
			m.open = price
			m.count(func(f *Figures) {
				f.CreditsSpent += price
				f.add(map[bool]measure{false: plays, true: continues}[purchase.Continue], 1)
			})
		},
		"settle": func(t *rapid.T) { must(t, m.Settle()); m.open = 0 },
		"refund": func(t *rapid.T) {
			held := m.Credits()
			refunded, err := m.Refund()
			must(t, err)
			same(t, "the refund", []any{refunded, m.Credits()}, []any{m.open > 0, held + m.open})
			m.refunded()
		},
		"power cut": func(t *rapid.T) {
			held := m.Credits()
			m.restart()
			same(t, "credits", m.Credits(), held+m.open)
			m.refunded()
		},
		"game over": func(t *rapid.T) {
			must(t, m.Played(game.Draw(t, "game"), time.Minute), m.Tickets("one", 3))
			m.count(func(f *Figures) { f.SecondsPlayed += 60; f.Tickets += 3 })
		},
		"clock": func(t *rapid.T) {
			m.time, m.trusted = m.time.AddDate(0, 0, rapid.IntRange(-2, 2).Draw(t, "days")), rapid.Bool().Draw(t, "trusted")
			if rapid.Bool().Draw(t, "by the operator") {
				must(t, m.Rewind())
			}
		},
		"reset": m.reset,
	}
}

func (m *model) reset(t *rapid.T) {
	p := m.want.Period
	played := Figures{Plays: p.Plays, Continues: p.Continues, CreditsSpent: p.CreditsSpent, Refunds: p.Refunds, SecondsPlayed: p.SecondsPlayed}
	held := m.Credits()
	switch part := rapid.SampledFrom([]Part{CoinAudits, PlayAudits, HighScores, HeldCredits, "collect", "expire"}).Draw(t, "part"); part {
	case "collect":
		collected, err := m.Collect()
		must(t, err)
		same(t, "collected", []any{collected.Coins, collected.Money}, []any{p.Coins, p.Money})
		m.want.Period = played
	case "expire":
		must(t, m.ExpireCredits())
	case CoinAudits:
		must(t, m.Reset(part))
		m.want.Period = played
	case PlayAudits:
		must(t, m.Reset(part))
		m.want.Period = Figures{Coins: p.Coins, Money: p.Money, ServiceCredits: p.ServiceCredits, CreditsCleared: p.CreditsCleared, Tickets: p.Tickets}
	default:
		must(t, m.Reset(part))
	}
	m.count(func(f *Figures) { f.CreditsCleared += held - m.Credits() })
}

func (m *model) check(t *rapid.T) {
	a := m.audit()
	inPurses := 0
	for _, purse := range m.Purses() {
		if inPurses += purse.Credits; purse.Part >= max(1, purse.Whole) {
			t.Fatalf("%v holds a whole credit as a part", purse)
		}
	}
	same(t, "credits", []int{a.Credits, inPurses}, []int{m.Credits(), m.Credits()})
	same(t, "paid and granted, against spent, held and cleared", a.Paid+a.Granted, a.Spent+a.Credits+a.Cleared)
	for _, c := range counts {
		if *c.of(&a.Lifetime) < *c.of(&m.last.Lifetime) {
			t.Fatalf("lifetime %s fell: %+v after %+v", c.heading, a, m.last)
		}
	}
	m.last = a
	a.Period.BonusCredits, a.Lifetime.BonusCredits = 0, 0
	same(t, "totals", a.Totals, m.want)
	dated := 0
	for _, coins := range m.coinsByDay() {
		dated += coins
	}
	same(t, "coins by day and by chute", []int{dated, a.Chutes[1].Lifetime.Coins + a.Chutes[2].Lifetime.Coins}, []int{a.Coins, a.Coins})
}

func TestTheBooksBalanceAndLifetimeTotalsNeverFall(t *testing.T) {
	root := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		dir, err := os.MkdirTemp(root, "")
		must(t, err)
		m := model{till: openTill(t, dir, tariffs.Draw(t, "tariff"))}
		defer func() { must(t, m.Close(), os.RemoveAll(dir)) }()
		t.Repeat(m.actions())
	})
}
