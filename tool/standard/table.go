package standard

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// parseTable reads a file of bare numbers, as a spreadsheet or a script writes it. It refuses whatever
// could stand for other numbers, or for the same ones in other places.
func parseTable(ctx *mlir.Context, file span, t mlir.Type) (mlir.Attribute, error) {
	shaped, isShaped := t.(mlir.ShapedType)
	if isNumberType(t) {
		return parseLiteral(ctx, file, t)
	}
	var (
		e     elements
		cells []span
		tab   = table{take: func(cell span) error { cells = append(cells, cell); return nil }}
	)
	if isShaped && isNumberType(shaped.Elem()) {
		e.elem, tab.isMatrix = shaped.Elem(), !shaped.Ranked() || shaped.Rank() >= 2
		tab.mayBeOne = mlir.AnyFloat.Accepts(e.elem) && !shaped.Static()
		tab.take = func(cell span) error {
			if mlir.AnyFloat.Accepts(e.elem) && strings.HasPrefix(cell.text, "0x") {
				return cell.errorf("%s could be a value or the bits of a float", cell.quoted())
			}
			return e.add(cell, e.elem)
		}
	} else if !isAggregate(t) {
		return nil, file.errorf("bare numbers cannot be read as %s; write a literal, such as dense<[1, 2]> : tensor<2xi32>", t)
	}
	if err := tab.read(file); err != nil {
		return nil, err
	}
	if e.elem == nil {
		return aggregateLiteral(ctx, file, cells, t)
	}
	shape := []int64{tab.cells}
	if tab.isMatrix && tab.rows > 1 && tab.width > 1 {
		if rank := shaped.Rank(); !shaped.Ranked() || rank == 2 {
			shape = []int64{tab.rows, tab.width}
		} else if last := shaped.Shape()[rank-1]; last != tab.width {
			return nil, file.errorf("rows of %d numbers do not fit %s; write nested lists", tab.width, t)
		}
	}
	return ctx.DenseBytes(ctx.TensorType(shape, e.elem, nil), string(e.data)), nil
}

// A table is rows of cells, which stand between commas, semicolons, tabs or blanks, and may be in quotes.
type table struct {
	take func(cell span) error
	// isMatrix says that lines are rows. Otherwise a line break is one more separator.
	isMatrix bool
	// mayBeOne says that a single float would fit, so that 1,5 has two readings.
	mayBeOne bool

	rows, cells int64
	width       int64 // of the first row
	// doubt is the first comma that may be part of a number, as in 1,5. It is taken as a separator
	// if there is no other kind.
	doubt           error
	otherSeparators bool
}

func (t *table) read(file span) error {
	var blankLine error
	offset := 0
	for text := range strings.Lines(strings.TrimRight(file.text, " \n")) {
		line := span{strings.TrimRight(text, " \n"), offset}
		offset += len(text)
		if line.text == "" {
			blankLine = line.errorf("this line is empty, so a number may be missing; write nan or remove the line")
			continue
		}
		before := t.cells
		if err := t.row(line); err != nil {
			return err
		}
		t.rows++
		if t.rows == 1 {
			t.width = t.cells
		} else if t.isMatrix && t.cells-before != t.width {
			return line.errorf("this row has %d numbers, but the first has %d", t.cells-before, t.width)
		}
	}
	if blankLine != nil && t.cells == t.rows {
		return blankLine
	}
	if t.otherSeparators || t.rows > 1 && !t.isMatrix || t.cells == 2 && t.mayBeOne {
		return t.doubt
	}
	return nil
}

func (t *table) row(rest span) error {
	var previous, separator span
	for {
		rest = rest.from(len(rest.text) - len(strings.TrimLeft(rest.text, " ")))
		end := strings.IndexAny(rest.text, ",; \t")
		if end < 0 {
			end = len(rest.text)
		}
		cell := rest.slice(0, end)
		if err := t.checkCell(previous, separator, cell); err != nil {
			return err
		}
		number, _ := cell.inside(`"`, `"`)
		if err := t.take(number); err != nil {
			return err
		}
		t.cells++
		if end == len(rest.text) {
			return nil
		}
		previous, separator = cell, leadingSeparator(rest.from(end))
		rest = rest.from(end + len(separator.text))
	}
}

// leadingSeparator returns blanks with at most one comma or semicolon and one tab among them.
func leadingSeparator(s span) span {
	comma, tab := false, false
	for i := range len(s.text) {
		switch c := s.text[i]; {
		case (c == ',' || c == ';') && !comma:
			comma = true
		case c == '\t' && !tab:
			tab = true
		case c != ' ':
			return s.slice(0, i)
		}
	}
	return s
}

func (t *table) checkCell(previous, separator, cell span) error {
	switch {
	case cell.text == "":
		return cell.errorf("a number is missing here; write nan or remove the separator")
	case separator.text == "":
	case len(cell.text) > 1 && cell.text[0] == '0' && isDigit(cell.text[1]):
		return cell.errorf("%s has a leading zero, so it may be a part of the number before it", cell.quoted())
	case separator.text != ",":
		t.otherSeparators = true
	case t.doubt == nil && isDigit(cell.text[0]) && (!strings.Contains(previous.text, ".") || !strings.Contains(cell.text, ".")):
		t.doubt = separator.errorf("this comma may be a part of a number; write decimal points, and put a blank after a separating comma")
	}
	return nil
}
