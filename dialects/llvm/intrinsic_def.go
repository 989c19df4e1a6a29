package llvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Intrinsic is the trait of an op that stands for a call of an LLVM intrinsic.
// Package llvmir imports and exports every op that has it, whatever its dialect.
type Intrinsic struct {
	// Name is the intrinsic's name without the suffixes for its overloads, such as "llvm.memcpy".
	Name string
	// Args names the operand fields and properties that are the call's arguments,
	// in order. A property that holds a number is an immediate argument, and any
	// other is metadata. An absent operand is poison of the result's type.
	Args []string
	// Overloads names the arguments whose types are suffixes of the name, in order.
	// The result goes by its field's name, and member 1 of a struct result "res" by "res.1".
	Overloads []string
	// Aligned names the argument whose align attribute is the property "alignment".
	Aligned string
	// Discards names the operand whose type the intrinsic returns, if the op leaves that result out.
	Discards string
}

// Verify accepts every op.
func (*Intrinsic) Verify(*mlir.Op) error { return nil }

// String describes the trait, for the op reference.
func (i *Intrinsic) String() string { return "calls " + i.Name }

// An intrinsicShape is what the intrinsics of a family have in common.
type intrinsicShape struct {
	operands mlir.Fields
	result   mlir.TypeConstraint // nil if there is none
	props    mlir.Props
	traits   mlir.Traits
	format   string
	example  string // with $op for the name

	// These are as in Intrinsic, with spaces between names. Without args, the call
	// takes the operands and then the required properties.
	args, overloads, aligned string
}

// op describes the op llvm.intr.name, which calls llvm.name.
func (s intrinsicShape) op(name, doc string) *mlir.OpDef { return s.opCalling(name, name, doc) }

// computing is op for an intrinsic that has an opcode.
func (s intrinsicShape) computing(name string, code opcode.Code, doc string) *mlir.OpDef {
	return s.opCalling(name, name, doc, code)
}

func (s intrinsicShape) opCalling(name, callee, doc string, more ...mlir.Trait) *mlir.OpDef {
	call := &Intrinsic{Name: "llvm." + callee, Args: strings.Fields(s.args), Overloads: strings.Fields(s.overloads), Aligned: s.aligned}
	if s.args == "" {
		call.Args = make([]string, 0, len(s.operands))
		for i := range s.operands {
			call.Args = append(call.Args, s.operands[i].Name)
		}
		for i := range s.props {
			if s.props[i].Required() {
				call.Args = append(call.Args, s.props[i].Name)
			}
		}
	}
	def := &mlir.OpDef{
		Name:     "llvm.intr." + name,
		Doc:      doc,
		Operands: s.operands,
		Props:    s.props,
		Traits:   slices.Concat(mlir.Traits{call}, s.traits, more),
		Format:   s.format,
	}
	def.Example = strings.Replace(s.example, "$op", def.Name, 1)
	if s.result != nil {
		def.Results = mlir.Fields{{Name: "res", Is: s.result}}
	}
	return def
}

// operandsOf returns fields of one kind, from names with spaces between them.
func operandsOf(is mlir.TypeConstraint, names string) mlir.Fields {
	var fields mlir.Fields
	for name := range strings.FieldsSeq(names) {
		fields = append(fields, mlir.Field{Name: name, Is: is})
	}
	return fields
}

const (
	callLikeFormat   = "`(` operands `)` attr-dict `:` functional-type(operands, results)"
	functionalFormat = "operands attr-dict `:` functional-type(operands, results)"
)

var (
	pureIntrinsic = mlir.Traits{mlir.Pure}
	pureOfOneType = mlir.Traits{mlir.Pure, mlir.SameTypes}
	maskVector    = VectorOf(mlir.I1)
)
