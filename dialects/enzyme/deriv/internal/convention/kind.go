package convention

import (
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// prefix is in the name of every function and registration of the convention.
const prefix = "__enzyme_"

// A kind is a function of the convention. A call is of the kind that its callee's name contains.
type kind string

const (
	gradient     kind = prefix + "autodiff"
	tangent      kind = prefix + "fwddiff"
	augment      kind = prefix + "augmentfwd"
	backward     kind = prefix + "reverse"
	splitTangent kind = prefix + "fwdsplit"
	tapeSize     kind = prefix + "augmentsize"
	batch        kind = prefix + "batch"
	callInactive kind = prefix + "call_inactive"

	virtualReverse    kind = prefix + "virtualreverse"
	iterations        kind = prefix + "iter"
	ignoreDerivatives kind = prefix + "ignore_derivatives"
	holdsDoubles      kind = prefix + "double"
	holdsFloats       kind = prefix + "float"
	holdsIntegers     kind = prefix + "integer"
	holdsPointers     kind = prefix + "pointer"

	// checkpoint is for the engine to read, and so stays until all requests are answered.
	checkpoint kind = prefix + "checkpoint"
)

var (
	// requests take a function first.
	requests = []kind{gradient, tangent, augment, backward, splitTangent, tapeSize, batch, callInactive}
	hints    = []kind{virtualReverse, iterations, ignoreDerivatives, holdsDoubles, holdsFloats, holdsIntegers, holdsPointers}
)

// kindOf returns the one of some kinds that op is a call of, or "".
func kindOf(op *mlir.Op, kinds []kind) kind {
	name := calleeOf(op)
	if !strings.Contains(name, prefix) {
		return ""
	}
	for _, k := range kinds {
		if strings.Contains(name, string(k)) {
			return k
		}
	}
	return ""
}

func calleeOf(op *mlir.Op) string {
	if op.Def() != llvm.CallDef && op.Def() != llvm.InvokeDef {
		return ""
	}
	return mlir.StringValue(op.Prop("callee"))
}

// IsRequest reports whether op is a call that asks for something to be made of a function.
func IsRequest(op *mlir.Op) bool { return kindOf(op, requests) != "" }

// Knows reports whether op is a call for [Calls.Answer].
func Knows(op *mlir.Op) bool { return IsRequest(op) || kindOf(op, hints) != "" }

func (k kind) mode() autodiff.Mode {
	switch k {
	case gradient:
		return autodiff.Reverse
	case augment, backward:
		return autodiff.Split
	}
	return autodiff.Forward
}
