package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A stack of a kernel's tape lies in private memory. Its header has a pointer to the values, their number, and the room for them.
const (
	valuesField = iota
	usedField
	roomField
)

const (
	privatePush = "__autodiff_private_push_"
	privatePop  = "__autodiff_private_pop_"
	// unsized marks the header of a stack that has no memory yet, with the type of its values.
	unsized = "autodiff.stack_of"
)

func (k kernelTarget) StackType(mlir.Type) mlir.Type { return llvm.NewPtrType(k.ctx, k.stackSpace()) }

func (k kernelTarget) header() mlir.Type {
	return llvm.NewStructType(k.ctx, k.StackType(nil), mlir.I32, mlir.I32)
}

func (k kernelTarget) headerField(b *mlir.Builder, stack *mlir.Value, field int) *mlir.Value {
	return llvm.GEP(b, k.header(), stack, 0, field)
}

func (k kernelTarget) Stack(b *mlir.Builder, elem mlir.Type) *mlir.Value {
	stack := k.Cell(b, k.header())
	stack.Op().SetAttr(unsized, elem)
	return stack
}

// A stack has all its memory from the start.
func (kernelTarget) Reserve(*mlir.Builder, *mlir.Value, mlir.Type, *mlir.Value) {}
func (kernelTarget) Trim(*mlir.Builder, *mlir.Value)                            {}

func (k kernelTarget) slot(b *mlir.Builder, stack *mlir.Value, elem mlir.Type, i *mlir.Value) *mlir.Value {
	return llvm.GEP(b, elem, llvm.Load(b, stack.Type(), k.headerField(b, stack, valuesField)), i)
}

func (k kernelTarget) Push(b *mlir.Builder, stack, value *mlir.Value) {
	elem := value.Type()
	k.inlined(b, privatePush+typeName(elem), nil, []*mlir.Value{stack, value}, func(b *mlir.Builder, args []*mlir.Value) {
		stack, value := args[0], args[1]
		used := llvm.Load(b, mlir.I32, k.headerField(b, stack, usedField))
		k.StopIf(b, llvm.ICmp(b, used, llvm.Load(b, mlir.I32, k.headerField(b, stack, roomField)), llvm.IntEQ), derivbuild.TapeIsFull)
		llvm.Store(b, value, k.slot(b, stack, elem, used))
		llvm.Store(b, llvm.Add(b, used, i32(b, 1)), k.headerField(b, stack, usedField))
		llvm.Return(b)
	})
}

func (k kernelTarget) Pop(b *mlir.Builder, stack *mlir.Value, elem mlir.Type) *mlir.Value {
	return k.inlined(b, privatePop+typeName(elem), elem, []*mlir.Value{stack}, func(b *mlir.Builder, args []*mlir.Value) {
		stack := args[0]
		last := llvm.Sub(b, llvm.Load(b, mlir.I32, k.headerField(b, stack, usedField)), i32(b, 1))
		llvm.Store(b, last, k.headerField(b, stack, usedField))
		llvm.Return(b, llvm.Load(b, elem, k.slot(b, stack, elem, last)))
	})
}

// sizeStacks gives each stack that fn makes its memory, now that all its pushes are known.
func (k kernelTarget) sizeStacks(fn *mlir.Op) {
	var headers []*mlir.Op
	var stacks []derivbuild.PrivateStack
	for op := range fn.Region(0).Entry().Ops() {
		elem, ok := op.Attr(unsized).(mlir.Type)
		if !ok {
			continue
		}
		stack := derivbuild.PrivateStack{Size: max(k.sizeOf(elem), 1)}
		for user := range op.Result(0).Users() {
			if name := mlir.StringValue(user.Prop("callee")); strings.HasPrefix(name, privatePush) {
				stack.Pushes = append(stack.Pushes, user)
			} else if !strings.HasPrefix(name, privatePop) {
				stack.Calls = append(stack.Calls, user)
			}
		}
		headers, stacks = append(headers, op), append(stacks, stack)
	}
	b := mlir.NewBuilder(k.ctx)
	for i, room := range derivbuild.ShareTape(fn, stacks, k.tape) {
		op := headers[i]
		b.Point, b.Loc = mlir.After(op), op.Loc()
		values := k.Cell(b, llvm.NewArrayType(k.ctx, room, op.Attr(unsized).(mlir.Type)))
		for field, v := range []*mlir.Value{valuesField: values, usedField: i32(b, 0), roomField: i32(b, room)} {
			llvm.Store(b, v, k.headerField(b, op.Result(0), field))
		}
		op.SetAttr(unsized, nil)
	}
}
