// Package inlining lets the functions of the func dialect be inlined.
package inlining

import (
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin inlines calls unless they or their callees are marked no_inline. Returns become cf.br.
var Plugin mlir.Plugin = mlir.Plugins{
	inline.Rules{
		Call: func(call mlir.Call, callee mlir.Function) bool {
			return call.Op().Attr("no_inline") == nil && callee.Op().Attr("no_inline") == nil
		},
		Branch: func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value) { cf.Br(b, to, args...) },
	}.For(funcs.Dialect),
	inline.Rules{}.For(cf.Dialect),
}
