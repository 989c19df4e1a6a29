package live

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// A Problem is a message about one token of a file.
type Problem struct {
	Range
	Severity mlir.Severity
	Message  string
	Notes    []Problem
}

// Problems returns the errors of syntax, those that the verifier finds wherever the syntax is right, and a warning
// for each dialect whose syntax was passed over. They are in the order of the text.
func (f *File) Problems() []Problem { return f.problems }

func (f *File) readings() iter.Seq[*asm.Reading] {
	return func(yield func(*asm.Reading) bool) {
		if !yield(&f.outline.Reading) {
			return
		}
		for _, fn := range f.functions {
			if !yield(&fn.Reading) {
				return
			}
		}
	}
}

// findProblems is given the function that was edited, if one was, and the name that it had.
func (f *File) findProblems(ctx context.Context, edited *function, name string) error {
	f.problems = nil
	warned := map[string]bool{}
	for reading := range f.readings() {
		for _, d := range reading.Errors {
			f.problems = append(f.problems, f.problem(d))
		}
		for _, op := range reading.Unknown {
			f.warnOfUnknown(op, warned)
		}
	}
	f.nameStandIns()
	// A function with a syntax error is not verified, nor are the references to it. So all else stays valid if its name stays.
	staysValid := f.isValid && name != "" && edited.Failed && edited.symbol() == name
	if root := f.Root(); root != nil && !staysValid {
		faults := f.verifier.Op(ctx, root)
		f.isValid = faults == nil
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for _, d := range mlir.DiagnosticsOf(faults, nil) {
			if p := f.problem(d); !f.outline.Failed || f.functionAt(p.Start) >= 0 {
				f.problems = append(f.problems, p)
			}
		}
	}
	slices.SortStableFunc(f.problems, func(a, b Problem) int { return cmp.Or(a.Start-b.Start, cmp.Compare(a.Message, b.Message)) })
	return nil
}

func (f *File) problem(d *mlir.Diagnostic) Problem {
	start, rest := f.locate(d.Loc)
	p := Problem{Range: Range{start, start}, Severity: d.Severity, Message: d.Message}
	if l := lex.At(rest, 0); l.Start == 0 {
		p.End += l.End
	}
	for _, note := range d.Notes {
		p.Notes = append(p.Notes, f.problem(note))
	}
	return p
}

func (f *File) warnOfUnknown(op *mlir.Op, warned map[string]bool) {
	p := f.problem(&mlir.Diagnostic{Severity: mlir.Warning, Loc: op.Loc()})
	_, rest := f.locate(op.Loc())
	name := rest[:p.End-p.Start]
	dialect, _, _ := strings.Cut(name, ".")
	switch {
	case f.ir.Dialect(dialect) != nil:
		p.Message = fmt.Sprintf("the custom syntax of '%s' is unknown, so it is not checked", name)
	case warned[dialect]:
		return
	default:
		p.Message = fmt.Sprintf("the dialect '%s' is unknown, so its ops are not checked%s",
			dialect, suggest.Hint(dialect, slices.Values(f.ir.DialectNames())))
	}
	f.problems, warned[dialect] = append(f.problems, p), true
}

// nameStandIns lets each op that could not be read define the first symbol in its text, unless another does. References
// to it then give no errors.
func (f *File) nameStandIns() {
	if f.Root() == nil {
		return
	}
	var standIns []*mlir.Op
	for reading := range f.readings() {
		for _, op := range slices.Concat(reading.Unknown, reading.Unread) {
			if parent := op.Parent(); parent != nil && parent.Has(mlir.HasSymbolTable) {
				f.verifier.Remove(op)
				op.SetAttr(mlir.SymbolNameProp, nil)
				standIns = append(standIns, op)
			}
		}
	}
	var symbols mlir.Symbols
	for _, op := range standIns {
		_, rest := f.locate(op.Loc())
		name, table := mlirtext.FirstSymbol(rest[:lex.LineEnd(rest, 0)]), symbols.Table(op.Parent())
		if name != "" && table.Lookup(name) == nil {
			op.SetAttr(mlir.SymbolNameProp, f.ir.StringAttr(name))
			table.Insert(op)
		}
		f.verifier.AddInvalid(op)
	}
}

// hasClashOfTypes reports whether a function has an error at a type with a name, such as !llvm.struct<"s", (i32)>. A context
// keeps the first contents of such a type, which may be those of an earlier version or of a later function.
func (f *File) hasClashOfTypes() bool {
	for _, fn := range f.functions {
		for _, d := range fn.Errors {
			at := fn.offset(d.Loc.End())
			column := columnOf(fn.text, at)
			line := fn.text[at-column : lex.LineEnd(fn.text, at)]
			for t := mlirtext.Next(line, 0); t.Start < t.End && t.Start <= column; t = mlirtext.Next(line, t.End) {
				if word := t.In(line); t.End > column && word[0] == '!' && strings.Contains(word, `<"`) {
					return true
				}
			}
		}
	}
	return false
}
