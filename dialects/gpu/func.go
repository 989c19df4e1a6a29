package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// IsKernel reports whether a function of any dialect is marked as one that can be launched.
func IsKernel(fn mlir.OpLike) bool { return fn.Op().Attr(KernelAttrName) == mlir.UnitValue }

// Signature returns the types of the arguments, without the buffers, and of the results.
func (op *FuncOp) Signature() (args, results []mlir.Type) {
	t := op.FunctionType()
	return t.Inputs(), t.Results()
}

// SetSignature changes the function's type, but not its body.
func (op *FuncOp) SetSignature(args, results []mlir.Type) {
	op.SetFunctionType(op.Op().Context().FunctionType(args, results))
}

// Buffers returns the arguments of the body that are workgroup memory, and those that are private memory.
func (op *FuncOp) Buffers() (workgroup, private []*mlir.Value) {
	args, _ := op.Signature()
	return buffersOf(op.Op(), len(args))
}

func workgroupCount(op *mlir.Op) int64 { return mlir.IntValue(op.Attr(WorkgroupCountAttrName)) }

func buffersOf(op *mlir.Op, first int) (workgroup, private []*mlir.Value) {
	buffers := op.Region(0).Args()[first:]
	return buffers[:workgroupCount(op)], buffers[workgroupCount(op):]
}

func verifyBuffers(op *mlir.Op, first int) error {
	if n, args := workgroupCount(op), len(op.Region(0).Args()); n < 0 || n > int64(args-first) {
		return fmt.Errorf("needs %d arguments and %d workgroup buffers in its body, which has %d in all", first, n, args)
	}
	workgroup, private := buffersOf(op, first)
	return cmp.Or(verifySpace(workgroup, AddressSpaceWorkgroup), verifySpace(private, AddressSpacePrivate))
}

func verifySpace(buffers []*mlir.Value, want AddressSpace) error {
	for _, v := range buffers {
		if !mlir.AnyRankedMemRef.Accepts(v.Type()) {
			return fmt.Errorf("needs its %s buffers to be memrefs, not %s", want, mlir.Brief(v.Type()))
		}
		if space, ok := spaceOf(v); ok && space != want {
			return fmt.Errorf("has a %s buffer in the address space '%s'", want, space)
		}
	}
	return nil
}

// spaceOf returns the space of a memref, if that is a #gpu.address_space.
func spaceOf(memref *mlir.Value) (AddressSpace, bool) {
	space := memref.Type().(*mlir.MemRefType).Space()
	return AddressSpace(mlir.EnumValue(space)), space != nil && AddressSpaceDef.AcceptsAttr(space)
}

// Verify checks the buffers, and that a kernel has no results.
func (op *FuncOp) Verify() error {
	args, results := op.Signature()
	if IsKernel(op) && len(results) > 0 {
		return errors.New("is a kernel, so it cannot have results")
	}
	return verifyBuffers(op.Op(), len(args))
}

// Verify checks the values against the function's results.
func (op *ReturnOp) Verify() error {
	fn, _ := mlir.As[*FuncOp](op.Op().Parent())
	if _, results := fn.Signature(); !mlir.HaveTypes(op.Values(), results) {
		return fmt.Errorf("gives (%s), but the function has the results (%s)", mlir.TypeList(mlir.TypesOf(op.Values())), mlir.TypeList(results))
	}
	return nil
}

// Verify checks that the result is workgroup memory of unknown size.
func (op *DynamicSharedMemoryOp) Verify() error {
	t := op.Result().Type().(*mlir.MemRefType)
	if space, ok := spaceOf(op.Result()); !ok || space != AddressSpaceWorkgroup || t.Rank() != 1 || t.Static() {
		return errors.New("must give a memref<?xi8, #gpu.address_space<workgroup>>")
	}
	return nil
}

// Parse reads a function with lists of workgroup and private buffers, and the word "kernel", before its attributes.
func (*FuncOp) Parse(p *asm.Parser) {
	ctx := p.Context()
	p.SetAttr(mlir.SymbolNameProp, ctx.StringAttr(p.Symbol()))
	loc, signature := p.Loc(), p.Signature(false)
	if len(signature.Args) != len(signature.Inputs) {
		p.FailAt(loc, "the arguments of 'gpu.func' need names")
	}
	p.SetAttr("function_type", ctx.FunctionType(signature.Inputs, signature.Results))
	buffers := parseBuffers(p)
	if p.Accept("kernel") {
		p.SetAttr(KernelAttrName, mlir.UnitValue)
	}
	p.AttrDictWithKeyword()
	p.AddRegion(p.Region(append(signature.Args, buffers...)...))
}

// Print writes what Parse reads.
func (op *FuncOp) Print(p *asm.Printer) {
	name, _ := mlir.SymbolNameOf(op)
	args, results := op.Signature()
	p.Text(" ")
	p.Symbol(name)
	p.Signature(args, results, false)
	printBuffers(p, len(args))
	if IsKernel(op) {
		p.Text(" kernel")
	}
	p.AttrDictWithKeyword(mlir.SymbolNameProp, "function_type", mlir.ArgAttrsProp, mlir.ResultAttrsProp,
		"workgroup_attrib_attrs", "private_attrib_attrs", WorkgroupCountAttrName, KernelAttrName)
	p.Body()
}

// bufferAttrs ends the name of the property that has a dictionary for each buffer of a kind.
const bufferAttrs = "_attrib_attrs"

func parseBuffers(p *asm.Parser) (buffers []asm.Arg) {
	list := func(kind string) {
		if !p.Accept(kind) {
			return
		}
		var dicts []*mlir.DictAttr
		p.List("(", ")", func() {
			buffers = append(buffers, p.TypedArg())
			if p.OpInfo().Def() == FuncDef {
				dicts = append(dicts, p.OptionalDict())
			}
		})
		p.SetAttr(kind+bufferAttrs, p.Context().DictsAttr(dicts))
	}
	list("workgroup")
	p.SetAttr(WorkgroupCountAttrName, p.Context().IntAttr(mlir.I64, int64(len(buffers))))
	list("private")
	return buffers
}

func printBuffers(p *asm.Printer, first int) {
	list := func(kind string, buffers []*mlir.Value) {
		if len(buffers) == 0 {
			return
		}
		dicts := mlir.Cast[*mlir.ArrayAttr](p.Op().Attr(kind + bufferAttrs)).Elems()
		p.Text(" " + kind + "(")
		for i, v := range buffers {
			p.Comma(i)
			p.Value(v)
			p.Text(" : ")
			p.Type(v.Type())
			if i < len(dicts) {
				p.OptionalDict(mlir.Cast[*mlir.DictAttr](dicts[i]))
			}
		}
		p.Text(")")
	}
	workgroup, private := buffersOf(p.Op(), first)
	list("workgroup", workgroup)
	list("private", private)
}
