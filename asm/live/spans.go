package live

import (
	"context"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A Scope is one function or the outline. Values and blocks are named within one scope.
type Scope struct {
	// Ranges are the scope's text.
	Ranges []Range
	// Spans are in the order of [asm.Span], with the file's offsets. They are those of ops, regions, blocks and values.
	Spans []asm.Span
}

// ScopeAt returns the scope around an offset. The first call for a function replaces its ops in [File.Root].
// The only error is the cause of a cancellation.
func (f *File) ScopeAt(ctx context.Context, offset int) (Scope, error) {
	i := f.functionAt(offset)
	if i < 0 {
		return f.outlineScope(), nil
	}
	fn := f.functions[i]
	if fn.spans == nil {
		var spans []asm.Span
		if err := f.reread(ctx, i, func(s asm.Span) { spans = appendSpan(spans, s) }); err != nil {
			return Scope{}, err
		}
		fn.spans = spans
	}
	return Scope{[]Range{{fn.start, fn.end()}}, placed(fn.spans, func(offset int) int { return fn.start + offset })}, nil
}

func (f *File) outlineScope() Scope {
	scope, done := Scope{Spans: placed(f.outlineSpans, f.fromOutline)}, 0
	for _, fn := range f.functions {
		scope.Ranges, done = append(scope.Ranges, Range{done, fn.start}), fn.end()
	}
	scope.Ranges = append(scope.Ranges, Range{done, f.size()})
	return scope
}

// Extents returns the text of each function and of each op outside them.
func (f *File) Extents() map[*mlir.Op]Range {
	extents := map[*mlir.Op]Range{}
	for _, s := range f.outlineSpans {
		if s.Kind == asm.OpSpan || s.Kind == asm.UnreadSpan {
			extents[s.Op] = Range{f.fromOutline(s.Start), f.fromOutline(s.End)}
		}
	}
	for _, fn := range f.functions {
		for _, op := range fn.ops {
			extents[op] = Range{fn.start, fn.end()}
		}
	}
	return extents
}
