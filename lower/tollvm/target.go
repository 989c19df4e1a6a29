package tollvm

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// RunAll is [Types.Run] with the patterns that dialects gave to [Extend], and [ByOpcode], too. It serves
// the lowering for a target, whose own patterns win if they have a higher benefit. The LLVM dialect is always legal.
func (t *Types) RunAll(r *pass.Run, target convert.Target, patterns ...*convert.Pattern) error {
	target.Legal = append([]mlir.Definition{llvm.Dialect, mlir.UnrealizedCastDef}, target.Legal...)
	return t.run(r, convert.Conversion{Goal: Goal, Default: defaultPattern, Patterns: patterns, Target: target})
}

// GlobalBuffer builds a pointer to a new global without a value, whose name is prefix and a number.
func (t *Types) GlobalBuffer(r *convert.Rewriter, prefix string, typ mlir.Type, linkage llvm.Linkage,
	space int64, options ...mlir.Option,
) *mlir.Value {
	name := t.freeName(r, "", prefix)
	t.add(r, name, func(b *mlir.Builder) mlir.OpLike {
		return llvm.Global(b, name, typ, linkage, append(options, mlir.With("addr_space", t.ctx.IntAttr(mlir.I32, space)))...)
	})
	return llvm.AddressOf(r, llvm.NewPtrType(t.ctx, space), name)
}
