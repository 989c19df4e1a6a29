// Package functollvm lowers the func dialect to the LLVM dialect.
package functollvm

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Attributes of a func.func that steer its lowering. See also [tollvm.BarePointersAttr].
const (
	// cInterfaceAttr, a unit, adds a function that C can call or define. Its name starts with cInterfacePrefix.
	cInterfaceAttr = "llvm.emit_c_interface"
	// linkageAttr, an #llvm.linkage, gives the linkage.
	linkageAttr = "llvm.linkage"
	// variadicAttr, if true, makes the function variadic.
	variadicAttr = tollvm.VariadicAttr
	// ReadNoneAttr, a unit, says that the function touches no memory.
	ReadNoneAttr = "llvm.readnone"
)

var patterns = []*convert.Pattern{lowerFunc, lowerReturn, lowerCall, lowerCallIndirect, lowerConstant}

// Plugin gives convert-to-llvm the patterns for func.
var Plugin = tollvm.ExtendLocally(funcs.Dialect, func() []*convert.Pattern { return patterns })

// BarePointers is the option of [Pass] that sets [tollvm.Types.BarePointers].
var BarePointers = pass.Bool("use-bare-ptr-memref-call-conv", false, "pass each memref as one pointer")

// Pass is convert-func-to-llvm.
var Pass = &pass.Pass{
	Name:    "convert-func-to-llvm",
	Doc:     "converts functions, calls and returns to the LLVM dialect.",
	On:      mlir.ModuleDef.Name,
	Options: pass.Options{tollvm.IndexWidth, BarePointers},
	Run:     run,
}

func run(r *pass.Run) error {
	types := tollvm.NewTypes(r.Op)
	types.IndexWidth, types.BarePointers = cmp.Or(tollvm.IndexWidth.Get(r), types.IndexWidth), BarePointers.Get(r)
	if types.BarePointers {
		if err := prepareBarePointers(r.Op); err != nil {
			return err
		}
	}
	return types.Run(r, patterns...)
}
