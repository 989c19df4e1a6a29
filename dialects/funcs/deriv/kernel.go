package deriv

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// A kernelTarget builds device code. A stack of its tape is two views of the same stack memory: the values so far, and all the room.
type kernelTarget struct {
	target
	// tape is the most bytes of private memory that the tape may take.
	tape int
}

const (
	usedView = iota
	roomView
)

// Until a function is finished, these mark the stacks that have no memory yet, and the stores that push.
const (
	unsized = "autodiff.unsized"
	pushes  = "autodiff.pushes"
)

func (target) OnDevice(*mlir.Op) bool { return false }

func (t target) ForKernel(tape int) autodiff.KernelTarget { return kernelTarget{t, tape} }

func (target) StopIf(b *mlir.Builder, condition *mlir.Value, message string) {
	cf.Assert(b, arith.XOrI(b, condition, arith.ConstantInt(b, mlir.I1, 1)), message)
}

func (target) IsOwnShadow(b *mlir.Builder, m, shadow *mlir.Value) *mlir.Value {
	if _, ok := m.Type().(*mlir.MemRefType); !ok || autodiff.KindOf(mlir.ElemType(m.Type())) != autodiff.Real {
		return nil
	}
	start := memref.ExtractAlignedPointerAsIndex(b, m)
	same := arith.CmpI(b, start, memref.ExtractAlignedPointerAsIndex(b, shadow), arith.IntEQ)
	return arith.AndI(b, same, arith.CmpI(b, start, arith.ConstantIndex(b, 0), arith.IntNE))
}

// Inline leaves the body in an scf.execute_region, which may stand anywhere.
func (kernelTarget) Inline(call mlir.Call, callee *mlir.Op) bool {
	op := call.Op()
	if op.Def() != funcs.CallDef || callee.Def() != funcs.FuncDef {
		return false
	}
	b := mlir.NewBuilder(op.Context())
	b.StandAt(op)
	region := scf.ExecuteRegion(b, mlir.TypesOf(op.Results()))
	b.CloneRegion(callee.Region(0), region.Body(), nil, nil)
	for i, arg := range region.Body().Args() {
		arg.ReplaceUses(op.Operand(i))
	}
	region.Body().Entry().EraseArgs(func(*mlir.Value) bool { return true })
	for block := range region.Body().Blocks() {
		if last := block.Last(); last.Def() == funcs.ReturnDef {
			scf.Yield(b.At(mlir.Before(last)), last.Operands())
			last.Erase()
		}
	}
	for i, v := range op.Results() {
		v.ReplaceUses(region.Outputs()[i])
	}
	op.Erase()
	return true
}

func (kernelTarget) CheckGlobal(global *mlir.Op, mode autodiff.Mode) error {
	if mode == autodiff.Forward && !derivbuild.IsWorkgroup((*memref.GlobalOp)(global).Type()) {
		return errors.New("its tangents would be left over from an earlier launch: pass it as an argument with a shadow")
	}
	return nil
}

func (kernelTarget) ClearAdjoints(s *autodiff.Sweep, op *mlir.Op) {
	if to := op.Operand(1); s.MayBeConstant(to) {
		s.Errorf("'%s' may write to a global or to constant memory, which a kernel's derivative must tell apart", op.Name())
	} else if autodiff.KindOf(mlir.ElemType(to.Type())) == autodiff.Real {
		enzyme.FillZero(s, s.Shadow(to))
	}
}

func (kernelTarget) OrdersWithoutBarrier(*mlir.Op) bool { return false }

// Prepare moves to the start of the function the stack memory that lasts for one run of a block, so that its shadow needs no heap.
func (k kernelTarget) Prepare(fn *mlir.Op) error {
	entry, forest := fn.Region(0).Entry(), loops.Find(fn)
	for _, op := range slices.Collect(fn.Walk()) {
		if op.Def() != memref.AllocaDef || len(op.Operands()) > 0 || op.Block() == entry {
			continue
		}
		if once := op.Parent() == fn && forest.Of(op.Block()) == nil && !forest.Irreducible(fn.Region(0)); once || !isPassedOn(op.Result(0)) {
			entry.Insert(op, entry.First())
		}
	}
	return k.target.Prepare(fn)
}

// isPassedOn reports whether memory may reach a later run of the block that allocates it.
func isPassedOn(m *mlir.Value) bool {
	for use := range m.Uses() {
		user := use.User()
		if user.Has(mlir.Terminator) || user.Def() == memref.StoreDef && use.Index() == 0 {
			return true
		}
		for _, view := range user.Results() {
			if autodiff.KindOf(view.Type())&autodiff.Pointer != 0 && isPassedOn(view) {
				return true
			}
		}
	}
	return false
}

func (k kernelTarget) StackType(elem mlir.Type) mlir.Type {
	ctx := k.module.Symbols.Op().Context()
	return ctx.MemRefType([]int64{roomView + 1}, ctx.MemRefType([]int64{mlir.Dynamic}, elem, nil, nil), nil, nil)
}

func (k kernelTarget) Stack(b *mlir.Builder, elem mlir.Type) *mlir.Value {
	stack := memref.Alloca(b, k.StackType(elem).(*mlir.MemRefType))
	stack.Op().SetAttr(unsized, mlir.UnitValue)
	return stack
}

func view(b *mlir.Builder, stack *mlir.Value, which int64) (values, size *mlir.Value) {
	values = memref.Load(b, stack, arith.ConstantIndex(b, which))
	return values, memref.Dim(b, values, arith.ConstantIndex(b, 0))
}

// resize says how many values a stack has.
func resize(b *mlir.Builder, stack, values, size *mlir.Value) {
	used := memref.ReinterpretCast(b, values.Type().(*mlir.MemRefType), values, shaped.Index{}, shaped.Values(size), shaped.Consts(1))
	memref.Store(b, used, stack, arith.ConstantIndex(b, usedView))
}

func (k kernelTarget) Push(b *mlir.Builder, stack, value *mlir.Value) {
	_, used := view(b, stack, usedView)
	values, room := view(b, stack, roomView)
	values.Op().SetAttr(pushes, mlir.UnitValue)
	k.StopIf(b, arith.CmpI(b, used, room, arith.IntEQ), derivbuild.TapeIsFull)
	memref.Store(b, value, values, used)
	resize(b, stack, values, arith.AddI(b, used, arith.ConstantIndex(b, 1)))
}

func (kernelTarget) Pop(b *mlir.Builder, stack *mlir.Value, _ mlir.Type) *mlir.Value {
	values, used := view(b, stack, usedView)
	last := arith.SubI(b, used, arith.ConstantIndex(b, 1))
	resize(b, stack, values, last)
	return memref.Load(b, values, last)
}

// Finish gives each stack that fn makes its memory, now that all its pushes are known.
func (k kernelTarget) Finish(fn *mlir.Op) error {
	var headers []*mlir.Value
	var stacks []derivbuild.PrivateStack
	for op := range fn.Region(0).Entry().Ops() {
		if op.Attr(unsized) != nil {
			headers, stacks = append(headers, op.Result(0)), append(stacks, describeStack(op.Result(0)))
		}
	}
	b := mlir.NewBuilder(fn.Context())
	for i, room := range derivbuild.ShareTape(fn, stacks, k.tape) {
		b.Point, b.Loc = mlir.AfterValue(headers[i]), fn.Loc()
		t := mlir.ElemType(headers[i].Type()).(*mlir.MemRefType)
		values := memref.Cast(b, t, memref.Alloca(b, b.Context().MemRefType([]int64{room}, t.Elem(), nil, nil)))
		memref.Store(b, values, headers[i], arith.ConstantIndex(b, roomView))
		resize(b, headers[i], values, arith.ConstantIndex(b, 0))
	}
	for op := range fn.Walk() {
		op.SetAttr(unsized, nil)
		op.SetAttr(pushes, nil)
	}
	return k.target.Finish(fn)
}

func describeStack(header *mlir.Value) derivbuild.PrivateStack {
	const word = 8
	stack := derivbuild.PrivateStack{Size: word}
	elem := mlir.ElemType(header.Type()).(*mlir.MemRefType).Elem()
	if m, ok := elem.(*mlir.MemRefType); ok && m.Ranked() {
		stack.Size = word * int64(3+2*m.Rank())
	} else if layout, ok := mlir.NewDataLayout().Of(elem); ok {
		stack.Size = max(layout.Stride(), 1)
	}
	for user := range header.Users() {
		if user.Attr(pushes) != nil {
			stack.Pushes = append(stack.Pushes, user)
		} else if mlir.Is[mlir.Call](user) {
			stack.Calls = append(stack.Calls, user)
		}
	}
	return stack
}
