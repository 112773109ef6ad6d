package source

import (
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"unicode/utf8"
)

// NewCSV reads a description's table, in which a line that starts with # is a comment and a row may be short.
func NewCSV(text io.Reader) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comment, reader.TrimLeadingSpace, reader.FieldsPerRecord = '#', true, -1
	return reader
}

// SaveAsCSV is the remedy for a table that a spreadsheet has saved in another way.
const SaveAsCSV = "save it as CSV in UTF-8, with commas between cells and points in numbers"

// failedFormula is such as #N/A or #DIV/0!, in any language.
var failedFormula = regexp.MustCompile(`^(#[\p{Lu}¡¿][\p{Lu}0/!?.]+),`)

// CheckCSV finds what NewCSV would misread in silence. The table's first line is the one after start.
func CheckCSV(start Pos, data []byte) (problem Problem, found bool) {
	at := Pos{start.File, start.Line, 1}
	for line := range bytes.Lines(data) {
		if at.Line++; line[0] == '#' {
			if cell := failedFormula.FindSubmatch(line); cell != nil {
				return Problem{at, "this row starts with " + string(cell[1]) + ", a spreadsheet's error", "correct that cell, or for a comment put a space after the #"}, true
			}
		} else if !utf8.Valid(line) {
			return Problem{at, "this line is not UTF-8 text", SaveAsCSV}, true
		}
	}
	return Problem{}, false
}
