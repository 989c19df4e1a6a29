// Package live keeps the IR and the errors of a text while that is being edited.
//
// A [File] reads its functions apart from the text around them, which is its outline. So it reads them on many
// goroutines, an error in one hides none in another, and an edit within one reads and verifies only that one again.
// A function is any symbol that starts a line, is isolated from above and has no symbol table.
package live

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A File is one version of a text. All offsets count bytes of that text. It serves one goroutine at a time.
type File struct {
	ir *mlir.Context
	// current says that the latest reading or edit is complete.
	current bool

	outline      *asm.Outline
	outlineText  source
	outlineSpans []asm.Span // with the outline's offsets
	functions    []*function
	// guessed says that a function may lack a brace.
	guessed bool
	// garbage counts the bytes that were read again, whose types and attributes stay in the context.
	garbage int

	verifier verify.Cache
	// isValid says that the verifier has found no fault.
	isValid  bool
	problems []Problem
}

// A function is a piece of the text that is left out of the outline.
type function struct {
	asm.Reading
	source
	// start is its offset in the file, and gap that of its placeholder in the outline.
	start, gap int
	// ops stand for it in the outline's IR, unless it is within unknown syntax.
	ops []*mlir.Op
	// spans, which count from its start, are nil until they are asked for.
	spans []asm.Span
}

// symbol returns the name that the function defines, or "" unless it is one op with a name.
func (fn *function) symbol() (name string) {
	if len(fn.ops) == 1 {
		name, _ = mlir.SymbolNameOf(fn.ops[0])
	}
	return name
}

func (fn *function) end() int { return fn.start + len(fn.text) }

const (
	placeholder = `"gomlir.function"() : () -> ()`
	// outlineName is the file name in the outline's locations. That of a function is its number.
	outlineName = "outline"
)

// New returns an empty file. Its IR is in fresh contexts like ir, which must allow unregistered ops.
func New(ir *mlir.Context) *File { return &File{ir: ir} }

// Read makes text, which must be as [asm.Decode] returns it, the file's. The only error is the cause of
// a cancellation, after which nothing but Read and Edit may be called.
func (f *File) Read(ctx context.Context, text string) error {
	err := f.readAll(ctx, text, f.ir.Workers())
	if err == nil && f.hasClashOfTypes() { // Which of the two is wrong must not depend on chance.
		err = f.readAll(ctx, text, 1)
	}
	if err == nil {
		err = f.findProblems(ctx, nil, "")
	}
	f.current = err == nil
	return err
}

// Edit replaces a range by a text, in time that does not depend on the other functions' size. It reports false if that
// changes more than one function, or is cancelled. The whole text must then be given to [File.Read].
func (f *File) Edit(ctx context.Context, old Range, text string) bool {
	const garbageRatio, freeGarbage = 8, 1 << 20
	i := f.functionAt(old.Start)
	f.current = f.current && i >= 0 && old.End <= f.functions[i].end() && f.garbage < garbageRatio*f.size()+freeGarbage
	if !f.current {
		return false
	}
	fn := f.functions[i]
	fn.source = source{text: fn.text[:old.Start-fn.start] + text + fn.text[old.End-fn.start:]}
	for _, later := range f.functions[i+1:] {
		later.start += len(text) - (old.End - old.Start)
	}
	name := fn.symbol()
	f.current = f.standsAlone(i) && f.reread(ctx, i, nil) == nil && !f.hasClashOfTypes() && f.findProblems(ctx, fn, name) == nil
	return f.current
}

// Root returns the file's IR, which must not be changed, or nil if there is none. It is valid only if there are no problems.
func (f *File) Root() *mlir.Op { return f.outline.Root }

func (f *File) size() int { return f.fromOutline(len(f.outlineText.text)) }

// standsAlone reports whether the text of a function is still just one function, in its place.
func (f *File) standsAlone(i int) bool {
	const lookahead = 1 << 12
	fn, outline := f.functions[i], f.outlineText.text
	indent, after := outline[fn.gap-columnOf(outline, fn.gap):fn.gap], outline[fn.gap+len(placeholder):]
	if i+1 < len(f.functions) {
		next := f.functions[i+1]
		after = after[:next.gap-fn.gap-len(placeholder)] + next.text[:min(len(next.text), lookahead)]
	}
	finder := f.finder(indent + fn.text + after[:min(len(after), lookahead)])
	if !finder.StartsAt(len(indent)) {
		return false
	}
	finder.Strict = true
	end, closed := finder.End(len(indent))
	if f.guessed || !closed || end != len(indent)+len(fn.text) {
		if f.outline.Failed { // Its errors may come from a guess that would now be another.
			return false
		}
		finder.Strict, f.guessed = false, true
		end, _ = finder.End(len(indent))
	}
	return end == len(indent)+len(fn.text)
}

// functionAt returns the number of the function that an offset is in or just after, or -1.
func (f *File) functionAt(offset int) int {
	i, _ := slices.BinarySearchFunc(f.functions, offset, func(fn *function, offset int) int { return fn.end() - offset })
	if i == len(f.functions) || offset < f.functions[i].start {
		return -1
	}
	return i
}

func (f *File) finder(text string) mlirtext.Finder {
	return mlirtext.Finder{Text: text, IsFunction: func(name string) bool {
		prefix, _, _ := strings.Cut(name, ".")
		dialect := f.ir.Dialect(prefix)
		if dialect == nil {
			return false
		}
		info := dialect.Op(name)
		return info != nil && info.Has(mlir.Symbol) && info.Has(mlir.IsolatedFromAbove) && !info.Has(mlir.HasSymbolTable)
	}}
}

// readAll starts anew in a fresh context.
func (f *File) readAll(ctx context.Context, text string, workers int) (err error) {
	*f = File{ir: f.ir.Fresh()}
	var outline strings.Builder
	done, byGap := 0, map[int]*function{}
	var found []mlirtext.Token
	found, f.guessed = f.finder(text).All()
	for _, t := range found {
		outline.WriteString(text[done:t.Start])
		fn := &function{source: source{text: t.In(text)}, start: t.Start, gap: outline.Len()}
		outline.WriteString(placeholder)
		f.functions, byGap[fn.gap], done = append(f.functions, fn), fn, t.End
	}
	outline.WriteString(text[done:])
	f.outlineText = source{text: outline.String()}
	f.outline, err = asm.ParseOutline(ctx, f.ir, outlineName, f.outlineText.text, func(s asm.Span) {
		if fn := byGap[s.Start]; fn == nil {
			f.outlineSpans = appendSpan(f.outlineSpans, s)
		} else if s.Kind == asm.OpSpan {
			fn.ops = []*mlir.Op{s.Op}
		}
	})
	if err != nil {
		return err
	}
	parallel.Each(workers, len(f.functions), func(_, i int) {
		if fn := f.functions[i]; ctx.Err() == nil {
			fn.Reading, _ = f.outline.ParsePiece(ctx, fn.gap, strconv.Itoa(i), fn.text, nil) // a cancellation is found below
		}
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	for _, fn := range f.functions {
		f.insert(fn)
	}
	return nil
}

// reread replaces the IR of one function. If it is cancelled, it changes nothing.
func (f *File) reread(ctx context.Context, i int, listener func(asm.Span)) error {
	fn := f.functions[i]
	reading, err := f.outline.ParsePiece(ctx, fn.gap, strconv.Itoa(i), fn.text, listener)
	if err != nil {
		return err
	}
	fn.Reading, fn.spans = reading, nil
	f.garbage += len(fn.text)
	f.insert(fn)
	return nil
}

// insert puts what was last read of a function in the place of its old ops.
func (f *File) insert(fn *function) {
	if fn.Root == nil || len(fn.ops) == 0 {
		return
	}
	ops := slices.Collect(fn.Root.Region(0).Ops())
	for _, op := range ops {
		op.Move(mlir.Before(fn.ops[0]))
		if fn.Failed {
			f.verifier.AddInvalid(op)
		} else if op.Has(mlir.IsolatedFromAbove) {
			f.verifier.Add(op)
		}
	}
	if len(ops) == 0 {
		return
	}
	for _, op := range fn.ops {
		f.verifier.Remove(op)
		op.Detach()
	}
	fn.ops, fn.Root = ops, nil
}
