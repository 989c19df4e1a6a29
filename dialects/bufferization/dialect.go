// Package bufferization is the dialect of the border between tensors and the memrefs that hold them, and of
// who frees a buffer.
package bufferization

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the bufferization dialect.
var Dialect = &mlir.Dialect{
	Name:          "bufferization",
	Doc:           "passes between tensors and memrefs, and frees buffers by ownership.",
	Defs:          definitions,
	Requires:      []*mlir.Dialect{arith.Dialect, memref.Dialect, tensor.Dialect},
	Attach:        attach,
	VerifyAttr:    verifyAttr,
	VerifyArgAttr: verifyArgAttr,
}

// The dialect's attributes.
const (
	// WritableAttr says of a function's tensor argument whether the function may work in its buffer.
	WritableAttr = "bufferization.writable"
	// AccessAttr says what a function does to an argument's buffer: "none", "read", "write" or "read-write".
	AccessAttr = "bufferization.access"
	// BufferLayoutAttr is the layout of the memref that a function's tensor argument becomes.
	BufferLayoutAttr = "bufferization.buffer_layout"
	// manualDeallocationAttr marks an op that allocates or frees as none of automatic deallocation's business.
	manualDeallocationAttr = "bufferization.manual_deallocation"
)

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	if attr.Name != manualDeallocationAttr {
		return fmt.Errorf("has the attribute '%s', which the bufferization dialect does not define for ops", attr.Name)
	}
	effects, _ := mlir.AppendEffects(nil, op)
	if op.Def() != nil && !slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Kind&(mlir.Allocates|mlir.Frees) != 0 }) {
		return fmt.Errorf("has the attribute '%s', but neither allocates nor frees", attr.Name)
	}
	return nil
}

func verifyArgAttr(fn *mlir.Op, _ int, attr mlir.NamedAttr) error {
	switch attr.Name {
	case WritableAttr:
		if !mlir.Bool.AcceptsAttr(attr.Value) {
			return fmt.Errorf("'%s' must be true or false", attr.Name)
		}
		if len(fn.Regions()) == 0 || fn.Region(0).Empty() {
			return fmt.Errorf("'%s' is only for a function with a body", attr.Name)
		}
	case AccessAttr:
		if s, ok := attr.Value.(*mlir.StringAttr); !ok || !slices.Contains([]string{"none", "read", "write", "read-write"}, s.Text()) {
			return fmt.Errorf(`'%s' must be "none", "read", "write" or "read-write"`, attr.Name)
		}
	case BufferLayoutAttr:
		if _, ok := attr.Value.(mlir.MemRefLayout); !ok {
			return fmt.Errorf("'%s' must be the layout of a memref", attr.Name)
		}
	default:
		return fmt.Errorf("the bufferization dialect defines no attribute '%s' for arguments", attr.Name)
	}
	return nil
}
