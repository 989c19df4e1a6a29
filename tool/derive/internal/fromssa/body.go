package fromssa

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/dialects/golang/deriv"
	"github.com/gomlir/gomlir/mlir"
)

// A value is the leaves of a value of Go.
type value = []*mlir.Value

// A body builds one function.
type body struct {
	*mlir.Builder
	*importer
	op    *funcs.FuncOp
	order int

	values   map[ssa.Value]value
	blocks   map[*ssa.BasicBlock]*mlir.Block
	deferred *deferrals
}

func (b *body) importBody(fn *ssa.Function) {
	b.values, b.blocks = map[ssa.Value]value{}, map[*ssa.BasicBlock]*mlir.Block{}
	inputs := b.split(b.inputTypes(fn), b.op.Body().Args())
	if len(fn.FreeVars) > 0 {
		environment := b.environment(fn)
		for i, captured := range b.split(members(environment), b.load(environment, inputs[0][0])) {
			b.values[fn.FreeVars[i]] = captured
		}
		inputs = inputs[1:]
	}
	for i, param := range fn.Params {
		b.values[param] = inputs[i]
		for _, leaf := range inputs[i] {
			leaf.SetLoc(b.named(param.Name()))
		}
	}
	b.planDeferrals(fn)
	blocks := slices.DeleteFunc(fn.DomPreorder(), func(block *ssa.BasicBlock) bool { return !fn.Blocks[0].Dominates(block) })
	for _, block := range blocks {
		b.blocks[block] = b.newBlock()
		for _, phi := range phisOf(block) {
			for _, t := range b.leaves(phi.Type()) {
				b.values[phi] = append(b.values[phi], b.blocks[block].AddArg(t, b.named(phi.Comment)))
			}
		}
	}
	cf.Br(b, b.blocks[fn.Blocks[0]])
	scheduled := scheduleOf(fn)
	for _, block := range blocks {
		b.enter(b.blocks[block])
		instructions := scheduled[block]
		if i := slices.IndexFunc(instructions, func(each ssa.Instruction) bool { return each.Pos().IsValid() }); i >= 0 {
			b.standAt(instructions[i].Pos())
		}
		for _, instruction := range instructions {
			b.standAt(instruction.Pos())
			if v, ok := instruction.(ssa.Value); ok {
				b.values[v] = b.compute(v)
			} else {
				b.perform(instruction)
			}
		}
	}
}

// named returns the current location with the name of a variable, which the printer takes up.
func (b *body) named(name string) mlir.Location {
	if name == "rangeindex" || name == "rangeint.iter" {
		name = "i"
	} else if !token.IsIdentifier(name) || name == "_" {
		return b.Loc
	}
	return b.Context().NameLoc(name, b.Loc)
}

func (b *body) standAt(pos token.Pos) {
	if pos.IsValid() {
		b.Loc = b.Locate(pos)
	}
}

func phisOf(block *ssa.BasicBlock) (phis []*ssa.Phi) {
	for _, instruction := range block.Instrs {
		phi, ok := instruction.(*ssa.Phi)
		if !ok {
			break
		}
		phis = append(phis, phi)
	}
	return phis
}

// edge returns the way from a block to one of its successors.
func (b *body) edge(from *ssa.BasicBlock, successor int) (*mlir.Block, value) {
	to := from.Succs[successor]
	position := slices.Index(to.Preds, from)
	if successor == 1 && from.Succs[0] == to {
		position += 1 + slices.Index(to.Preds[position+1:], from)
	}
	var args value
	for _, phi := range phisOf(to) {
		args = append(args, b.get(phi.Edges[position])...)
	}
	return b.blocks[to], args
}

// perform imports an instruction without a value.
func (b *body) perform(instruction ssa.Instruction) {
	switch in := instruction.(type) {
	case *ssa.DebugRef:
	case *ssa.Jump:
		to, args := b.edge(in.Block(), 0)
		cf.Br(b, to, args...)
	case *ssa.If:
		then, thenArgs := b.edge(in.Block(), 0)
		otherwise, otherArgs := b.edge(in.Block(), 1)
		cf.CondBr(b, b.one(in.Cond), cf.To(then, thenArgs...), cf.To(otherwise, otherArgs...))
	case *ssa.Return:
		var results value
		for _, leaf := range slices.Concat(b.getAll(in.Results)...) {
			results = append(results, b.passed(leaf))
		}
		funcs.Return(b, results)
	case *ssa.Panic:
		golang.Panic(b, b.get(in.X), "$0")
	case *ssa.Store:
		b.store(in.Val.Type(), b.one(in.Addr), b.get(in.Val))
	case *ssa.MapUpdate:
		b.update(in.Map.Type(), b.one(in.Map), b.key(in.Map.Type(), b.get(in.Key)), b.get(in.Value))
	case *ssa.Defer:
		b.postpone(in)
	case *ssa.RunDefers:
		b.runDeferred()
	case *ssa.Go:
		panic(refusal("a go statement"))
	default:
		panic(refusal("a channel"))
	}
}

// compute imports an instruction with a value.
func (b *body) compute(instruction ssa.Value) value {
	t := instruction.Type()
	switch in := instruction.(type) {
	case *ssa.Alloc:
		return value{golang.New(b, b.irType(t))}
	case *ssa.BinOp:
		return b.binary(in.Op, in.X.Type(), in.Y.Type(), b.get(in.X), b.get(in.Y))
	case *ssa.UnOp:
		return b.unary(in.Op, t, b.get(in.X))
	case *ssa.Call:
		return b.call(&in.Call, b.operandsOf(&in.Call))
	case *ssa.ChangeType:
		return b.recastAll(in.X.Type(), t, b.get(in.X))
	case *ssa.Convert:
		return b.convert(in.X.Type(), t, b.get(in.X))
	case *ssa.ChangeInterface:
		b.flows = append(b.flows, [2]types.Type{in.X.Type(), t})
		return b.get(in.X)
	case *ssa.MakeInterface:
		return value{b.wrap(in.X.Type(), t, b.get(in.X))}
	case *ssa.TypeAssert:
		return b.assert(in)
	case *ssa.MakeClosure:
		return value{b.closure(in.Fn.(*ssa.Function), slices.Concat(b.getAll(in.Bindings)...))}
	case *ssa.Extract:
		return b.split(members(in.Tuple.Type()), b.get(in.Tuple))[in.Index]
	case *ssa.Field:
		return b.split(members(in.X.Type()), b.get(in.X))[in.Field]
	case *ssa.FieldAddr:
		return value{b.field(elemOf(in.X.Type()), b.one(in.X), in.Field)}
	case *ssa.Index:
		return b.index(in)
	case *ssa.IndexAddr:
		if is[*types.Slice](in.X.Type()) {
			return value{b.element(elemOf(t), b.one(in.X), b.count(in.Index))}
		}
		return value{b.element(elemOf(t), b.plainArray(elemOf(in.X.Type()), b.one(in.X)), b.count(in.Index))}
	case *ssa.Slice:
		return value{b.slice(in)}
	case *ssa.SliceToArrayPointer:
		array := b.pointerTo(elemOf(t).Underlying())
		return value{b.recast(b.recast(b.one(in.X), array, true), b.irType(t), !b.needsCast(elemOf(t)))}
	case *ssa.MakeSlice:
		return value{golang.Make(b, b.irType(t), value{b.count(in.Len), b.count(in.Cap)})}
	case *ssa.MakeMap:
		return value{golang.Make(b, b.irType(t), nil)}
	case *ssa.Lookup:
		return b.lookupIn(in)
	case *ssa.Range:
		return b.startRange(in)
	case *ssa.Next:
		return b.next(in)
	}
	panic(refusal("a channel"))
}

func (b *body) get(v ssa.Value) value {
	switch v := v.(type) {
	case *ssa.Const:
		return b.constant(v)
	case *ssa.Global:
		return value{b.global(v)}
	case *ssa.Function:
		return value{b.closure(v, nil)}
	}
	return b.values[v]
}

func (b *body) getAll(list []ssa.Value) (all []value) {
	for _, v := range list {
		all = append(all, b.get(v))
	}
	return all
}

// one returns a value that has one leaf.
func (b *body) one(v ssa.Value) *mlir.Value { return b.get(v)[0] }

// count returns an integer with 64 bits.
func (b *body) count(v ssa.Value) *mlir.Value {
	return b.resize(b.one(v), mlir.I64, isUnsigned(v.Type()))
}

// split divides leaves among values of some types.
func (b *body) split(list []types.Type, leaves value) (parts []value) {
	for _, t := range list {
		n := len(b.leaves(t))
		parts, leaves = append(parts, leaves[:n:n]), leaves[n:]
	}
	return parts
}

func (b *body) constant(c *ssa.Const) value {
	t := c.Type()
	switch {
	case c.Value == nil:
		return b.zero(t)
	case IsFloat(t):
		return value{b.float(b.irType(t), c.Value)}
	case isComplex(t):
		part := b.irType(partOf(t))
		return value{b.float(part, constant.Real(c.Value)), b.float(part, constant.Imag(c.Value))}
	case isString(t):
		return value{b.eval(b.irType(t), golang.Quote(constant.StringVal(c.Value)))}
	case isUnsigned(t):
		unused := 64 - mlir.BitWidth(b.irType(t))
		return value{arith.ConstantInt(b, b.irType(t), int64(c.Uint64())<<unused>>unused)}
	case isInteger(t):
		return value{arith.ConstantInt(b, b.irType(t), c.Int64())}
	}
	return value{b.truth(constant.BoolVal(c.Value))}
}

func (b *body) float(t mlir.Type, exact constant.Value) *mlir.Value {
	rounded, _ := constant.Float64Val(exact)
	if t == mlir.F32 {
		narrow, _ := constant.Float32Val(exact)
		rounded = float64(narrow)
	}
	return arith.ConstantFloat(b, t, rounded)
}

func (b *body) truth(is bool) *mlir.Value { return arith.Constant(b, mlir.BoolAttr(is)) }
func (b *body) int(n int64) *mlir.Value   { return arith.ConstantInt(b, mlir.I64, n) }

func (b *body) zero(t types.Type) (leaves value) {
	switch {
	case t == types.Typ[types.Invalid]:
	case b.isLarge(t):
		return value{golang.New(b, b.leaves(t)[0])}
	case isAggregate(t):
		for _, member := range members(t) {
			leaves = append(leaves, b.zero(member)...)
		}
	default:
		return value{deriv.Zero(b.Builder, b.irType(t))}
	}
	return leaves
}

// passed returns a leaf as the function stores or returns it.
func (b *body) passed(leaf *mlir.Value) *mlir.Value {
	if b.order == 0 && autodiff.KindOf(leaf.Type()) == autodiff.Real {
		return golang.Detach(b, leaf)
	}
	return leaf
}

func (b *body) eval(t mlir.Type, text string, args ...*mlir.Value) *mlir.Value {
	return golang.Eval(b, t, args, text)
}

// observe builds an expression that may read memory, and has no derivative.
func (b *body) observe(t mlir.Type, text string, args ...*mlir.Value) *mlir.Value {
	return golang.Call(b, []mlir.Type{t}, args, golang.ConductQuiet, text).Outputs()[0]
}

// stop ends the block with a panic.
func (b *body) stop(message string) { golang.Panic(b, nil, golang.Quote(message)) }

func (b *body) newBlock(args ...mlir.Type) *mlir.Block { return b.AddBlock(b.op.Body(), args...) }
func (b *body) enter(block *mlir.Block)                { b.Point = mlir.AtEnd(block) }

// either builds a choice between two ways to get a value.
func (b *body) either(condition *mlir.Value, then, otherwise func() value) value {
	ways := []*mlir.Block{b.newBlock(), b.newBlock()}
	cf.CondBr(b, condition, cf.To(ways[0]), cf.To(ways[1]))
	var after *mlir.Block
	for i, build := range []func() value{then, otherwise} {
		b.enter(ways[i])
		result := build()
		if after == nil {
			after = b.newBlock(mlir.TypesOf(result)...)
		}
		cf.Br(b, after, result...)
	}
	b.enter(after)
	return slices.Clone(after.Args())
}

func (b *body) when(condition *mlir.Value, then func()) {
	b.either(condition, func() value {
		then()
		return nil
	}, func() value { return nil })
}

// require panics with a message unless a condition holds.
func (b *body) require(condition *mlir.Value, message string) {
	holds, fails := b.newBlock(), b.newBlock()
	cf.CondBr(b, condition, cf.To(holds), cf.To(fails))
	b.enter(fails)
	b.stop(message)
	b.enter(holds)
}

// while builds a loop that carries values, and returns their last.
func (b *body) while(first value, test func(value) *mlir.Value, step func(value) value) value {
	header, inside, after := b.newBlock(mlir.TypesOf(first)...), b.newBlock(), b.newBlock()
	cf.Br(b, header, first...)
	b.enter(header)
	carried := slices.Clone(header.Args())
	cf.CondBr(b, test(carried), cf.To(inside), cf.To(after))
	b.enter(inside)
	next := step(carried)
	cf.Br(b, header, next...)
	b.enter(after)
	return carried
}

// repeat builds a loop from 0 up to n.
func (b *body) repeat(n *mlir.Value, each func(i *mlir.Value)) {
	b.while(value{b.int(0)}, func(i value) *mlir.Value { return b.compare(opcode.Less, i[0], n) }, func(i value) value {
		each(i[0])
		return value{b.apply(opcode.Add, i[0], b.int(1))}
	})
}
