package deriv

import (
	"fmt"
	"hash/fnv"
	"io"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A stack of the tape is a list of chunks, so that growing it copies nothing. Its header has
// three pointers into the last chunk, all null if there is none. Before each chunk's start lies the
// header as it was without that chunk.
const (
	topField = iota
	endField
	startField
	headerFields
)

// stackBytes is the size of a header, which is all zeros for an empty stack.
const stackBytes = 8 * headerFields

const (
	chunkPrefix = 32
	minChunk    = 1 << 12
	maxChunk    = 1 << 20

	// Derivatives call small functions for the tape, by whose names a derivative of a derivative knows it.
	tapePrefix = "__autodiff_tape_"
	pushName   = tapePrefix + "push_"
	popName    = tapePrefix + "pop_"
)

func (t *target) StackType(mlir.Type) mlir.Type { return t.ptr }

func (t *target) Stack(b *mlir.Builder, _ mlir.Type) *mlir.Value {
	stack := t.Cell(b, llvm.NewArrayType(t.ctx, headerFields, t.ptr))
	if stack.Type() != t.ptr {
		stack = llvm.AddrSpaceCast(b, t.ptr, stack)
	}
	clearBytes(b, stack, i64(b, stackBytes))
	return stack
}

// NewTape builds a tape of n empty stacks on the heap, for a derivative in [autodiff.Split] mode.
func NewTape(b *mlir.Builder, m *autodiff.Module, n int) *mlir.Value {
	t := targetOf(m)
	return t.callNamed(b, "calloc", t.ptr, i64(b, int64(max(n, 1))), i64(b, stackBytes)).Result(0)
}

// Stacks builds the addresses of the n stacks of a tape that [NewTape] made.
func Stacks(b *mlir.Builder, tape *mlir.Value, n int) (stacks []*mlir.Value) {
	for i := range n {
		stacks = append(stacks, llvm.GEP(b, mlir.I8, tape, i*stackBytes))
	}
	return stacks
}

// FreeTape frees a tape that [NewTape] made, once the reverse sweep has emptied it.
func FreeTape(b *mlir.Builder, m *autodiff.Module, tape *mlir.Value) {
	targetOf(m).callNamed(b, "free", nil, tape)
}

func (t *target) field(b *mlir.Builder, header *mlir.Value, field int) *mlir.Value {
	return llvm.GEP(b, t.ptr, header, field)
}

func (t *target) loadField(b *mlir.Builder, header *mlir.Value, field int) *mlir.Value {
	return llvm.Load(b, t.ptr, t.field(b, header, field))
}

func distance(b *mlir.Builder, from, to *mlir.Value) *mlir.Value {
	return llvm.Sub(b, llvm.PtrToInt(b, mlir.I64, to), llvm.PtrToInt(b, mlir.I64, from))
}

// inlined calls a helper that is always inlined, so that a stack's header can stay in registers.
func (t *target) inlined(b *mlir.Builder, name string, result mlir.Type, args []*mlir.Value,
	build func(*mlir.Builder, []*mlir.Value),
) *mlir.Value {
	fn := t.helper(name, mlir.TypesOf(args), result, build)
	fn.Op().SetProp("always_inline", mlir.UnitValue)
	return llvm.Call(b, fn, args).Result()
}

func (t *target) Reserve(b *mlir.Builder, stack *mlir.Value, elem mlir.Type, count *mlir.Value) {
	t.inlined(b, tapePrefix+"reserve", nil, []*mlir.Value{stack, llvm.Mul(b, count, i64(b, t.sizeOf(elem)))},
		func(b *mlir.Builder, args []*mlir.Value) {
			stack, need := args[0], args[1]
			top, end := t.loadField(b, stack, topField), t.loadField(b, stack, endField)
			full := llvm.ICmp(b, distance(b, top, end), need, llvm.IntULT)
			when(b, llvm.Expect(b, full, llvm.ConstantInt(b, mlir.I1, 0)), func() {
				start := t.loadField(b, stack, startField)
				doubled := llvm.Shl(b, distance(b, start, end), i64(b, 1))
				size := llvm.UMax(b, llvm.UMax(b, llvm.UMin(b, doubled, i64(b, maxChunk)), i64(b, minChunk)), need)
				chunk := t.callNamed(b, "malloc", t.ptr, llvm.Add(b, size, i64(b, chunkPrefix))).Result(0)
				fresh := llvm.GEP(b, mlir.I8, chunk, chunkPrefix)
				for field, pair := range [headerFields][2]*mlir.Value{{top, fresh}, {end, offsetBy(b, fresh, size)}, {start, fresh}} {
					llvm.Store(b, pair[0], t.field(b, chunk, field))
					llvm.Store(b, pair[1], t.field(b, stack, field))
				}
			})
			llvm.Return(b)
		})
}

func (t *target) Trim(b *mlir.Builder, stack *mlir.Value) {
	t.inlined(b, tapePrefix+"trim", nil, []*mlir.Value{stack}, func(b *mlir.Builder, args []*mlir.Value) {
		stack := args[0]
		while(b, t.loadField(b, stack, startField), func(start *mlir.Value) *mlir.Value {
			empty := llvm.ICmp(b, t.loadField(b, stack, topField), start, llvm.IntEQ)
			return llvm.Expect(b, llvm.And(b, empty, llvm.ICmp(b, start, llvm.Zero(b, t.ptr), llvm.IntNE)), llvm.ConstantInt(b, mlir.I1, 0))
		}, func(start *mlir.Value) *mlir.Value {
			chunk := llvm.GEP(b, mlir.I8, start, -chunkPrefix)
			for field := range headerFields {
				llvm.Store(b, t.loadField(b, chunk, field), t.field(b, stack, field))
			}
			t.callNamed(b, "free", nil, chunk)
			return t.loadField(b, stack, startField)
		})
		llvm.Return(b)
	})
}

// typeName spells a type for the name of a function.
func typeName(t mlir.Type) string {
	if text := t.String(); !strings.ContainsAny(text, "<!") {
		return text
	}
	return digest(t.String())
}

// digest stands for text in the name of a function.
func digest(text string) string {
	hash := fnv.New64a()
	io.WriteString(hash, text)
	return fmt.Sprintf("%016x", hash.Sum64())
}

func (t *target) tapeAlignment(elem mlir.Type) mlir.Option {
	size := max(t.sizeOf(elem), 1)
	return llvm.Align(min(size&-size, mallocAlignment))
}

func (t *target) Push(b *mlir.Builder, stack, value *mlir.Value) {
	elem := value.Type()
	t.inlined(b, pushName+typeName(elem), nil, []*mlir.Value{stack, value}, func(b *mlir.Builder, args []*mlir.Value) {
		top := t.loadField(b, args[0], topField)
		llvm.Store(b, args[1], top, t.tapeAlignment(elem))
		llvm.Store(b, llvm.GEP(b, mlir.I8, top, t.sizeOf(elem)), args[0])
		llvm.Return(b)
	})
}

func (t *target) Pop(b *mlir.Builder, stack *mlir.Value, elem mlir.Type) *mlir.Value {
	return t.inlined(b, popName+typeName(elem), elem, []*mlir.Value{stack}, func(b *mlir.Builder, args []*mlir.Value) {
		top := llvm.GEP(b, mlir.I8, t.loadField(b, args[0], topField), -t.sizeOf(elem))
		llvm.Store(b, top, args[0])
		llvm.Return(b, llvm.Load(b, elem, top, t.tapeAlignment(elem)))
	})
}

// Stride keeps a pointer that steps through memory off the tape.
func (t *target) Stride(b *mlir.Builder, step *mlir.Op, start, count *mlir.Value) *mlir.Value {
	if step.Def() != llvm.GEPDef || start.Type() != t.ptr {
		return nil
	}
	fromNull := b.Clone(step, nil)
	fromNull.SetOperand(0, llvm.Zero(b.At(mlir.Before(fromNull)), t.ptr))
	fromNull.SetProp("noWrapFlags", nil)
	return offsetBy(b, start, llvm.Mul(b, count, llvm.PtrToInt(b, mlir.I64, fromNull.Result(0))))
}

// tapeRule returns the rule of one of the tape's functions.
func (t *target) tapeRule(name string) autodiff.Rule {
	switch {
	case strings.HasPrefix(name, pushName):
		return autodiff.Store{Memory: shadowStack{t}, Value: 1, Pushes: true}
	case strings.HasPrefix(name, journalPrefix):
		return journalRule
	case strings.HasPrefix(name, tanhName):
		rule, _ := autodiff.MathRule("tanh")
		return rule
	case strings.HasPrefix(name, popName):
		return autodiff.Load{Memory: shadowStack{t}, Consumes: true}
	}
	return autodiff.Inactive{}
}

// A shadowStack holds the derivatives of a tape. The reverse of a pop is a push, and that of a push is a pop.
type shadowStack struct{ *target }

func (m shadowStack) Load(s *autodiff.Sweep, _ *mlir.Op, stack *mlir.Value, t mlir.Type) *mlir.Value {
	defer m.Trim(s.Builder, stack)
	return m.Pop(s.Builder, stack, t)
}

func (m shadowStack) Store(s *autodiff.Sweep, _ *mlir.Op, stack, value *mlir.Value) {
	m.Reserve(s.Builder, stack, value.Type(), i64(s.Builder, 1))
	m.Push(s.Builder, stack, value)
}

func (m shadowStack) Take(s *autodiff.Sweep, op *mlir.Op, stack *mlir.Value, t mlir.Type) *mlir.Value {
	return m.Load(s, op, stack, t)
}
func (m shadowStack) Add(s *autodiff.Sweep, op *mlir.Op, stack, value *mlir.Value) {
	m.Store(s, op, stack, value)
}
