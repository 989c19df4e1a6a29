package quant

import "github.com/gomlir/gomlir/mlir"

var storageParams = mlir.Props{
	{Name: "storage", Is: mlir.TypeAttrOf(mlir.AnyInteger)}, {Name: "storage_min", Is: mlir.Int64}, {Name: "storage_max", Is: mlir.Int64},
}

// The types.
var (
	UniformDef = &mlir.TypeDef{
		Name:    "quant.uniform",
		Doc:     "is an integer n that stands for (n - zero point) * scale. Those may differ along an axis of a tensor, or from block to block.",
		Example: "!quant.uniform<i8<-127:127>:f32, 5.000000e-01:3>",
		Params: append(storageParams[:3:3],
			mlir.Prop{Name: "expressed", Is: mlir.TypeAttrOf(mlir.AnyFloat)},
			mlir.Prop{Name: "axes", Is: mlir.I64Array}, mlir.Prop{Name: "block_sizes", Is: mlir.I64Array},
			mlir.Prop{Name: "scales", Is: mlir.AnyDenseAttr}, mlir.Prop{Name: "zero_points", Is: mlir.I64Array}),
	}
	AnyDef = &mlir.TypeDef{
		Name: "quant.any", Doc: "is an integer that stands for a float in a way that is yet to be chosen.", Example: "!quant.any<u8:f32>",
		Params: append(storageParams[:3:3], mlir.Prop{Name: "expressed", Is: mlir.TypeAttrOf(mlir.AnyFloat), Optional: true}),
	}
	CalibratedDef = &mlir.TypeDef{
		Name: "quant.calibrated", Doc: "is a float with the range that it was found to have.",
		Example: "!quant.calibrated<f32<-1.000000e+00:2.000000e+00>>",
		Params: mlir.Props{
			{Name: "expressed", Is: mlir.TypeAttrOf(mlir.AnyFloat)},
			{Name: "min", Is: mlir.FloatOf(mlir.F64)}, {Name: "max", Is: mlir.FloatOf(mlir.F64)},
		},
		Format: "`<` $expressed `` `<` $min `` `:` `` $max `>` `>`",
	}
)

const example = "!quant.uniform<i8:f32, 2.000000e+00>"

// The ops, which also work on each element of a tensor.
var (
	QCastDef = cast("qcast", "quantizes a float.", "f32 to "+example, quantizes)
	DCastDef = cast("dcast", "gives the float that a quantized number stands for.", example+" to f32",
		func(from, to mlir.Type) bool { return quantizes(to, from) })
	SCastDef = cast("scast", "reads a quantized number as the integer that stores it, or the other way round.", example+" to i8",
		func(from, to mlir.Type) bool { return stores(from, to) || stores(to, from) })
)

func cast(name, doc, types string, allowed func(from, to mlir.Type) bool) *mlir.OpDef {
	return &mlir.OpDef{
		Name: "quant." + name, Doc: doc, Example: "%r = quant." + name + " %x : " + types,
		Operands: mlir.Fields{{Name: "input"}}, Results: mlir.Fields{{Name: "result"}},
		Traits: mlir.Traits{mlir.Pure, mlir.NewTrait("Converts", func(op *mlir.Op) error {
			from, to := op.Operand(0).Type(), op.Result(0).Type()
			if op.Context().WithElem(from, mlir.ElemType(to)) != to || !allowed(mlir.ElemType(from), mlir.ElemType(to)) {
				return op.Errorf("cannot convert %s to %s", mlir.Brief(from), mlir.Brief(to))
			}
			return nil
		})},
		Format: "$input attr-dict `:` type($input) `to` type($result)",
	}
}

// param returns a parameter of a type of this dialect, or nil.
func param(t mlir.Type, name string) mlir.Attribute {
	if d, ok := t.(mlir.Defined); ok && d.Info().Dialect().Def().Name == "quant" && d.Info().ParamIndex(name) >= 0 {
		return d.Param(d.Info().ParamIndex(name))
	}
	return nil
}

func quantizes(float, quantized mlir.Type) bool { return param(quantized, "expressed") == float }

func stores(integer, quantized mlir.Type) bool {
	storage, ok := param(quantized, "storage").(mlir.Type)
	return ok && mlir.IsSignless(integer) && mlir.BitWidth(integer) == mlir.BitWidth(storage)
}
