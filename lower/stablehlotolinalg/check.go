package stablehlotolinalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/mlir"
)

func isOf(op *mlir.Op, dialect *mlir.Dialect) bool {
	return op.Def() != nil && op.Info().Dialect().Def() == dialect
}

func isOurs(op *mlir.Op) bool { return isOf(op, stablehlo.Dialect) || isOf(op, chlo.Dialect) }

// isPlumbing reports whether an op only passes values around, and goes when those are taken apart.
func isPlumbing(def *mlir.OpDef) bool {
	return slices.Contains([]*mlir.OpDef{
		stablehlo.ReturnDef, stablehlo.TupleDef, stablehlo.GetTupleElementDef, stablehlo.AfterAllDef, stablehlo.CreateTokenDef,
	}, def)
}

// check returns an error for each op in root that cannot be lowered.
func check(root *mlir.Op) error {
	var refused mlir.Diagnostics
	for op := range root.Walk() {
		if !isOurs(op) || isPlumbing(op.Def()) {
			continue
		}
		if why := obstacle(op); why != "" {
			refused = append(refused, op.Errorf("cannot be lowered or run: %s", why))
		}
	}
	return refused.Err()
}

func obstacle(op *mlir.Op) string {
	values := slices.Concat(op.Operands(), op.Results())
	for _, region := range op.Regions() {
		values = slices.Concat(values, region.Args(), region.Entry().Last().Operands())
	}
	if why := lacksMeaning(op); why != "" {
		return why
	}
	for _, v := range values {
		switch t, _ := v.Type().(*mlir.TensorType); {
		case t == nil || t.Elem() == mlir.Index && op.Def() == stablehlo.RngDef:
		case !t.Static():
			return mlir.Brief(t) + " has a dynamic shape"
		case stablehlo.KindOf(t) == stablehlo.Quantized:
			return mlir.Brief(t) + " is quantized"
		case stablehlo.KindOf(t) == 0:
			return "StableHLO has no elements such as those of " + mlir.Brief(t)
		case stablehlo.KindOf(t) == stablehlo.ComplexNumber && isOf(op, chlo.Dialect) && op.Def() != chlo.SquareDef && op.Def() != chlo.ConjDef:
			return "gomlir computes it only for real numbers"
		}
	}
	switch op.Def() {
	case stablehlo.RemainderDef:
		if stablehlo.KindOf(op.Result(0).Type()) == stablehlo.ComplexNumber {
			return "StableHLO does not define the remainder of complex numbers"
		}
	case stablehlo.RngBitGeneratorDef:
		state := op.Operand(0).Type().(*mlir.TensorType)
		if !mlir.AnyInteger.Accepts(state.Elem()) || mlir.BitWidth(state.Elem()) != 64 || state.Rank() != 1 || state.Shape()[0]/2 != 1 {
			return "its state must be 2 or 3 integers of 64 bits, not " + mlir.Brief(state)
		}
	}
	return ""
}

func lacksMeaning(op *mlir.Op) string {
	if rules()[op.Def()] != nil {
		return ""
	}
	if isOf(op, chlo.Dialect) {
		return "gomlir does not compute this function"
	}
	switch op.Def() {
	case stablehlo.CustomCallDef:
		return "StableHLO does not say what @" + (*stablehlo.CustomCallOp)(op).CallTargetName() + " does"
	case stablehlo.UniformQuantizeDef, stablehlo.UniformDequantizeDef:
		return "it works on quantized tensors"
	case stablehlo.InfeedDef, stablehlo.OutfeedDef, stablehlo.SendDef, stablehlo.RecvDef:
		return "it needs a host or another device to talk to"
	case stablehlo.DynamicIotaDef, stablehlo.DynamicReshapeDef, stablehlo.DynamicBroadcastInDimDef, stablehlo.DynamicPadDef,
		stablehlo.RealDynamicSliceDef, stablehlo.DynamicGatherDef, stablehlo.DynamicConvDef, stablehlo.SetDimensionSizeDef:
		return "it is for dynamic shapes"
	}
	return "it is for a grid of processes"
}
