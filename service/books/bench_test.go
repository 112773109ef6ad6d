package books

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"upright/appliance/bus"
)

// fill books so many coins, plays and game times a day, each on its own, over
// 50 games, with a weekly collection. A day is one transaction, to save flushes.
func (c *till) fill(days, eventsADay int) {
	for day := range days {
		c.time = c.time.AddDate(0, 0, 1)
		must(c.t, c.TimeOn(12*time.Hour), c.change(func(tx *change) {
			for i := range eventsADay / 3 {
				game := gameSubject(fmt.Sprint("game-", (day+i)%50))
				tx.count(chuteSubject(1+i%2), coins, 1)
				tx.count(chuteSubject(1+i%2), moneyIn("USD"), 25)
				tx.count(game, plays, 1)
				tx.count(game, creditsSpent, 1)
				tx.count(game, secondsPlayed, 90)
			}
		}))
		if day%7 == 6 {
			_, err := c.Collect()
			must(c.t, err)
		}
	}
}

// BenchmarkBooks compares a month of trade with ten years. Set
// UPRIGHT_BENCH_FULL for all 5 million events, which take minutes to book.
func BenchmarkBooks(b *testing.B) {
	eventsADay := 51
	if os.Getenv("UPRIGHT_BENCH_FULL") != "" {
		eventsADay = 1371
	}
	for _, days := range []int{31, 3653} {
		c := newTill(b, quarters)
		c.fill(days, eventsADay)
		c.restart()
		file, err := os.Stat(filepath.Join(c.dir, FileName))
		must(b, err)
		run := func(name string, work func()) {
			b.Run(fmt.Sprintf("days=%d/events=%d/%s", days, days*eventsADay, name), func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(file.Size())/1e6, "MB-on-disk")
			})
		}
		run("open", c.restart)
		run("pages", func() {
			c.audit()
			_, err := c.Days(31)
			_, collectionsErr := c.Collections(4)
			must(b, err, collectionsErr)
		})
		run("coin+play", func() { must(b, c.Coin(1, 25), c.Charge("game-1", bus.Purchase{Player: 1}, 1), c.Settle()) })
	}
}
