package operator

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"upright/bezel/output"
	"upright/service/checkup"
	"upright/service/page"
	"upright/service/sheet"
)

const burnInTitle = "Burn-in"

func (m *Menu) burnInChoice() page.Page {
	p := page.Page{Title: burnInTitle, Text: "It plays and seeks video, blinks the lamps and writes to the card. It leaves the recoil and the meters alone."}
	for _, choice := range []struct {
		label  string
		length time.Duration
	}{{"10 minutes", 10 * time.Minute}, {"1 hour", time.Hour}, {"8 hours", 8 * time.Hour}, {"24 hours", 24 * time.Hour}} {
		p.Items = append(p.Items, page.Item{Label: choice.label, Open: page.Lazy(func() page.Builder { return m.burnIn(choice.length) })})
	}
	return p
}

// burning is a burn-in under way.
type burning struct {
	length, lasted time.Duration
	disc           checkup.Disc
	hottest        int
	faults         int
	// writes counts the tries of the storage that have ended, and badWrite is the first that failed.
	writes   int
	badWrite error
}

func (b *burning) lines() []checkup.Line {
	lines := []checkup.Line{{What: "Time run", Verdict: checkup.PassedIf(b.lasted >= b.length), Detail: fmt.Sprintf("%v of %v", b.lasted.Round(time.Second), b.length)}}
	storage := checkup.Line{What: "Storage", Verdict: checkup.Passed, Detail: count(b.writes, "write") + " read back"}
	if b.badWrite != nil {
		storage.Verdict, storage.Detail = checkup.Failed, b.badWrite.Error()
	}
	lines = append(append(lines, b.disc.Lines()...), storage, checkup.Line{What: "New faults", Verdict: checkup.PassedIf(b.faults == 0), Detail: fmt.Sprint(b.faults)})
	if b.hottest > 0 {
		lines = append(lines, checkup.Line{What: "Hottest", Detail: fmt.Sprint(b.hottest, " °C")})
	}
	return lines
}

// burnIn stores its report every minute, so that one which ends in a reset says how far it came.
func (m *Menu) burnIn(length time.Duration) page.Builder {
	b, began, faultsBefore := &burning{length: length}, m.now, m.Faults
	m.measuring = &b.disc
	game := m.exercised()
	m.Board.Playing(testing)
	m.startLamps(output.Blink)
	written := make(chan error, 1)
	var nextLook, nextReport time.Duration
	finish := func() { m.showResults(checkup.BurnIn, burnInTitle, append(b.lines(), m.machineLines()...)) }
	tick := func() {
		b.lasted, b.faults = m.now-began, m.Faults-faultsBefore
		if len(written) > 0 {
			b.writes, b.badWrite = b.writes+1, cmp.Or(b.badWrite, <-written)
		}
		if b.lasted >= nextLook {
			nextLook = b.lasted + time.Second
			m.showEverywhere('0' + byte(b.lasted/time.Second%10))
			if m.Health != nil {
				b.hottest = max(b.hottest, m.Health.Celsius())
			}
		}
		if b.lasted >= length {
			finish()
		} else if b.lasted >= nextReport {
			nextReport = b.lasted + time.Minute
			b.badWrite = cmp.Or(b.badWrite, m.saveReport(checkup.BurnIn, burnInTitle, b.lines()))
			go func() { written <- checkup.TryStorage(context.Background(), m.Data) }()
		}
	}
	return func() page.Page {
		p := page.Page{Title: burnInTitle, BackLabel: "Stop", Back: finish, Tick: tick, Leave: m.releaseOutputs}
		for _, line := range b.lines() {
			p.Text += line.What + ": " + line.Detail + "\n"
		}
		p.Extras = sheet.Extras{Exercise: game, Progress: new(b.lasted.Round(time.Second).Seconds() / length.Seconds())}
		return p
	}
}
