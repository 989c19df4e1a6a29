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
	// written is the function's text, and baseline how it printed before any change.
	written, baseline string
	column, aliases   int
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
	before := strings.ReplaceAll(f.outlineText.text[:fn.gap], placeholder, "")
	text := before + fn.text + strings.ReplaceAll(f.outlineText.text[fn.gap:], placeholder, "")
	offset += len(before) - fn.start
	d := &Draft{Keeper: &asm.Keeper{Names: true, UnknownSyntax: true}, file: f, old: Range{fn.start, fn.end()}}
	d.column, d.aliases = columnOf(before, len(before)), countAliases(text)
	options := asm.ParseOptions{NoVerify: true, Keep: d.Keeper, Context: ctx, Listener: func(s asm.Span) {
		if d.Op == nil && s.Kind == asm.OpSpan && s.Start <= offset && offset <= s.End {
			d.Op = s.Op
		}
	}}
	var err error
	if d.root, err = options.Parse(f.ir.Fresh(), outlineName, text); err != nil || d.Op == nil {
		return nil
	}
	d.written = fn.text
	d.baseline, _ = d.print()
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

// countAliases counts the lines that define one.
func countAliases(text string) int {
	return strings.Count("\n"+text, "\n#") + strings.Count("\n"+text, "\n!")
}

// Edit returns the range of the function in the file, and its text now. It fails if the change needs more than that.
func (d *Draft) Edit() (old Range, text string, ok bool) {
	text, ok = d.print()
	return d.old, asWritten(text, d.baseline, d.written), ok
}

func (d *Draft) print() (text string, ok bool) {
	printed := asm.PrintOptions{Keep: d.Keeper, AssumeValid: true}.String(d.root)
	found, _ := d.file.finder(printed).All()
	if len(found) != 1 || countAliases(printed) > d.aliases {
		return "", false
	}
	shifted := mlirtext.Shift(nil, found[0].In(printed), columnOf(printed, found[0].Start), d.column)
	return strings.TrimLeft(string(shifted), " "), true
}

// asWritten gives each line of text that the baseline has too its written form, if those two agree line for line.
func asWritten(text, baseline, written string) string {
	printed, own := strings.Split(baseline, "\n"), strings.Split(written, "\n")
	startAlike := func(a, b string) bool { return mlirtext.Next(a, 0).In(a) == mlirtext.Next(b, 0).In(b) }
	if !slices.EqualFunc(printed, own, startAlike) {
		return text
	}
	forms := map[string][]string{}
	for i, line := range printed {
		forms[line] = append(forms[line], own[i])
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if list := forms[line]; len(list) > 0 {
			lines[i], forms[line] = list[0], list[1:]
		}
	}
	return strings.Join(lines, "\n")
}

func columnOf(text string, offset int) int {
	return offset - strings.LastIndexByte(text[:offset], '\n') - 1
}
