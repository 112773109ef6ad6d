package document

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"sync"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/tree"
)

// sheet is rows that are written as CSV, in a block or a file.
type sheet struct {
	text     string
	headings record
	records  []record
	// shapes gives the rows as a track's shapes, and works them out once.
	shapes func() []engine.Key
}

// shelf keeps sheets from one revision to the next, since an edit changes one of perhaps thousands.
type shelf struct {
	mu            sync.Mutex
	recent, older map[string]*sheet
}

func (sh *shelf) get(text string) *sheet {
	sh.mu.Lock()
	s := cmp.Or(sh.recent[text], sh.older[text])
	sh.mu.Unlock()
	if s == nil {
		s = readSheet(text)
		s.shapes = sync.OnceValue(s.readShapes)
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	if sh.recent == nil {
		sh.recent = map[string]*sheet{}
	}
	sh.recent[s.text] = s
	return s
}

// age drops those that have not been asked for since it was last called.
func (sh *shelf) age() {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.recent, sh.older = nil, sh.recent
}

type record struct {
	cells []string
	// start and end are its bytes, with the end of its line.
	start, end int
}

// readSheet stops at a mistake, which the engine reports.
func readSheet(text string) *sheet {
	s, body := &sheet{text: text}, strings.TrimPrefix(text, "\ufeff")
	reader := source.NewCSV(strings.NewReader(body))
	s.records = make([]record, 0, min(strings.Count(text, "\n"), len(text)/4))
	for start, line := len(text)-len(body), 1; ; {
		cells, err := reader.Read()
		if err != nil {
			return s
		}
		for first, _ := reader.FieldPos(0); line < first; line++ {
			start += strings.IndexByte(text[start:], '\n') + 1
		}
		r := record{cells, start, len(text) - len(body) + int(reader.InputOffset())}
		switch {
		case !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case s.headings.cells == nil:
			s.headings = r
		default:
			s.records = append(s.records, r)
		}
	}
}

func (s *sheet) column(key string) int {
	return slices.IndexFunc(s.headings.cells, func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), key) })
}

func (r *record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func (s *sheet) row(index int, shape *engine.Shape) *tree.Node {
	row := tree.Map()
	for _, p := range shape.Fields {
		cell := s.records[index].cell(s.column(p.Name))
		if cell == "" {
			continue
		}
		value := tree.Guess(cell)
		if p.Type == engine.TypeList {
			value = tree.List()
			for item := range strings.FieldsSeq(cell) {
				value.Items = append(value.Items, tree.Guess(item))
			}
		}
		row.Keys, row.Items = append(row.Keys, tree.Text(p.Name)), append(row.Items, value)
	}
	return row
}

// spliced gives the text with some rows dropped, and others put before the one at a place. It adds any heading that those need.
func (s *sheet) spliced(drop []int, at int, rows []*tree.Node) (string, error) {
	grown := &sheet{headings: record{cells: slices.Clone(s.headings.cells)}}
	var lines strings.Builder
	writer := csv.NewWriter(&lines)
	writer.UseCRLF = strings.Contains(s.text, "\r\n")
	for _, row := range rows {
		cells, err := grown.cells(row)
		if err != nil {
			return "", err
		}
		_ = writer.Write(cells) // to memory
	}
	writer.Flush()
	newline := map[bool]string{false: "\n", true: "\r\n"}[writer.UseCRLF]
	text, added := s.text, Splice{From: s.headings.end, Text: lines.String()}
	if at > 0 {
		added.From = s.records[at-1].end
	}
	if added.To = added.From; added.From == len(text) && text != "" && !strings.HasSuffix(text, "\n") && !slices.Contains(drop, at-1) {
		added.Text = newline + added.Text
	}
	var splices []Splice
	if more := grown.headings.cells[len(s.headings.cells):]; s.headings.cells == nil {
		splices = append(splices, Splice{Text: strings.Join(more, ",") + newline})
	} else if end := len(strings.TrimRight(text[:s.headings.end], "\r\n")); len(more) > 0 {
		splices = append(splices, Splice{From: end, To: end, Text: "," + strings.Join(more, ",")})
	}
	if len(rows) > 0 {
		splices = append(splices, added)
	}
	for _, index := range slices.Compact(slices.Sorted(slices.Values(drop))) {
		splices = append(splices, Splice{From: s.records[index].start, To: s.records[index].end})
	}
	return (&tree.File{Text: text}).Apply(splices)
}

func (s *sheet) cells(row *tree.Node) (cells []string, err error) {
	if row.Kind != source.Map {
		return nil, fmt.Errorf("a row is a mapping, not %v", row)
	}
	for i, key := range row.Keys {
		var words []string
		for _, item := range row.Items[i].Each() {
			if words = append(words, item.Text); !item.Scalar() {
				return nil, fmt.Errorf("these rows are CSV, whose cells cannot hold %v", item)
			}
		}
		if s.column(key.Text) < 0 {
			s.headings.cells = append(s.headings.cells, key.Text)
		}
		column := s.column(key.Text)
		cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
		cells[column] = strings.Join(words, " ")
	}
	return cells, nil
}

// Lines gives text that is written either as a block, or as the name of a file that holds it.
func (v *View) Lines() (text, file string) {
	if text = v.Text(); text == "" || strings.Contains(text, "\n") {
		return text, ""
	}
	file = engine.CleanPath(text)
	text, _ = v.revision.Read(file) // the engine reports one that is missing
	return text, file
}

// rows gives nil unless the value is CSV.
func (v *View) rows() *sheet {
	if v.Type != engine.TypeRows || v.Node == nil || v.Node.Kind != source.Text {
		return nil
	}
	r := v.revision
	if known, ok := r.sheets.Load(v.Node); ok {
		return known.(*sheet)
	}
	text, _ := v.Lines()
	s := r.shelf.get(text)
	r.sheets.Store(v.Node, s)
	return s
}

// shapeNumbers names the numbers of a shape, in the order of numbersOf.
var shapeNumbers = [...]string{"at", "x", "y", "w", "h", "r"}

func numbersOf(k *engine.Key) [len(shapeNumbers)]*float64 {
	return [...]*float64{&k.At, &k.X, &k.Y, &k.W, &k.H, &k.R}
}

// Shapes gives a track's shapes in their written order, far faster than their views would. They must not be changed.
func (v *View) Shapes() []engine.Key {
	if s := v.rows(); s != nil {
		return s.shapes()
	}
	keys := make([]engine.Key, v.Len())
	for i := range keys {
		k, row := &keys[i], v.Node.Each()[i]
		for j, number := range numbersOf(k) {
			if n := row.Get(shapeNumbers[j]); n != nil {
				*number = n.Number
			}
		}
		for _, n := range row.Get("points").Each() {
			k.Points = append(k.Points, n.Number)
		}
		if part := row.Get("part"); part != nil {
			k.Part = part.Text
		}
	}
	return keys
}

func (s *sheet) readShapes() []engine.Key {
	keys, points, part := make([]engine.Key, len(s.records)), s.column("points"), s.column("part")
	for j, name := range shapeNumbers {
		for i, column := 0, s.column(name); i < len(keys); i++ {
			if cell := s.records[i].cell(column); cell != "" {
				*numbersOf(&keys[i])[j], _ = source.ParseNumber(cell)
			}
		}
	}
	for i := range keys {
		for point := range strings.FieldsSeq(s.records[i].cell(points)) {
			number, _ := source.ParseNumber(point)
			keys[i].Points = append(keys[i].Points, number)
		}
		keys[i].Part = s.records[i].cell(part)
	}
	return keys
}
