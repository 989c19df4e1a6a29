package live

import (
	"context"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

// A Draft is a copy of one function whose changes can be carried back to the text, with its names and comments.
// The IR around it is that of the file's outline.
type Draft struct {
	// Op is the innermost op at the offset that was asked for.
	Op *mlir.Op
	// Keeper should be told of replacements.
	Keeper *asm.Keeper

	file *File
	root *mlir.Op
	old  Range
	// before and after are the outline's text around the function.
	before, after string
	// written is the function's text, baseline how it printed before any change, and ops all that there were then.
	written  []passage
	baseline string
	ops      []*mlir.Op
}

// Draft copies the function around an offset. It returns nil if there is none, if the copy would have problems, or if
// the function has locations, which new ops would lack.
func (f *File) Draft(ctx context.Context, offset int) *Draft {
	i := f.functionAt(offset)
	if i < 0 || f.outline.Failed {
		return nil
	}
	fn := f.functions[i]
	inFunction := func(p Problem) bool { return f.functionAt(p.Start) == i }
	if len(fn.Unknown) > 0 || slices.ContainsFunc(f.problems, inFunction) || hasLocations(fn.text) {
		return nil
	}
	d := &Draft{Keeper: &asm.Keeper{Names: true, UnknownSyntax: true}, file: f, old: Range{fn.start, fn.end()}}
	d.before = strings.ReplaceAll(f.outlineText.text[:fn.gap], placeholder, "")
	d.after = strings.ReplaceAll(f.outlineText.text[fn.gap:], placeholder, "")
	root, spans := d.read(ctx, fn.text, d.Keeper)
	innermost := slices.IndexFunc(spans, func(s asm.Span) bool { return Range{s.Start, s.End}.Holds(offset - fn.start) })
	if innermost < 0 {
		return nil
	}
	d.Op, d.root, d.ops = spans[innermost].Op, root, slices.Collect(root.Walk())
	d.written, d.baseline = passagesOf(fn.text, spans), d.print()
	return d
}

func hasLocations(text string) bool {
	for t := mlirtext.Next(text, 0); t.Start < t.End; t = mlirtext.Next(text, t.End) {
		if t.In(text) == "loc" {
			return true
		}
	}
	return false
}

// Edit returns the range of the function in the file, and its text now, in which the ops that have not changed stay as
// they were written and no comment is lost. It fails if the change needs more than that.
func (d *Draft) Edit(ctx context.Context) (old Range, text string, ok bool) {
	baseline, ok := d.divide(ctx, d.baseline, d.ops)
	if !ok {
		return d.old, "", false
	}
	printed, ok := d.divide(ctx, d.print(), slices.Collect(d.root.Walk()))
	if !ok {
		return d.old, "", false
	}
	text, ok = merge(printed, baseline, d.written)
	if !ok {
		return d.old, "", false
	}
	// This finds changes outside the function too.
	root, _ := d.read(ctx, text, &asm.Keeper{UnknownSyntax: true})
	generic := asm.PrintOptions{Generic: true}
	return d.old, text, root != nil && generic.String(root) == generic.String(d.root)
}

// print returns the function at its column, or "" if there is not just one.
func (d *Draft) print() string {
	printed := asm.PrintOptions{Keep: d.Keeper, AssumeValid: true}.String(d.root)
	found, _ := d.file.finder(printed).All()
	if len(found) != 1 {
		return ""
	}
	shifted := mlirtext.Shift(nil, found[0].In(printed), columnOf(printed, found[0].Start), columnOf(d.before, len(d.before)))
	return strings.TrimLeft(string(shifted), " ")
}

// read parses the outline with one text for the function. It returns a nil root if that fails. The spans are those of the
// function's ops, and count from its start.
func (d *Draft) read(ctx context.Context, function string, keeper *asm.Keeper) (root *mlir.Op, spans []asm.Span) {
	options := asm.ParseOptions{NoVerify: true, Keep: keeper, Context: ctx, Listener: func(s asm.Span) {
		s.Start, s.End = s.Start-len(d.before), s.End-len(d.before)
		if s.Kind == asm.OpSpan && s.Start >= 0 && s.End <= len(function) {
			spans = append(spans, s)
		}
	}}
	root, err := options.Parse(d.file.ir.Fresh(), outlineName, d.before+function+d.after)
	if err != nil {
		return nil, nil
	}
	return root, spans
}

// divide cuts a printed function into passages. The ops are those that were printed, in the order of a walk.
func (d *Draft) divide(ctx context.Context, function string, ops []*mlir.Op) ([]passage, bool) {
	root, spans := d.read(ctx, function, &asm.Keeper{UnknownSyntax: true})
	if root == nil || len(spans) == 0 {
		return nil, false
	}
	copies := slices.Collect(root.Walk())
	if len(copies) != len(ops) {
		return nil, false
	}
	originals := map[*mlir.Op]*mlir.Op{}
	for i, op := range copies {
		originals[op] = ops[i]
	}
	for i := range spans {
		spans[i].Op = originals[spans[i].Op]
	}
	return passagesOf(function, spans), true
}

func columnOf(text string, offset int) int {
	return offset - strings.LastIndexByte(text[:offset], '\n') - 1
}
