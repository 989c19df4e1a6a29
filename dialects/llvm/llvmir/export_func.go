package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func (x *Exporter) putFunc(fn *llvm.FuncOp) {
	defined := !fn.Body().Empty()
	x.fn.op, x.fn.numValues, x.fn.subprogram, x.fn.dominators, x.extras.cconv = fn, 0, "", nil, fn.CConv()
	clear(x.fn.parameters)
	if subprogram := fn.Subprogram(); subprogram != nil && defined == isDefinition(subprogram) {
		x.fn.subprogram = x.node(subprogram)
		x.claimSubprogram(defined)
		x.Attach("dbg", x.fn.subprogram)
	} else if subprogram != nil {
		x.warnf("loses its debug info, whose 'Definition' flag does not match the function")
	}
	x.attachFuncProps(fn)
	x.setFuncProps(fn.Op())
	x.setPassthrough(fn.Op().Prop("passthrough"))
	x.translateAttrs()
	x.checkFunc(fn)
	if defined {
		x.put("\ndefine")
	} else {
		x.put("\ndeclare")
		x.putAttachments(" !")
	}
	x.putLinkage(false)
	x.putCConv(x.extras.cconv)
	x.putResultAttrs(mlir.ResultAttrs(fn, 0), fn.FunctionType().Result())
	x.put(" ", x.Type(fn.FunctionType().Result()), " ", x.symbol(fn.SymName()))
	x.putParams(fn.FunctionType(), func(i int) {
		x.putArgAttrs(mlir.ArgAttrs(fn, i), fn.FunctionType().Inputs()[i])
		if defined {
			x.put(" ")
			x.putValue(fn.Args()[i])
		}
	})
	x.putUnnamedAddr()
	x.putCodeSpace(x.spaceOf(fn.Op()))
	x.putFuncAttrs()
	x.putPlacement(" ")
	if collector, ok := fn.GarbageCollector(); ok {
		x.put(" gc ", quotedText(collector))
	}
	for _, data := range [...]string{prefixAttr, prologueAttr} {
		if literal := fn.Op().Attr(data); literal != nil {
			x.put(" ", strings.TrimPrefix(data, "llvm."), " ", x.typedLiteral(literal))
		}
	}
	if personality, ok := fn.Personality(); ok && defined {
		x.put(" personality ", x.address(personality))
	}
	if defined {
		x.putAttachments(" !")
		x.put(" {\n")
		x.putBody(fn.Body())
		x.put("}")
		x.values.Clear()
		x.fn.blocks.Clear()
	}
	x.put("\n")
}

func (x *Exporter) attachFuncProps(fn *llvm.FuncOp) {
	if count, ok := fn.FunctionEntryCount(); ok {
		x.Attach("prof", x.Tuple(`!"function_entry_count"`, "i64 "+decimalText(count)))
	}
	if hint := fn.VecTypeHint(); hint != nil {
		signed := "i32 0"
		if hint.IsSigned() {
			signed = "i32 1"
		}
		x.Attach("vec_type_hint", x.Tuple(x.Type(hint.Hint())+" undef", signed))
	}
	for _, name := range []string{"work_group_size_hint", "reqd_work_group_size"} {
		if sizes := fn.Op().Prop(name); sizes != nil {
			x.Attach(name, x.Tuple(int32Texts(mlir.IntsValue(sizes))...))
		}
	}
	if size, ok := fn.IntelReqdSubGroupSize(); ok {
		x.Attach("intel_reqd_sub_group_size", x.Tuple("i32 "+decimalText(size)))
	}
}

// putCodeSpace writes the address space of a function or a callee, unless it is the program's.
func (x *Exporter) putCodeSpace(space int64) {
	if space != x.programSpace {
		x.put(" addrspace(", decimalText(space), ")")
	}
}
