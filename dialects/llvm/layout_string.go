package llvm

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/mlir"
)

// defaultLayout is what LLVM assumes where a data-layout string is silent.
const defaultLayout = "e-p:64:64:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f64:64-f128:128"

type layoutString struct {
	Specs []layoutSpec `parser:"(@@ ('-' @@)*)?"`
}

// A layoutSpec is one part of the string, such as p270:32:32 or m:e.
type layoutSpec struct {
	Kind    string   `parser:"@Letters"`
	Number  *uint32  `parser:"@Number?"`
	Style   string   `parser:"(':' @Letters)?"`
	Numbers []uint32 `parser:"(':' @Number)*"`
}

var layoutParser = sync.OnceValue(func() *participle.Parser[layoutString] {
	return participle.MustBuild[layoutString](participle.UseLookahead(2), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Letters", Pattern: `[a-zA-Z]+`}, {Name: "Number", Pattern: `\d+`}, {Name: "Punct", Pattern: `[-:]`},
	})))
})

// ParseDataLayout returns the facts in one of LLVM's data-layout strings, with
// LLVM's defaults for the rest: first those about types, then those with a name.
// It checks but leaves out what has no entry here: the alignment of function
// pointers, and which pointers are not integral. The key for vectors of N bits
// is vector<Nxi1>, and that for aggregates the empty struct.
func ParseDataLayout(ctx *mlir.Context, text string) ([]mlir.LayoutEntry, error) {
	given, err := layoutEntries(ctx, text)
	if err != nil {
		return nil, err
	}
	defaults, _ := layoutEntries(ctx, defaultLayout)
	var types, named []mlir.LayoutEntry
	for _, entry := range mlir.NewDataLayout(append(given, defaults...)...).Entries() {
		if is[mlir.Type](entry.Key) {
			types = append(types, entry)
		} else {
			named = append(named, entry)
		}
	}
	return append(types, named...), nil
}

// layoutEntries returns what text itself says. Of two specifications of one thing, the later counts.
func layoutEntries(ctx *mlir.Context, text string) ([]mlir.LayoutEntry, error) {
	parsed, err := layoutParser().ParseString("", text)
	if err != nil {
		return nil, fmt.Errorf("invalid data layout %q: %w", text, err)
	}
	var entries []mlir.LayoutEntry
	for i, spec := range parsed.Specs {
		entry, ok := spec.entry(ctx)
		if !ok {
			return nil, fmt.Errorf("invalid data layout %q: bad specification %q", text, strings.Split(text, "-")[i])
		}
		if earlier := slices.IndexFunc(entries, func(e mlir.LayoutEntry) bool { return e.Key == entry.Key }); earlier >= 0 {
			entries[earlier] = entry
		} else {
			entries = append(entries, entry)
		}
	}
	return slices.DeleteFunc(entries, func(e mlir.LayoutEntry) bool { return e.Value == nil }), nil
}

func (s layoutSpec) number() int64 {
	if s.Number == nil {
		return 0
	}
	return int64(*s.Number)
}

func (s layoutSpec) numbers() []int64 {
	list := make([]int64, len(s.Numbers))
	for i, n := range s.Numbers {
		list[i] = int64(n)
	}
	return list
}

// entry reports whether the specification is valid. The value is nil if it has no entry.
func (s layoutSpec) entry(ctx *mlir.Context) (mlir.LayoutEntry, bool) {
	named := func(key string, value mlir.Attribute) mlir.LayoutEntry {
		return mlir.LayoutEntry{Key: ctx.StringAttr("dlti." + key), Value: value}
	}
	unlessZero := func(t mlir.Type) mlir.Attribute {
		if s.number() == 0 {
			return nil
		}
		return ctx.IntAttr(t, s.number())
	}
	if s.number() > mlir.MaxIntWidth || (s.Style != "") != (s.Kind == "m") {
		return mlir.LayoutEntry{}, false
	}
	alone, bare := s.Number != nil && s.Numbers == nil, s.Number == nil && s.Numbers == nil
	switch s.Kind {
	case "e":
		return named("endianness", ctx.StringAttr("little")), bare
	case "E":
		return named("endianness", ctx.StringAttr("big")), bare
	case "m":
		return named("mangling_mode", ctx.StringAttr(s.Style)), bare && len(s.Style) == 1 && strings.Contains("elomxwa", s.Style)
	case "P":
		return named("program_memory_space", unlessZero(mlir.UI64)), alone
	case "G":
		return named("global_memory_space", unlessZero(mlir.UI64)), alone
	case "A":
		return named("alloca_memory_space", unlessZero(mlir.UI64)), alone
	case "S":
		return named("stack_alignment", unlessZero(mlir.I64)), alone && (s.number() == 0 || isAlignment(s.number()))
	case "n":
		widths := append([]int64{s.number()}, s.numbers()...)
		return named("legal_int_widths", ctx.IntsAttr(mlir.I32, widths...)), !slices.Contains(widths, 0)
	case "ni":
		return mlir.LayoutEntry{}, s.Number == nil && s.Numbers != nil && !slices.Contains(s.Numbers, 0)
	case "Fi", "Fn":
		return mlir.LayoutEntry{}, alone && isAlignment(s.number())
	case "s":
		return mlir.LayoutEntry{}, true
	}
	return s.typeEntry(ctx)
}

func (s layoutSpec) typeEntry(ctx *mlir.Context) (entry mlir.LayoutEntry, ok bool) {
	values := s.numbers()
	switch n := len(values); {
	case strings.TrimRight(s.Kind, "ue") == "p" && 2 <= n && n <= 4:
		// The preferred alignment defaults to the required one, and the index width to the size.
		values = append(values, []int64{values[1], values[0]}[n-2:]...)
		entry.Key = NewPtrType(ctx, s.number())
		ok = alignments(values[1], values[2]) && 0 < values[3] && values[3] <= values[0]
	case len(s.Kind) != 1 || n < 1 || n > 2:
	case s.Kind == "a":
		values = []int64{max(values[0], 8), max(values[n-1], 8)}
		entry.Key, ok = NewStructType(ctx), s.number() == 0 && alignments(values[0], values[1])
	case strings.Contains("ifv", s.Kind):
		values = []int64{values[0], values[n-1]}
		ok = s.number() > 0 && alignments(values[0], values[1])
		if s.Kind == "i" {
			entry.Key, ok = ctx.IntType(int(s.number())), ok && (s.number() != 8 || values[0] == 8)
		} else if s.Kind == "v" && ok {
			entry.Key = ctx.VectorType([]int64{s.number()}, mlir.I1)
		} else if t := mlir.FloatTypeNamed(fmt.Sprint("f", s.number())); s.Kind == "f" && t != nil {
			entry.Key = t
		}
	}
	if ok && entry.Key != nil {
		entry.Value = ctx.DenseInts(ctx.VectorType([]int64{int64(len(values))}, mlir.I64), values...)
	}
	return entry, ok
}

func alignments(required, preferred int64) bool {
	return isAlignment(required) && isAlignment(preferred) && required <= preferred
}

func isAlignment(bitCount int64) bool {
	return 8 <= bitCount && bitCount < 1<<16 && isPowerOfTwo(bitCount)
}
