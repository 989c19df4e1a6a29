package asm

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

// keeping is the state of a printing that has a [Keeper].
type keeping struct {
	*Keeper
	keptAliases
	ctx        *mlir.Context
	mentionsOf map[*statement]map[mlir.Attribute]string
	inOwnLoc   bool
	// study is set while the IR is printed only to learn how it prints. It must write the op.
	study func(op *mlir.Op, s *statement)
}

func (k *Keeper) start(root *mlir.Op, o PrintOptions) *keeping {
	if k.distinct == nil {
		k.distinct = map[int64]*mlir.DistinctAttr{}
	}
	kept := &keeping{Keeper: k, ctx: root.Context(), mentionsOf: map[*statement]map[mlir.Attribute]string{}}
	if !o.LocalScope || len(k.unknown) > 0 {
		kept.keptAliases = k.chooseAliases(o.Locations)
	}
	return kept
}

// startKeeping makes p print with its options' keeper.
func (p *Printer) startKeeping(root *mlir.Op) {
	k := p.options.Keep
	p.keeping = k.start(root, p.options)
	p.hooks().AliasPlain = k.Names && p.keeping.hasPlain
	if k.Names {
		kept := k.names(root)
		p.names = nameKeptValues(root, p.options.Generic, kept)
		p.names.hints = slices.Grow(p.names.hints, kept.count)
	}
}

// keptFile writes root with the aliases and comments around it.
func (p *Printer) keptFile(root *mlir.Op) {
	p.options.Keep.poller = p.options.poller
	if p.options.Keep.Names {
		p.options.Keep.settle(root)
	}
	p.startKeeping(root)
	if !p.options.LocalScope {
		p.aliases = collectAliases(root, p.options, p.keeping)
	}
	k, whole := p.keeping, root.Block() == nil
	if whole {
		p.keptDefinitions(false)
	}
	if p.aliases != nil {
		p.aliasDefinitions(false)
	}
	if k.Names && root == k.wrapper && needsNoWrapper(root) && !p.options.Locations {
		p.names.enter(root.Region(0))
		p.operations(root.Region(0).Entry().First(), nil)
	} else {
		p.operations(root, root.Next())
	}
	if whole {
		p.keptDefinitions(true)
	}
	if p.aliases != nil {
		p.aliasDefinitions(true)
		p.fileMetadata(root)
	}
	for end := k.file.above; whole && len(end) > 0; end = end[1:] {
		p.Text(end[0] + "\n")
	}
}

// needsNoWrapper reports whether reading the ops of a module gives the module again.
func needsNoWrapper(module *mlir.Op) bool {
	body := module.Region(0).Entry()
	return body != nil && module.Attrs() == nil && module.AppendProps(nil) == nil &&
		(body.Empty() || body.First() != body.Last() || body.First().Def() != mlir.ModuleDef)
}

func (p *Printer) keptOperation(op *mlir.Op) {
	k := p.keeping
	s := k.ops.Get(op)
	if s == nil {
		s = new(statement)
	}
	if k.study != nil {
		k.study(op, s)
		return
	}
	p.commentLines(s.above)
	if s.Verbatim {
		line := k.lineBefore(s)
		p.Text(line[:len(line)-len(strings.TrimLeft(line, " \t"))])
		p.verbatim(k.text[s.Start:s.End])
	} else {
		start := len(p.Buf) + p.indent
		p.plainOperation(op)
		if s.baseline != "" && len(op.Regions()) == 0 && string(p.Buf[start:]) == s.baseline {
			p.Buf = p.Buf[:start]
			p.verbatim(string(mlirtext.Shift(nil, k.text[s.Start:s.End], len(k.lineBefore(s)), p.indent)))
		}
	}
	p.trailingComment(s.after)
}

// lineBefore returns the text from the start of a statement's line up to it.
func (k *Keeper) lineBefore(s *statement) string {
	return k.text[s.Start-k.lines.position(s.Start).Col+1 : s.Start]
}

// keptLoc writes an op's own location.
func (p *Printer) keptLoc(loc mlir.Location) {
	p.keeping.inOwnLoc = true
	p.BareLoc(loc)
	p.keeping.inOwnLoc = false
}

// writtenGeneric and writtenInFull report how an op was written, unless another has taken its place.
func (k *keeping) writtenGeneric(op *mlir.Op) bool {
	s := k.ops.Get(op)
	return k.Names && s != nil && len(s.name) > 2 && s.name[0] == '"' && s.name[1:len(s.name)-1] == op.Name()
}

func (k *keeping) writtenInFull(op *mlir.Op) bool {
	return k.Names && k.ops.Get(op) != nil && k.ops.Get(op).name == op.Name()
}

func (p *Printer) commentLines(lines []string) {
	for _, line := range lines {
		if line != "" {
			p.pad()
		}
		p.Text(line + "\n")
	}
}

func (p *Printer) trailingComment(comment string) {
	if comment != "" {
		p.Text(" " + comment)
	}
}

// notes returns what was written around a block.
func (k *keeping) notes(b *mlir.Block) blockNotes {
	if k.study != nil || b == nil || k.blocks.Get(b) == nil {
		return blockNotes{}
	}
	return *k.blocks.Get(b)
}

// keptBrace follows the brace that opens a region, with the comments of a header that is left out.
func (p *Printer) keptBrace(r *mlir.Region, showsHeader bool) {
	notes := p.keeping.notes(r.Entry())
	p.trailingComment(notes.opening)
	p.Text("\n")
	if !showsHeader {
		p.Indent(1)
		p.commentLines(notes.above)
		if notes.after != "" {
			p.commentLines([]string{notes.after})
		}
		p.Indent(-1)
	}
}

// keptHeaderEnd follows a block's colon with its comment. It writes the predecessors anew if that listed them.
func (p *Printer) keptHeaderEnd(b *mlir.Block) {
	comment := p.keeping.notes(b).after
	if rest := strings.TrimLeft(comment, "/ 0123456789"); strings.HasPrefix(rest, "pred: ^") ||
		strings.HasPrefix(rest, "preds: ^") || rest == "no predecessors" {
		preds := slices.SortedFunc(b.Predecessors(), func(x, y *mlir.Block) int { return cmp.Compare(p.names.block(x), p.names.block(y)) })
		p.predecessorCount(b, len(preds))
		for i, pred := range preds {
			p.Comma(i)
			p.Successor(pred)
		}
	} else if comment != "" {
		p.Text("  " + comment)
	}
	p.Text("\n")
}

// studyPrinter returns a printer for IR that may be invalid, whose study is yet to be set.
func (k *Keeper) studyPrinter(root *mlir.Op, elideAbove int64) *Printer {
	p := newPrinter(PrintOptions{Keep: k, ElideAbove: elideAbove, poller: k.poller}, nil, nil)
	p.startKeeping(root)
	p.keeping.keptAliases = k.chooseAliases(true)
	p.hooks().AliasPlain = k.Names && p.keeping.hasPlain
	return p
}

// tryOperation reports whether it could write op, as custom syntax may fail on an invalid one.
func (p *Printer) tryOperation(op *mlir.Op) (ok bool) {
	outer, indent, dialect := p.op, p.indent, p.defaultDialect
	defer func() {
		ok = recover() == nil
		p.op, p.indent, p.defaultDialect = outer, indent, dialect
	}()
	p.plainOperation(op)
	return true
}

// printModel prints root, and gives each statement the place of its op in the result.
// It leaves out the data of constants with more than elideAbove elements.
func (k *Keeper) printModel(root *mlir.Op, elideAbove int64) string {
	p, current := k.studyPrinter(root, elideAbove), new(mlirtext.Statement)
	p.keeping.study = func(op *mlir.Op, s *statement) {
		parent, model := current, &mlirtext.Statement{Start: len(p.Buf) + p.indent}
		current = model
		if p.tryOperation(op) {
			s.Model = model
		}
		current, model.End, parent.Children = parent, len(p.Buf), append(parent.Children, model)
	}
	const longLine = 200 // The model leaves out large constants.
	p.Buf = make([]byte, 0, min(len(k.text)+len(k.text)/8, longLine*len(k.lines.starts)))
	p.operation(root)
	return unsafe.String(unsafe.SliceData(p.Buf), len(p.Buf)) // nothing else has the buffer, and constants are large
}

// takeBaselines notes how the ops without regions print now, so that one which prints the same later can be
// written as it was.
func (k *Keeper) takeBaselines(root *mlir.Op) {
	p := k.studyPrinter(root, 0)
	p.out = io.Discard
	p.keeping.study = func(op *mlir.Op, s *statement) {
		start := len(p.Buf) + p.indent
		if !p.tryOperation(op) || len(op.Regions()) > 0 || s.Verbatim || s.op == nil {
			return
		}
		if written := k.text[s.Start:s.End]; written != string(p.Buf[start:]) {
			if baseline := string(p.Buf[start:]); slices.Equal(essentials(written), essentials(baseline)) {
				s.baseline = baseline
			}
		}
	}
	p.operation(root)
}

// essentials lists what one spelling of an op must share with another to stand for it: the names of values
// and blocks, locations, and comments.
func essentials(text string) (list []string) {
	for done, t := 0, mlirtext.Next(text, 0); t.Start < t.End; done, t = t.End, mlirtext.Next(text, t.End) {
		if word := t.In(text); word[0] == '%' || word[0] == '^' || word == "loc" {
			list = append(list, word)
		}
		if strings.Contains(text[done:t.Start], "//") {
			list = append(list, "//")
		}
	}
	return list
}
