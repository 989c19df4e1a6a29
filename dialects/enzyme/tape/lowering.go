package tape

import (
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Lowering has lower-to-llvm remove the tape.
var Lowering = pass.Prepare(enzyme.Dialect,
	pass.Preparation{Pass: RemoveUnnecessary},
	pass.Preparation{Pass: ToMemRef, Before: map[*mlir.Dialect]string{
		memref.Dialect:        "the tape becomes memrefs",
		scf.Dialect:           "a stack grows in an scf.if",
		complex.Dialect:       "it adds complex gradients",
		tensor.Dialect:        "tensors become vectors only in ops that pass them on, and no op of the tape does",
		bufferization.Dialect: "a stack keeps tensors in buffers",
	}},
)
