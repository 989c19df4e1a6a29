package linalg

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A Row describes a named op by its indexing maps and its scalar body. Syntax, verifier, effects and every
// engine's view of the op follow from it. It is a trait of the definition that [Row.Def] returns.
type Row struct {
	// Name and Doc are as in a [mlir.OpDef].
	Name, Doc string
	// Loops has a letter for each loop, outermost first. Maps has the subscripts of each input and then of the
	// output, as in "m k, k n -> m n". A subscript is a letter, or a sum such as "w+W" of a position and an offset
	// in a window. A scalar has no subscripts. A loop that the output lacks is a reduction.
	//
	// Without Loops, there is one for each dimension of the output, and each operand is of that shape or a scalar.
	Loops, Maps string
	// Strided gives the op the properties strides and dilations, which scale the two terms of each sum.
	Strided bool
	Body    *Scalar

	// props has any of castProp and mapsProp.
	props mlir.Props
}

// Verify accepts every op: the rules are attached with the rest, by [Attach].
func (*Row) Verify(*mlir.Op) error { return nil }

func (*Row) String() string { return "is a named structured op" }

// Def returns the op's definition. Its dialect must pass that to [Attach].
func (r Row) Def() *mlir.OpDef {
	def := structuredDef(mlir.OpDef{Name: r.Name, Doc: r.Doc, Example: r.example(), Props: r.props, Traits: mlir.Traits{&r}})
	if n := int64(strings.Count(r.Maps, "+")); r.Strided {
		steps := mlir.AttrWhere(mlir.AnyDenseAttr, fmt.Sprintf("%d dense elements of type i64", n), func(a mlir.Attribute) bool {
			t := a.(*mlir.DenseAttr).Shaped()
			return t.Elem() == mlir.I64 && slices.Equal(t.Shape(), []int64{n})
		})
		def.Props = mlir.Props{{Name: "strides", Is: steps, Optional: true}, {Name: "dilations", Is: steps, Optional: true}}
	}
	return def
}

// subscripts returns the words of Maps for each operand.
func (r *Row) subscripts() (operands [][]string) {
	for operand := range strings.SplitSeq(strings.Replace(r.Maps, "->", ",", 1), ",") {
		operands = append(operands, strings.Fields(operand))
	}
	return operands
}

// example gives every loop two steps.
func (r *Row) example() string {
	elem := "f32"
	if f := r.Body.function; f != nil && f.Float == "" {
		elem = "i32"
	}
	var names, types []string
	for i, subscripts := range r.subscripts() {
		shape := ""
		for _, subscript := range subscripts {
			shape += fmt.Sprintf("%dx", 2+strings.Count(subscript, "+"))
		}
		names, types = append(names, fmt.Sprintf("%%%c", 'a'+i)), append(types, "tensor<"+shape+elem+">")
	}
	n := len(names) - 1
	return fmt.Sprintf("%%r = %s ins(%s : %s) outs(%%init : %s) -> %[4]s",
		r.Name, strings.Join(names[:n], ", "), strings.Join(types[:n], ", "), types[n])
}

// structuredDef completes the definition of a structured op with the usual fields, where it has none.
func structuredDef(def mlir.OpDef) *mlir.OpDef {
	if def.Operands == nil {
		def.Operands = mlir.Fields{{Name: "inputs", Variadic: true}, {Name: "outputs", Is: mlir.AnyShaped, Variadic: true}}
	}
	def.Results = mlir.Fields{{Name: "results", Is: mlir.AnyRankedTensor, Variadic: true}}
	def.Regions = mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}}
	def.Traits = append(def.Traits, mlir.RecursiveEffects, mlir.ImplicitTerminator{Def: YieldDef})
	return &def
}

func withExample(def *mlir.OpDef, example string) *mlir.OpDef {
	def.Example = example
	return def
}
