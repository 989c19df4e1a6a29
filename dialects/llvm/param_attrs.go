package llvm

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A ParamAttr describes an attribute of an argument or result, such as llvm.noalias.
type ParamAttr struct {
	// Name is the attribute's name here, and Keyword its name in LLVM IR.
	Name, Keyword string
	// Value constrains the attribute, and On the type of what has it. A nil On accepts every type.
	Value mlir.AttrConstraint
	On    mlir.TypeConstraint
	// ArgOnly says that a result cannot have the attribute.
	ArgOnly bool
}

// ParamAttrs yields the attributes of arguments and results that LLVM IR has too.
func ParamAttrs() iter.Seq[ParamAttr] { return slices.Values(paramAttrs) }

var paramAttrs = []ParamAttr{
	{"llvm.allocalign", "allocalign", mlir.Unit, mlir.AnyInteger, true},
	{"llvm.allocptr", "allocptr", mlir.Unit, PtrDef, true},
	{"llvm.dead_on_return", "dead_on_return", mlir.Unit, PtrDef, true},
	{"llvm.dead_on_unwind", "dead_on_unwind", mlir.Unit, PtrDef, true},
	{"llvm.inreg", "inreg", mlir.Unit, nil, false},
	{"llvm.nest", "nest", mlir.Unit, PtrDef, true},
	{"llvm.noalias", "noalias", mlir.Unit, PtrDef, false},
	{"llvm.noext", "noext", mlir.Unit, mlir.AnyInteger, false},
	{"llvm.nofree", "nofree", mlir.Unit, PtrDef, true},
	{"llvm.noundef", "noundef", mlir.Unit, nil, false},
	{"llvm.nonnull", "nonnull", mlir.Unit, PtrDef, false},
	{"llvm.readnone", "readnone", mlir.Unit, PtrDef, true},
	{"llvm.readonly", "readonly", mlir.Unit, PtrDef, true},
	{"llvm.returned", "returned", mlir.Unit, nil, true},
	{"llvm.signext", "signext", mlir.Unit, mlir.AnyInteger, false},
	{"llvm.swiftasync", "swiftasync", mlir.Unit, nil, true},
	{"llvm.swifterror", "swifterror", mlir.Unit, PtrDef, true},
	{"llvm.swiftself", "swiftself", mlir.Unit, nil, true},
	{"llvm.writable", "writable", mlir.Unit, PtrDef, true},
	{"llvm.writeonly", "writeonly", mlir.Unit, PtrDef, true},
	{"llvm.zeroext", "zeroext", mlir.Unit, mlir.AnyInteger, false},
	{"llvm.byref", "byref", mlir.AnyTypeAttr, PtrDef, true},
	{"llvm.byval", "byval", mlir.AnyTypeAttr, PtrDef, true},
	{"llvm.elementtype", "elementtype", mlir.AnyTypeAttr, PtrDef, false},
	{"llvm.inalloca", "inalloca", mlir.AnyTypeAttr, PtrDef, true},
	{"llvm.preallocated", "preallocated", mlir.AnyTypeAttr, PtrDef, true},
	{"llvm.sret", "sret", mlir.AnyTypeAttr, PtrDef, true},
	{"llvm.align", "align", mlir.AnyIntegerAttr, PtrDef, false},
	{"llvm.nocapture", "captures(none)", mlir.Unit, PtrDef, true},
	{"llvm.captures", "captures", mlir.String, PtrDef, true},
	{"llvm.dereferenceable", "dereferenceable", mlir.AnyIntegerAttr, PtrDef, false},
	{"llvm.dereferenceable_or_null", "dereferenceable_or_null", mlir.AnyIntegerAttr, PtrDef, false},
	{"llvm.nofpclass", "nofpclass", mlir.AnyIntegerAttr, nil, false},
	{"llvm.alignstack", "alignstack", mlir.AnyIntegerAttr, nil, false},
	{"llvm.range", "range", ConstantRangeDef, nil, false},
	{"llvm.initializes", "initializes", mlir.I64Array, PtrDef, true},
}

func verifyArgAttr(fn *mlir.Op, index int, attr mlir.NamedAttr) error {
	function, ok := mlir.As[mlir.Function](fn)
	if !ok {
		return nil
	}
	args, _ := function.Signature()
	return verifyParamAttr(args[index], attr, false)
}

func verifyResultAttr(fn *mlir.Op, index int, attr mlir.NamedAttr) error {
	function, ok := mlir.As[mlir.Function](fn)
	if !ok {
		return nil
	}
	_, results := function.Signature()
	if index >= len(results) || is[*VoidType](results[index]) {
		return errors.New("returns void, and so cannot have attributes on its result")
	}
	return verifyParamAttr(results[index], attr, true)
}

// verifyParamAttr leaves alone a type that is yet to be lowered, such as a memref.
func verifyParamAttr(t mlir.Type, attr mlir.NamedAttr, onResult bool) error {
	i := slices.IndexFunc(paramAttrs, func(known ParamAttr) bool { return known.Name == attr.Name })
	if i < 0 {
		return nil
	}
	switch known := &paramAttrs[i]; {
	case onResult && known.ArgOnly:
		return fmt.Errorf("cannot have '%s' on a result", attr.Name)
	case !known.Value.AcceptsAttr(attr.Value):
		return fmt.Errorf("needs %s as '%s'", known.Value.Describe(), attr.Name)
	case known.On != nil && !known.On.Accepts(t) && IsCompatible(t):
		return fmt.Errorf("has '%s' on %s, but that needs %s", attr.Name, mlir.Brief(t), known.On.Describe())
	}
	return nil
}

// Verify checks that the bounds have one width.
func (a *ConstantRangeAttr) Verify() error {
	if a.Lower().Value().Width() != a.Upper().Value().Width() {
		return errors.New("the bounds of a range must have the same width")
	}
	return nil
}
