package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Problem is one mistake, with what to do about it.
type Problem struct {
	Pos
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
}

func (p Problem) Error() string { return fmt.Sprintf("%v: %s; %s", p.Pos, p.Message, p.Remedy) }

// MaxProblems is where a list of problems stops being read, and so made.
const MaxProblems = 200

// Problems is every mistake in a description.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Err gives the problems in the order of their lines, each once, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	slices.SortStableFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(ps)
}

// Suggest is the remedy for a word that is not among those known: the nearest
// of them if one is close, or else all of a short list, or else the fallback.
func Suggest(word string, known []string, fallback string) string {
	const longest, shortList = 64, 14
	best, least := "", 2+len(word)/4
	if len(word) <= longest {
		for _, candidate := range known {
			if len(candidate) > longest {
				continue
			}
			if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < least && d < max(len(word), len(candidate)) {
				best, least = candidate, d
			}
		}
	}
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) == 0 && fallback == "":
		return "remove it, or declare it first"
	case len(known) == 0 || len(known) > shortList && fallback != "":
		return fallback
	case fallback != "":
		return "use " + OneOf(known) + ", or " + fallback
	}
	return "use " + OneOf(known)
}

// OneOf lists alternatives.
func OneOf(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	return "one of " + strings.Join(words, ", ")
}

// distance counts the letters added, dropped, changed or swapped between two words.
func distance(a, b string) int {
	width := len(b) + 1
	d := make([]int, (len(a)+1)*width)
	for i := range len(a) + 1 {
		for j := range width {
			at := i*width + j
			switch {
			case i == 0 || j == 0:
				d[at] = i + j
			case a[i-1] == b[j-1]:
				d[at] = d[at-width-1]
			default:
				d[at] = 1 + min(d[at-1], d[at-width], d[at-width-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[at] = min(d[at], d[at-2*width-2]+1)
				}
			}
		}
	}
	return d[len(d)-1]
}
