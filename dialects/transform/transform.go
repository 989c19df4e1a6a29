// Package transform is the dialect of schedules: programs whose ops, the steps, find and transform the ops of another program.
//
// It only defines the steps. Package schedule runs them.
package transform

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the transform dialect.
var Dialect = &mlir.Dialect{
	Name:          "transform",
	Doc:           "writes schedules, which say how to tile, fuse, vectorize and lower a program.",
	Partial:       true,
	Defs:          definitions,
	VerifyAttr:    verifyAttr,
	VerifyArgAttr: verifyArgAttr,
	Attach:        attach,
}

// The attributes of the dialect.
const (
	// WithNamedSequence marks a module that holds named sequences.
	WithNamedSequence = "transform.with_named_sequence"
	// TargetTag gives an op a name by which it can be made the root of the program.
	TargetTag = "transform.target_tag"
	// ReadOnly marks an argument that no step of its named sequence consumes.
	ReadOnly = "transform.readonly"
	// consumedAttr marks one that a step may consume.
	consumedAttr = "transform.consumed"
)

func attach(r *mlir.Registry) {
	asm.DefineDirective(r, "SequenceOperands", sequenceOperands)
	asm.DefineDirective(r, "ScalableList", asm.ScalableList())
	asm.DefineDirective(r, "PackedList", packedList)
	asm.DefineDirective(r, "PassOptions", passOptions)
	mlir.Attach(r, Def("structured.split"), asm.OpSyntax{Parse: parseSplit, Print: printSplit})
	for name, verify := range verifiers() {
		mlir.Attach(r, Def(name), verify)
	}
}

// Def returns the definition of a step such as "structured.match", or nil.
func Def(name string) *mlir.OpDef { return defsByName()[name] }

var defsByName = sync.OnceValue(func() map[string]*mlir.OpDef {
	defs := map[string]*mlir.OpDef{}
	all := slices.Concat(handleDefs(), reportDefs(), passDefs(), patternDefs(), loopDefs(), tilingDefs(), sizeDefs(), layoutDefs(), formDefs())
	for _, def := range append(all, IncludeDef, SequenceDef, ForeachDef) {
		defs[strings.TrimPrefix(def.Name, "transform.")] = def
	}
	return defs
})

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	switch attr.Name {
	case WithNamedSequence:
		if mlir.NearestSymbolTable(op) != op {
			return fmt.Errorf("holds no symbols, so it cannot have '%s'", attr.Name)
		}
	case TargetTag:
		if !mlir.String.AcceptsAttr(attr.Value) {
			return fmt.Errorf("needs a string for '%s'", attr.Name)
		}
	default:
		return fmt.Errorf("has the attribute '%s', which the transform dialect does not define", attr.Name)
	}
	return nil
}

func verifyArgAttr(_ *mlir.Op, i int, attr mlir.NamedAttr) error {
	if attr.Name != ReadOnly && attr.Name != consumedAttr || attr.Value != mlir.UnitValue {
		return fmt.Errorf("can mark argument %d only with the unit attribute '%s' or '%s'", i, ReadOnly, consumedAttr)
	}
	return nil
}
