package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// expandX86 replaces the intrinsics that move data between lanes or types with general ops that give the same bits.
func (t *target) expandX86(b *mlir.Builder, op *mlir.Op) {
	c, ok := x86CallOf(op)
	if !ok || t.expandX86Access(b, c) || len(op.Results()) != 1 || !mlir.AnyVector.Accepts(op.Result(0).Type()) {
		return
	}
	if v := c.expansion(b); v != nil {
		replace(op, v)
	}
}

func (c x86Call) expansion(b *mlir.Builder) *mlir.Value {
	x := c.op.Operands()
	switch c.name {
	case "hadd", "hsub":
		return c.horizontal(b)
	case "dp", "dpps", "dppd":
		return c.dotProduct(b)
	case "blendv", "blendvps", "blendvpd", "pblendvb":
		return llvm.Select(b, topBits(b, x[2]), x[1], x[0])
	case "vpermilvar", "permps", "permd", "permvar":
		return c.permutation(b, 0)
	case "vpermi2var":
		return c.permutation(b, 0, 2)
	case "insertps", "compress", "expand":
		return c.permutation(b, 0, 1)
	case "pslli", "psrli", "psrai":
		return c.shift(b)
	case "pternlog":
		table, _ := mlir.ConstInt(x[3])
		return truthTable(b, table.Uint64()&0xFF, x[:3])
	case "cvtpd2ps", "cvtps2pd", "cvtsd2ss", "cvtss2sd", "vcvtps2ph", "cvt":
		return c.conversion(b)
	}
	return nil
}

func asIntegers(b *mlir.Builder, v *mlir.Value) *mlir.Value {
	ctx := b.Context()
	return reinterpret(b, v, ctx.WithElem(v.Type(), ctx.IntType(mlir.BitWidth(mlir.ElemType(v.Type())))))
}

// topBits returns the lanes that a mask of SSE or AVX has on.
func topBits(b *mlir.Builder, mask *mlir.Value) *mlir.Value {
	if mlir.ElemType(mask.Type()) == mlir.I1 {
		return mask
	}
	mask = asIntegers(b, mask)
	return llvm.ICmp(b, mask, llvm.ConstantInt(b, mask.Type(), 0), llvm.IntSLT)
}

// blockLanes returns the number of lanes in 128 bits, within which most instructions work.
func blockLanes(t mlir.Type) int64 { return int64(128 / mlir.BitWidth(mlir.ElemType(t))) }

func (c x86Call) horizontal(b *mlir.Builder) *mlir.Value {
	x := c.op.Operands()
	count, block := laneCount(x[0].Type()), blockLanes(x[0].Type())
	half := func(odd int64) *mlir.Value {
		return shuffled(b, x[0], x[1], count, func(i int64) int64 { return i%block/(block/2)*count + i/block*block + 2*i%block + odd })
	}
	if c.name == "hsub" {
		return llvm.FSub(b, half(0), half(1))
	}
	return llvm.FAdd(b, half(0), half(1))
}

func (c x86Call) dotProduct(b *mlir.Builder) *mlir.Value {
	x := c.op.Operands()
	count, block, zero := laneCount(x[0].Type()), blockLanes(x[0].Type()), llvm.Zero(b, x[0].Type())
	control, _ := mlir.ConstInt(x[2])
	only := func(v *mlir.Value, firstBit int64) *mlir.Value {
		return shuffled(b, v, zero, count, func(i int64) int64 {
			if control.Bit(int(firstBit + i%block)) {
				return i
			}
			return count
		})
	}
	sum := only(llvm.FMul(b, x[0], x[1]), 4)
	for distance := int64(1); distance < block; distance *= 2 {
		sum = llvm.FAdd(b, sum, shuffled(b, sum, sum, count, func(i int64) int64 { return i ^ distance }))
	}
	return only(sum, 0)
}

// permutation has the intrinsic move the numbers of the lanes of some operands, and then fetches the lanes by those. Zero stays zero.
func (c x86Call) permutation(b *mlir.Builder, data ...int) *mlir.Value {
	t := c.op.Result(0).Type()
	count, integers := laneCount(t), b.Context().WithElem(t, b.Context().IntType(mlir.BitWidth(mlir.ElemType(t))))
	if mlir.BitWidth(mlir.ElemType(t)) < 32 || c.op.Attr(numbersLanes) != nil {
		return nil
	}
	args := slices.Clone(c.op.Operands())
	for i, position := range data {
		numbers := make([]*mlir.Value, count)
		for lane := range numbers {
			numbers[lane] = llvm.ConstantInt(b, mlir.ElemType(integers), int64(i)*count+int64(lane)+1)
		}
		args[position] = reinterpret(b, vectorOf(b, integers, numbers...), t)
	}
	sources := b.Clone(c.op, nil)
	sources.SetOperands(args...)
	sources.SetAttr(numbersLanes, mlir.UnitValue)
	both := shuffled(b, c.op.Operand(data[0]), c.op.Operand(data[len(data)-1]), 2*count, func(i int64) int64 { return i })
	table := shuffled(b, llvm.Zero(b, both.Type()), both, int64(len(data))*count+1, func(i int64) int64 { return i + 2*count - 1 })
	lanes := lanesOf(b, asIntegers(b, sources.Result(0)))
	for i, source := range lanes {
		lanes[i] = llvm.ExtractElement(b, table, source)
	}
	return vectorOf(b, t, lanes...)
}

// numbersLanes marks the call that [x86Call.permutation] makes.
const numbersLanes = "autodiff.numbers_lanes"

func (c x86Call) shift(b *mlir.Builder) *mlir.Value {
	v := c.op.Operand(0)
	n, constant := mlir.ConstInt(c.op.Operand(1))
	if !constant || n.Uint64() >= uint64(mlir.BitWidth(mlir.ElemType(v.Type()))) {
		return nil
	}
	def := map[string]*mlir.OpDef{"pslli": llvm.ShlDef, "psrli": llvm.LShrDef, "psrai": llvm.AShrDef}[c.name]
	return b.Create(def, mlir.Parts{Operands: []*mlir.Value{v, llvm.ConstantInt(b, v.Type(), n.Int64())}}).Result(0)
}

// truthTable returns the function of some inputs whose value for each combination of their bits is a bit of table.
func truthTable(b *mlir.Builder, table uint64, inputs []*mlir.Value) *mlir.Value {
	half := uint(1) << (len(inputs) - 1)
	low, high := table&(1<<half-1), table>>half
	branch := func(table uint64) *mlir.Value {
		if len(inputs) == 1 {
			return llvm.ConstantInt(b, inputs[0].Type(), -int64(table))
		}
		return truthTable(b, table, inputs[1:])
	}
	if low == high {
		return branch(low)
	}
	return llvm.Xor(b, branch(low), llvm.And(b, inputs[0], branch(low^high)))
}

// conversion serves those between floats that round as the program's mode says, or to the nearest.
func (c x86Call) conversion(b *mlir.Builder) *mlir.Value {
	x, t := c.op.Operands(), c.op.Result(0).Type()
	const byMode = 4
	rounding, stated := mlir.ConstInt(x[len(x)-1])
	if c.name == "cvt" && !slices.Equal(c.details, []string{"pd2", "ps", "256"}) || c.masked && c.name == "vcvtps2ph" ||
		stated && rounding.Width() == 32 && rounding.Uint64() != byMode && rounding.Uint64()&7 != 0 {
		return nil
	}
	from, elem := x[0], mlir.ElemType(t)
	if c.onFirstLane() {
		from = resized(b, x[1], 1)
	}
	if strings.HasSuffix(c.name, "ph") {
		elem = mlir.F16
	}
	convert := llvm.FPTruncDef
	if mlir.BitWidth(elem) > mlir.BitWidth(mlir.ElemType(from.Type())) {
		convert = llvm.FPExtDef
	}
	to := b.Context().WithElem(from.Type(), elem)
	converted := b.Create(convert, mlir.Parts{Operands: []*mlir.Value{from}, Results: []mlir.Type{to}}).Result(0)
	if c.masked {
		vectors := c.vectors()
		fallback := vectors[len(vectors)-1]
		converted = llvm.Select(b, lanesOn(b, x[fallback+1], from.Type()), converted, resized(b, x[fallback], laneCount(from.Type())))
	}
	if c.onFirstLane() {
		return llvm.InsertElement(b, x[0], lanesOf(b, converted)[0], i64(b, 0))
	}
	return reinterpret(b, resized(b, converted, laneCount(t)), t)
}

// expandX86Access replaces a masked load or store, a gather or a scatter. It reports whether the call was one.
func (t *target) expandX86Access(b *mlir.Builder, c x86Call) bool {
	x := c.op.Operands()
	indexed := func(base, indices, scale *mlir.Value) func(int64, *mlir.Value) *mlir.Value {
		size, _ := mlir.ConstInt(scale)
		return func(lane int64, _ *mlir.Value) *mlir.Value {
			return llvm.GEP(b, t.ctx.IntType(8*int(size.Int64())), base, llvm.ExtractElement(b, indices, i64(b, lane)))
		}
	}
	maskOf := func(mask, indices, data *mlir.Value) *mlir.Value {
		return resized(b, topBits(b, mask), min(laneCount(indices.Type()), laneCount(data.Type())))
	}
	switch {
	case c.name == "ldu":
		replace(c.op, llvm.Load(b, c.op.Result(0).Type(), x[0], llvm.Align(1)))
	case c.name == "maskload":
		zero := llvm.Zero(b, c.op.Result(0).Type())
		replace(c.op, t.loadLanes(b, c.op, topBits(b, x[1]), zero, consecutive(b, x[0], zero)))
	case c.name == "maskstore":
		t.storeLanes(b, c.op, topBits(b, x[1]), x[2], consecutive(b, x[0], x[2]))
	case strings.HasPrefix(c.name, "gather") && !returnsNothing(c.op) && mlir.AnyVector.Accepts(x[3].Type()):
		replace(c.op, t.loadLanes(b, c.op, maskOf(x[3], x[2], x[0]), x[0], indexed(x[1], x[2], x[4])))
	case strings.HasPrefix(c.name, "scatter") && c.masked:
		t.storeLanes(b, c.op, maskOf(x[1], x[2], x[3]), x[3], indexed(x[0], x[2], x[4]))
	default:
		return false
	}
	return true
}
