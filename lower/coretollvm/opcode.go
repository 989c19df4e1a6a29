package coretollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// withCode returns the ops of a dialect that have an opcode which passes a test.
func withCode(dialect *mlir.Dialect, test func(opcode.Code) bool) (defs []*mlir.OpDef) {
	for entry := range dialect.Defs.AllOps() {
		if code := opcode.CodeOf(entry.Def); code != "" && test(code) {
			defs = append(defs, entry.Def)
		}
	}
	return defs
}

func anyCode(opcode.Code) bool { return true }

// byOpcode returns the default patterns of some ops. A dialect lists its own before them, for where MLIR's text is another.
func byOpcode(defs ...*mlir.OpDef) (patterns []*convert.Pattern) {
	for _, def := range defs {
		patterns = append(patterns, tollvm.ByOpcode(def))
	}
	return patterns
}

// leave keeps convert-to-llvm from lowering ops by default that MLIR leaves to another pass.
func leave(to string, defs ...*mlir.OpDef) []*convert.Pattern {
	return convert.Plain(rewrite.On("leave-to-"+to, func(r *rewrite.Rewriter, _ *mlir.Op) { r.Decline("it is left to " + to) }).For(defs...))
}
