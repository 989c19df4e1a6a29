package gputorocdl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// intrinsic checks that the chip has an intrinsic. For a rocdl op it also checks the types and constants,
// which the dialect's verifiers, like MLIR's, leave open.
func (c *checker) intrinsic(op *mlir.Op) error {
	if op.Def() == llvm.CallIntrinsicDef {
		if name, ok := strings.CutPrefix((*llvm.CallIntrinsicOp)(op).Intrin(), "llvm.amdgcn."); ok {
			return c.chip.Require(chipset.Needs(name), "such instruction")
		}
	}
	name, ok := strings.CutPrefix(op.Name(), "rocdl.")
	if !ok || op.Def() == nil {
		return nil
	}
	if _, known := c.needs[op.Def()]; !known {
		c.needs[op.Def()] = chipset.Needs(name)
	}
	if err := cmp.Or(c.chip.Require(c.needs[op.Def()], "such instruction"), checkImmediates(op, name)); err != nil {
		return err
	}
	call, ok := mlir.TraitOf[*llvm.Intrinsic](op)
	switch {
	case !ok:
		return nil
	case op.Def() == rocdl.ExpDef:
		return errors.New("LLVM has no such intrinsic; use 'rocdl.exp2'")
	case strings.HasPrefix(name, "raw.") && !strings.HasSuffix(name, ".lds"):
		return c.bufferAccess(op, name)
	case strings.HasPrefix(name, "wmma."):
		return c.wmma(op, name)
	case strings.Contains(name, ".tr"):
		return c.transposingLoad(op, name)
	case strings.HasPrefix(name, "mfma.scale."):
		return cmp.Or(c.scaledProduct(op, 32), c.constants(op, name))
	case len(call.Overloads) > 0:
		return cmp.Or(c.overloads(op, name), c.constants(op, name))
	}
	if example := c.example(op); !sameTypes(op.Operands(), example.Operands()) || !sameTypes(op.Results(), example.Results()) {
		return needType(op, typeOf(example))
	}
	return c.constants(op, name)
}

// example returns the op in the example of op's definition. Unless the intrinsic is overloaded, that has its only types.
func (c *checker) example(op *mlir.Op) *mlir.Op {
	if c.examples[op.Def()] == nil {
		region, err := asm.ParseFragment(op.Context(), op.Name(), op.Def().Example)
		if err != nil {
			panic(err) // The dialect's tests read every example.
		}
		c.examples[op.Def()] = region.Entry().Last()
	}
	return c.examples[op.Def()]
}

func sameTypes(x, y []*mlir.Value) bool {
	return slices.EqualFunc(x, y, func(a, b *mlir.Value) bool { return a.Type() == b.Type() })
}

func typeOf(op *mlir.Op) *mlir.FunctionType {
	return op.Context().FunctionType(mlir.TypesOf(op.Operands()), mlir.TypesOf(op.Results()))
}

func needType(op *mlir.Op, want *mlir.FunctionType) error {
	if typeOf(op) != want {
		return fmt.Errorf("the instruction has the type %s", want)
	}
	return nil
}

// sizeOf returns the bits of a number or of a vector of them, and 0 for any other type.
func sizeOf(t mlir.Type) int64 {
	return int64(mlir.BitWidth(mlir.ElemType(t))) * shaped.Lanes(t)
}

// immediates has the largest values of the properties that stand for fields of instructions.
var immediates = map[string]int64{
	"byteSel": 3, "srcSelIndex": 3, "dstSelIndex": 3, "scaleSel": 15, "bitfield": 0xffff, "variant": 3, "priority": 3,
	"fmtA": 4, "fmtB": 4, "modC": 3, "scaleAType": 1, "scaleBType": 1, "fmtScaleA": 2, "fmtScaleB": 2,
}

func checkImmediates(op *mlir.Op, name string) error {
	for _, prop := range op.Def().Props {
		if limit, ok := immediates[prop.Name]; ok && uint64(mlir.IntValue(op.Prop(prop.Name))) > uint64(limit) {
			return fmt.Errorf("'%s' goes from 0 to %d", prop.Name, limit)
		}
	}
	if id := mlir.IntValue(op.Prop("id")); id < -4 || id > 16 {
		return errors.New("the numbers of barriers go from -4 to 16")
	}
	if (name == "s.sleep" || name == "s.nop") && uint64(mlir.IntValue(op.Prop("count"))) > 0xffff {
		return errors.New("'count' has only 16 bits")
	}
	return nil
}

// needConstants checks that some operands are constants from 0 to a limit. The limits go by the operands' positions.
func needConstants(op *mlir.Op, limits map[int]uint64) error {
	for i, v := range op.Operands() {
		if limit, needed := limits[i]; needed {
			if n, ok := mlir.ConstInt(v); !ok || n.Uint64() > limit {
				return fmt.Errorf("operand #%d must be a constant from 0 to %d", i, limit)
			}
		}
	}
	return nil
}

const anyWord = 1<<32 - 1

func (c *checker) constants(op *mlir.Op, name string) error {
	switch {
	case name == "ds_swizzle":
		return needConstants(op, map[int]uint64{1: 0xffff})
	case strings.HasPrefix(name, "mfma.scale."):
		return needConstants(op, map[int]uint64{3: 4, 4: 4, 5: 3, 7: 3})
	case strings.HasPrefix(name, "mfma."):
		return needConstants(op, map[int]uint64{3: 7, 4: 15, 5: 7})
	case strings.HasPrefix(name, "smfmac."):
		return needConstants(op, map[int]uint64{4: 7, 5: 15})
	case name == "raw.ptr.buffer.load.lds":
		size, _ := mlir.ConstInt(op.Operand(2))
		return cmp.Or(needConstants(op, map[int]uint64{2: 16, 5: 0xfff, 6: anyWord}), c.transferSize(size.Int64()))
	case name == "load.to.lds" || name == "global.load.lds":
		return c.transferSize(mlir.IntValue(op.Prop("size")))
	}
	return nil
}

func (c *checker) transferSize(bytes int64) error {
	switch bytes {
	case 1, 2, 4:
		return nil
	case 12, 16:
		return c.chip.Require(chipset.WideLoadToShared, "loads of more than 4 bytes into shared memory")
	}
	return errors.New("it loads 1, 2, 4, 12 or 16 bytes")
}

// overloads checks the types of an intrinsic that takes several.
func (c *checker) overloads(op *mlir.Op, name string) error {
	switch name {
	case "sin", "cos", "tanh", "rcp", "exp2", "log", "sqrt", "fmed3":
		return c.approximation(op, name)
	case "ballot":
		if t := op.Result(0).Type(); t != mlir.I64 && (t != mlir.I32 || c.chip.LanesAt(op) > 32) {
			return fmt.Errorf("%s does not hold a bit for each of %d lanes", mlir.Brief(t), c.chip.LanesAt(op))
		}
	case "update.dpp":
		dpp := (*rocdl.UpdateDPPOp)(op)
		return cmp.Or(c.chip.CheckDPP(dpp.DPPCtrl(), dpp.RowMask(), dpp.BankMask()), c.moved(op))
	case "permlanex16":
		if op.Operand(2).Type() != mlir.I32 {
			return errors.New("the numbers of the lanes are two i32")
		}
		return c.moved(op)
	case "readlane", "readfirstlane":
		return c.moved(op)
	case "make.buffer.rsrc":
		from, to := spaceOf(op.Operand(0)), spaceOf(op.Result(0))
		if !slices.Contains(globalSpaces, from) || from == shortConstantSpace ||
			to != rocdl.FatRawSpace && to != rocdl.BufferResourceSpace {
			return errors.New("it turns a pointer to global memory into one in address space 7 or 8")
		}
	case "load.to.lds":
		if from := spaceOf(op.Operand(0)); from != rocdl.FlatSpace && from != rocdl.GlobalSpace && from != rocdl.FatRawSpace {
			return errors.New("it loads from global memory or a buffer")
		}
	}
	return nil
}

func (c *checker) approximation(op *mlir.Op, name string) error {
	t := op.Result(0).Type()
	switch {
	case op.Operand(0).Type() != t:
		return errors.New("the operand and the result have one type")
	case t == mlir.F32, t == mlir.F64 && (name == "rcp" || name == "sqrt"):
		return nil
	case t == mlir.F16 && name == "fmed3":
		return c.chip.Require(chipset.MedianF16, "median of f16")
	case t == mlir.F16:
		return c.chip.Require(chipset.Halves, "instructions for f16")
	case t == mlir.BF16 && name != "fmed3":
		return c.chip.Require(chipset.ApproximateBF16, "such instruction for bf16")
	}
	return fmt.Errorf("the instruction does not take %s", t)
}

// fitsRegisters reports whether LLVM passes a type to an intrinsic as it is, in half a word or in whole words.
func fitsRegisters(t mlir.Type) bool {
	if pointer, ok := t.(*llvm.PtrType); ok {
		return pointer.AddressSpace() < rocdl.FatRawSpace
	}
	bits, elemBits := sizeOf(t), int64(mlir.BitWidth(mlir.ElemType(t)))
	if _, isVector := t.(*mlir.VectorType); isVector && (bits == elemBits || bits%32 != 0) {
		return false
	}
	return elemBits == 16 || elemBits == 32 || elemBits == 64
}

func (c *checker) moved(op *mlir.Op) error {
	t := op.Result(0).Type()
	if !fitsRegisters(t) {
		return fmt.Errorf("lanes exchange half a word or whole words, not %s", mlir.Brief(t))
	}
	if mlir.BitWidth(mlir.ElemType(t)) == 16 {
		return c.chip.Require(chipset.Halves, "registers of 16 bits")
	}
	return nil
}

func (c *checker) bufferAccess(op *mlir.Op, name string) error {
	address := op.Operands()[len(op.Operands())-4:]
	if want := c.example(op).Operands(); !sameTypes(address, want[len(want)-4:]) {
		return errors.New("it takes a resource and three i32")
	}
	if err := needConstants(op, map[int]uint64{len(op.Operands()) - 1: anyWord}); err != nil {
		return err
	}
	if flags := mlir.IntValue(mlir.ConstantOf(address[3])); flags&1 != 0 && strings.Contains(name, ".atomic.") && len(op.Results()) == 0 {
		return errors.New("bit 0 of the flags would make it overwrite its operand with the old value")
	}
	t := cmp.Or(mlir.First(op.Results()), op.Operand(0)).Type()
	var fits bool
	bits := sizeOf(t)
	switch name[strings.LastIndexByte(name, '.')+1:] {
	case "fadd":
		if needs := chipset.BufferAdd(mlir.ElemType(t)); needs != 0 && bits == 32 && t.String() != "vector<1xf32>" {
			return c.chip.Require(needs, "atomic addition of "+t.String()+" to a buffer")
		} else if t == mlir.F64 {
			return c.chip.Require(chipset.BufferAddF64, "atomic addition of f64 to a buffer")
		}
	case "fmax":
		if needs := chipset.BufferMax(t); needs != 0 {
			return c.chip.Require(needs, "atomic maximum of "+t.String()+" in a buffer")
		}
	case "smax", "umin", "cmpswap":
		fits = t == mlir.I32 || t == mlir.I64
	default:
		sixHalves := bits == 96 && mlir.BitWidth(mlir.ElemType(t)) == 16
		fits = fitsRegisters(t) && bits <= 128 && !sixHalves || t == mlir.I8 || t == op.Context().IntType(128)
	}
	if !fits {
		return fmt.Errorf("the instruction does not take %s", mlir.Brief(t))
	}
	return nil
}

func (c *checker) transposingLoad(op *mlir.Op, name string) error {
	t, want := op.Result(0).Type(), c.example(op).Result(0).Type().(*mlir.VectorType)
	bits := sizeOf(want)
	if strings.HasPrefix(name, "global.load.tr.") {
		bits = bits * 32 / c.chip.LanesAt(op)
	}
	elem := mlir.ElemType(t)
	if sizeOf(t) != bits || mlir.BitWidth(elem) != mlir.BitWidth(want.Elem()) || elem == mlir.F32 {
		return fmt.Errorf("the instruction gives %d bits, in elements of %d", bits, mlir.BitWidth(want.Elem()))
	}
	return nil
}
