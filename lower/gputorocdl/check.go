package gputorocdl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// A checker finds what LLVM cannot compile for a chip, in a converted module. LLVM would crash on it, hang, or emit other code.
type checker struct {
	chip    chipset.Version
	symbols mlir.Symbols
	// scalable remembers which aggregates hold a scalable vector.
	scalable map[mlir.Type]bool
	// needs and examples remember chipset.Needs and the example of each rocdl op.
	needs    map[*mlir.OpDef]chipset.Feature
	examples map[*mlir.OpDef]*mlir.Op
}

func checkModule(module *mlir.Op, chip chipset.Version) error {
	c := &checker{
		chip: chip, scalable: map[mlir.Type]bool{}, needs: map[*mlir.OpDef]chipset.Feature{}, examples: map[*mlir.OpDef]*mlir.Op{},
	}
	for op := range module.Region(0).Walk() {
		if err := cmp.Or(c.types(op), c.memory(op), c.function(op), c.intrinsic(op)); err != nil {
			return op.Errorf("cannot be compiled for %s: %v", chip, err)
		}
	}
	return c.sizes(module)
}

// bitMovers are the ops that need no arithmetic on their floats.
var bitMovers = []*mlir.OpDef{
	llvm.ConstantDef, llvm.ZeroDef, llvm.UndefDef, llvm.PoisonDef, llvm.FreezeDef, llvm.BitcastDef, llvm.SelectDef,
	llvm.FuncDef, llvm.LoadDef, llvm.StoreDef, llvm.CallDef, llvm.ReturnDef, llvm.BrDef, llvm.CondBrDef, llvm.SwitchDef,
	llvm.ExtractValueDef, llvm.InsertValueDef, llvm.ExtractElementDef, llvm.InsertElementDef, llvm.ShuffleVectorDef,
	llvm.MaskedLoadDef, llvm.MaskedGatherDef, llvm.MaskedExpandLoadDef,
	llvm.MaskedStoreDef, llvm.MaskedScatterDef, llvm.MaskedCompressStoreDef,
	llvm.FNegDef, llvm.FAbsDef, llvm.CopySignDef, llvm.IsFPClassDef, llvm.DbgValueDef,
}

func computes(op *mlir.Op) bool {
	return strings.HasPrefix(op.Name(), "llvm.") && !slices.Contains(bitMovers, op.Def())
}

func (c *checker) types(op *mlir.Op) error {
	results := op.Results()
	if op.Def() == llvm.FuncDef && !op.Region(0).Empty() {
		results = op.Region(0).Args()
	}
	for _, v := range results {
		switch elem := mlir.ElemType(v.Type()); {
		case c.isScalable(v.Type()) || op.Def() == llvm.VScaleDef:
			return errors.New("it has no scalable vectors")
		case elem == mlir.F80:
			return errors.New("it has no f80")
		case elem == mlir.F128 && computes(op):
			return errors.New("it has no arithmetic on f128")
		case elem == mlir.BF16 && computes(op) && !c.chip.Has(chipset.Halves):
			return errors.New("LLVM would cut its bf16 results off instead of rounding them")
		}
	}
	if len(op.Operands()) == 0 {
		return nil
	}
	switch elem := mlir.ElemType(op.Operand(0).Type()); {
	case elem == mlir.F128 && computes(op):
		return errors.New("it has no arithmetic on f128")
	case elem == mlir.F64 && op.Def() == llvm.SinCosDef:
		return errors.New("LLVM has no sincos of f64 for it; use 'math.sincos'")
	case strings.HasPrefix(op.Name(), "llvm.intr.experimental.constrained."):
		return errors.New("LLVM has no constrained conversions for it")
	}
	return nil
}

func (c *checker) isScalable(t mlir.Type) bool {
	switch t := t.(type) {
	case *mlir.VectorType:
		return t.Scalable()
	case *llvm.ArrayType:
		return c.isScalable(t.Elem())
	case *llvm.StructType:
		if _, known := c.scalable[t]; !known {
			c.scalable[t] = false // in case it contains itself
			c.scalable[t] = slices.ContainsFunc(t.Elems(), c.isScalable)
		}
		return c.scalable[t]
	}
	return false
}

func isKernel(fn *mlir.Op) bool {
	if fn == nil || fn.Def() != llvm.FuncDef {
		return false
	}
	return fn.Attr(rocdl.KernelAttrName) != nil || (*llvm.FuncOp)(fn).CConv() == llvm.CConvAMDGPUKernel
}

func (c *checker) function(op *mlir.Op) error {
	if op.Def() == llvm.CallDef {
		if name, direct := (*llvm.CallOp)(op).Callee(); direct && isKernel(c.symbols.Lookup(op, name)) {
			return fmt.Errorf("@%s is a kernel, which can only be launched", name)
		}
	}
	if !isKernel(op) {
		return nil
	}
	if _, results := (*llvm.FuncOp)(op).Signature(); len(results) > 0 {
		return errors.New("a kernel has no results")
	}
	items := int64(1)
	for _, size := range mlir.IntsValue(op.Attr(knownBlockSize)) {
		items *= size
		if size < 1 || items > maxItems {
			return fmt.Errorf("a block has from 1 to %d work-items", maxItems)
		}
	}
	return nil
}
