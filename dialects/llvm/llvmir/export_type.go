package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// maxTypeText bounds the text of one type. Aliases let a short file describe an enormous one.
const maxTypeText = 1 << 24

var exportedFloats = map[mlir.Type]string{
	mlir.F16: "half", mlir.BF16: "bfloat", mlir.F32: "float", mlir.F64: "double", mlir.F80: "x86_fp80", mlir.F128: "fp128",
}

func (x *Exporter) spellType(t mlir.Type) (text string) {
	switch t := t.(type) {
	case *mlir.IntegerType:
		if t.Signedness() == mlir.Signless && 0 < t.Width() && t.Width() <= 1<<23 {
			text = t.String()
		}
	case *mlir.FloatType:
		text = exportedFloats[t]
	case *mlir.VectorType:
		if llvm.AnyVector.Accepts(t) {
			text = decimalText(t.NumElements()) + " x " + x.Type(t.Elem()) + ">"
			if t.Scalable() {
				text = "vscale x " + text
			}
			text = "<" + text
		}
	case *llvm.PtrType:
		x.require(t.AddressSpace() < 1<<24, "has a pointer in an address space beyond the 24 bits that LLVM has")
		text = "ptr"
		if t.AddressSpace() != 0 {
			text += " addrspace(" + decimalText(t.AddressSpace()) + ")"
		}
	case *llvm.ArrayType:
		text = "[" + strconv.FormatUint(uint64(t.Len()), 10) + " x " + x.Type(t.Elem()) + "]"
	case *llvm.StructType:
		text = x.spellStruct(t)
	case *llvm.FuncType:
		text = x.Type(t.Result()) + " " + x.capture(func() { x.putParams(t, nil) })
	case *llvm.TargetType:
		parts := append([]string{quotedText(t.Name())}, x.typeTexts(t.Types())...)
		for _, n := range t.Ints() {
			parts = append(parts, decimalText(n))
		}
		x.checkTargetType(t)
		text = "target(" + strings.Join(parts, ", ") + ")"
	case *llvm.VoidType, *llvm.TokenType, *llvm.LabelType, *llvm.MetadataType, *llvm.X86AMXType, *llvm.PPCFP128Type:
		text = strings.TrimPrefix(t.(mlir.Defined).Info().Name(), "llvm.")
	}
	if text == "" {
		x.failf("has the type %s, which LLVM IR lacks", mlir.Brief(t))
	}
	return text
}

func (x *Exporter) typeTexts(types []mlir.Type) []string {
	texts, size := make([]string, len(types)), 0
	for i, t := range types {
		texts[i] = x.Type(t)
		size += len(texts[i])
		if size > maxTypeText {
			x.failf("has a type whose text is longer than %d bytes", maxTypeText)
		}
	}
	return texts
}

func (x *Exporter) spellStruct(t *llvm.StructType) string {
	if !t.Named() {
		return x.structBody(t)
	}
	name := "%" + identifierText(cmp.Or(t.Name(), "llvm.unnamed.struct"))
	x.types[t] = name
	body := "opaque"
	if !t.Opaque() {
		x.require(!t.ContainsItself(), "has a struct that contains itself, which LLVM IR does not allow")
		body = x.structBody(t)
	}
	x.structDefs = fmt.Appendf(x.structDefs, "%s = type %s\n", name, body)
	return name
}

func (x *Exporter) structBody(t *llvm.StructType) string {
	open, closing := bracketsOf(t)
	return open + strings.Join(x.typeTexts(t.Elems()), ", ") + closing
}

// bracketsOf returns what encloses the parts of a struct, array or vector.
func bracketsOf(t mlir.Type) (open, closing string) {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return "[", "]"
	case *llvm.StructType:
		if t.Packed() {
			return "<{ ", " }>"
		}
		return "{ ", " }"
	}
	return "<", ">"
}

// putParams writes the parameters in parentheses, and calls after, if set, after each type.
func (x *Exporter) putParams(t *llvm.FuncType, after func(i int)) {
	x.put("(")
	for i, text := range x.typeTexts(t.Inputs()) {
		x.comma(i)
		x.put(text)
		if after != nil {
			after(i)
		}
	}
	if t.Variadic() {
		x.comma(len(t.Inputs()))
		x.put("...")
	}
	x.put(")")
}

// overloadSuffix returns the form that t takes in the name of an intrinsic.
func overloadSuffix(t mlir.Type) string {
	all := func(types []mlir.Type, before string) (text string) {
		for _, t := range types {
			text += before + overloadSuffix(t)
		}
		return text
	}
	switch t := t.(type) {
	case *mlir.VectorType:
		if t.Scalable() {
			return "nxv" + decimalText(t.NumElements()) + overloadSuffix(t.Elem())
		}
		return "v" + decimalText(t.NumElements()) + overloadSuffix(t.Elem())
	case *llvm.PtrType:
		return "p" + decimalText(t.AddressSpace())
	case *llvm.ArrayType:
		return "a" + decimalText(t.Len()) + overloadSuffix(t.Elem())
	case *llvm.StructType:
		if t.Named() {
			return "s_" + t.Name() + "s"
		}
		return "sl_" + all(t.Elems(), "") + "s"
	case *llvm.TargetType:
		text := "t" + t.Name() + all(t.Types(), "_")
		for _, n := range t.Ints() {
			text += "_" + decimalText(n)
		}
		return text + "t"
	case mlir.Defined:
		return strings.NewReplacer("llvm.", "", "_fp", "f", "_", "").Replace(t.Info().Name())
	}
	return t.String()
}

// takesFastMath reports whether LLVM lets a call or select of type t have fast-math flags.
func takesFastMath(t mlir.Type) bool {
	switch t := t.(type) {
	case *llvm.ArrayType:
		return takesFastMath(t.Elem())
	case *llvm.StructType:
		elems := t.Elems()
		return !t.Named() && len(slices.Compact(slices.Clone(elems))) == 1 && llvm.AnyFloat.Accepts(mlir.ElemType(elems[0]))
	}
	return llvm.AnyFloat.Accepts(mlir.ElemType(t))
}
