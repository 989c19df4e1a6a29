package wave

import "github.com/gomlir/gomlir/mlir"

// SampleDef defines [SampleType].
var SampleDef = &mlir.TypeDef{
	Name:    "wave.sample",
	Doc:     "is a number that is kept as a whole multiple of one part in its scale.",
	Example: "!wave.sample<256>",
	Params:  mlir.Props{{Name: "scale", Is: mlir.Int64}},
	Format:  "`<` $scale `>`",
}

// MixDef defines [MixOp].
var MixDef = &mlir.OpDef{
	Name:     "wave.mix",
	Doc:      "goes a share of the way from one signal to another.",
	Example:  "%r = wave.mix %a, %b, %t",
	Operands: mlir.Fields{{Name: "from", Is: mlir.F64}, {Name: "to", Is: mlir.F64}, {Name: "share", Is: mlir.F64}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$from `,` $to `,` $share attr-dict",
}

// GainDef defines [GainOp].
var GainDef = &mlir.OpDef{
	Name:     "wave.gain",
	Doc:      "multiplies a signal by a whole number.",
	Example:  "%r = wave.gain %a by 3",
	Operands: mlir.Fields{{Name: "input", Is: mlir.F64}},
	Props:    mlir.Props{{Name: "factor", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$input `by` $factor attr-dict",
}

// RecordDef defines [RecordOp].
var RecordDef = &mlir.OpDef{
	Name:     "wave.record",
	Doc:      "rounds a signal toward zero, to a sample.",
	Example:  "%s = wave.record %a : <256>",
	Operands: mlir.Fields{{Name: "input", Is: mlir.F64}},
	Results:  mlir.Fields{{Name: "sample", Is: SampleDef}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$input attr-dict `:` type($sample)",
}

// PlayDef defines [PlayOp].
var PlayDef = &mlir.OpDef{
	Name:     "wave.play",
	Doc:      "gives the signal that a sample stands for.",
	Example:  "%r = wave.play %s : <256>",
	Operands: mlir.Fields{{Name: "sample", Is: SampleDef}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$sample attr-dict `:` type($sample)",
}

// EchoDef defines [EchoOp].
var EchoDef = &mlir.OpDef{
	Name:     "wave.echo",
	Doc:      "sends a signal through its body a number of times.",
	Example:  "%r = wave.echo %a times 3 {\n^bb0(%x: f64):\n  wave.yield %x\n}",
	Operands: mlir.Fields{{Name: "input", Is: mlir.F64}},
	Props:    mlir.Props{{Name: "times", Is: mlir.Int64}},
	Regions:  mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.RecursiveEffects},
	Format:   "$input `times` $times $body attr-dict",
}

// YieldDef defines [YieldOp].
var YieldDef = &mlir.OpDef{
	Name:     "wave.yield",
	Doc:      "ends a round of an echo.",
	Example:  "%r = wave.echo %a times 3 {\n^bb0(%x: f64):\n  wave.yield %x\n}",
	Operands: mlir.Fields{{Name: "signal", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Terminator, mlir.ReturnLike},
	Format:   "$signal attr-dict",
}
