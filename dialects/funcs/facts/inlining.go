package facts

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// inlining inlines calls unless they or their callees are marked no_inline. Returns become cf.br.
var inlining = inline.Rules{
	Check:  check,
	Branch: func(b *mlir.Builder, to *mlir.Block, args []*mlir.Value) { cf.Br(b, to, args...) },
}.For(funcs.Dialect)

func check(site *inline.Site) error {
	switch callee := site.Callee.Op(); {
	case site.Call.Op().Attr("no_inline") != nil:
		return errors.New("the call is marked no_inline")
	case callee.Attr("no_inline") != nil:
		return errors.New("the callee is marked no_inline")
	case callee.Def() == funcs.FuncDef && callee.Attr("passthrough") != nil:
		return errors.New("the callee has attributes in passthrough, which take effect only when it is lowered")
	}
	return nil
}
