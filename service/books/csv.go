package books

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// WriteCSV writes a report as one table, each row under the cabinet's name so
// that several cabinets' files can be joined. Titles is by game id.
func (r Report) WriteCSV(w io.Writer, cabinet string, titles map[string]string) error {
	heading := []string{"cabinet", "section", "subject", "span", "date", "currency", "money"}
	for _, c := range counts {
		heading = append(heading, c.heading)
	}
	rows := [][]string{heading}
	// A second currency gets a row of its own, which holds only its money.
	add := func(section, subject, span, date string, f Figures) {
		codes := slices.Sorted(maps.Keys(f.Money))
		if len(codes) == 0 {
			codes = []string{""}
		}
		for _, code := range codes {
			row := []string{asText(cabinet), section, asText(subject), span, date, asText(code), Decimal(f.Money[code], code)}
			for _, c := range counts {
				row = append(row, strconv.Itoa(*c.of(&f)))
			}
			rows, f = append(rows, row), Figures{Money: f.Money}
		}
	}
	both := func(section, subject string, cleared Stamp, t Totals) {
		add(section, subject, "period", string(cleared), t.Period)
		add(section, subject, "lifetime", "", t.Lifetime)
	}
	both("total", "", r.LastCleared[CoinAudits], r.Totals)
	for _, chute := range slices.Sorted(maps.Keys(r.Chutes)) {
		both("chute", strconv.Itoa(chute), r.LastCleared[CoinAudits], r.Chutes[chute])
	}
	for _, id := range r.GamesByPlays() {
		both("game", cmp.Or(titles[id], id), r.LastCleared[PlayAudits], r.Games[id])
	}
	for _, c := range r.Collections {
		add("collection", fmt.Sprint(c.Number), "", string(c.At), c.Figures)
	}
	for _, day := range r.Days {
		add("day", "", "", day.Date, day.Figures)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from taking a cell for a formula. One whose list
// separator is the semicolon or the tab starts a new cell at each of those.
func asText(cell string) string {
	var text strings.Builder
	starting := true
	for _, r := range cell {
		if unicode.IsControl(r) {
			r = ' '
		}
		if starting && strings.ContainsRune("=+-@", r) {
			text.WriteByte('\'')
		}
		text.WriteRune(r)
		starting = r == ';' || starting && (r == ' ' || r == '"')
	}
	return text.String()
}
