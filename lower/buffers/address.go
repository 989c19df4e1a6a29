package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// givesAddress reports whether op turns a memref into a number or a pointer, through which its buffer can still be reached.
func givesAddress(op *mlir.Op) bool {
	return op.Def() == memref.ExtractAlignedPointerAsIndexDef ||
		op.Def() == mlir.UnrealizedCastDef && len(op.Operands()) == 1 && isBuffer(op.Operand(0)) && !slices.ContainsFunc(op.Results(), isBuffer)
}

// followAddress counts a memref as stored if its addresses, or one that is computed from them, may be used after its block has ended.
// A function's argument lasts as long as what its callers pass. Those calls are noted as followed.
func (f *flows) followAddress(buffer *mlir.Value, addresses []*mlir.Value, followed map[*mlir.Op]bool) {
	root, seen := rootOf(buffer), map[*mlir.Value]bool{}
	block := root.Block()
	fn, inFunction := mlir.As[*funcs.FuncOp](block.Parent())
	isParameter := inFunction && root.IsArg() && block.IsEntry()
	for pending := slices.Clone(addresses); len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		if seen[v] || v.Type() == mlir.Type(mlir.I1) {
			continue
		}
		seen[v] = true
		for user := range v.Users() {
			switch {
			case storesValue(user, v) || !isParameter && (block.Ancestor(user) == nil || user == block.Terminator()):
				f.stored = append(f.stored, buffer)
				return
			case isParameter && user.Def() == funcs.ReturnDef:
				for _, call := range f.calls[fn] {
					if !followed[call.Op()] {
						followed[call.Op()] = true
						f.followAddress(call.Args()[root.Index()], call.Outputs(), followed)
					}
				}
			default:
				pending = append(pending, receivers(user)...)
			}
		}
	}
}

func storesValue(op *mlir.Op, v *mlir.Value) bool {
	store, ok := mlir.As[interface{ Value() *mlir.Value }](op)
	return ok && len(op.Results()) == 0 && store.Value() == v
}

// receivers returns the values that may hold an address that op uses.
func receivers(op *mlir.Op) (values []*mlir.Value) {
	for _, next := range op.Successors() {
		values = append(values, next.Args()...)
	}
	if op.Has(mlir.Terminator) && len(op.Successors()) == 0 {
		op = op.Parent()
	}
	for _, region := range op.Regions() {
		if !region.Empty() {
			values = append(values, region.Args()...)
		}
	}
	code := opcode.Of(op).Code
	if len(op.Regions()) > 0 || mlir.IsEffectFree(op) && code != opcode.URem && code != opcode.SRem {
		values = append(values, op.Results()...)
	}
	return values
}
