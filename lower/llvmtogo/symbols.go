package llvmtogo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/togo"
)

func defineSymbols(r *mlir.Registry) {
	for _, def := range []*mlir.OpDef{llvm.FuncDef, llvm.GlobalDef, llvm.AliasDef} {
		mlir.Attach(r, def, togo.Private(isPrivate))
	}
	togo.Define(r, global)
	togo.Define(r, alias)
	togo.Define(r, func(p *togo.Printer, op *mlir.Op) {
		p.Bind(op.Result(0), addressOfSymbol(p, p.Lookup(mlir.StringValue(op.PropAt(0)))))
	}, llvm.AddressOfDef, llvm.DSOLocalEquivalentDef)
	togo.Define(r, func(p *togo.Printer, op *llvm.GlobalCtorsOp) { atStart(p, op.Ctors(), op.Priorities(), "%[2]s()") })
	togo.Define(r, func(p *togo.Printer, op *llvm.GlobalDtorsOp) {
		atStart(p, op.Dtors(), op.Priorities(), "%s = append(%[1]s, %s)")
	})
}

func isPrivate(symbol *mlir.Op) bool {
	linkage := symbol.View().(interface{ Linkage() llvm.Linkage }).Linkage()
	fn, isFunction := mlir.As[*llvm.FuncOp](symbol)
	return linkage == llvm.LinkagePrivate || linkage == llvm.LinkageInternal || isFunction && fn.Op().Region(0).Empty() && togo.InLibrary(fn)
}

type addressKey struct{ function *mlir.Op }

func addressOfSymbol(p *togo.Printer, symbol *mlir.Op) togo.Expr {
	fn, isFunction := mlir.As[*llvm.FuncOp](symbol)
	switch {
	case symbol.Def() == llvm.AliasDef:
		return p.Pure("%s()", p.Symbol(symbol))
	case !isFunction:
		return p.Exprf("%s", p.Symbol(symbol))
	case fn.Linkage() == llvm.LinkageExternWeak && !togo.InLibrary(fn):
		return p.Int(pointer(p), 0)
	}
	// The function comes later than its address, since it may use that.
	return p.Exprf("%s", p.Once(addressKey{symbol}, fn.SymName()+"Address", func(name string) string {
		return p.Sprintf("var %s = %s()\n\nfunc init() { *%s(%[1]s) = %[4]s }",
			name, p.Support("newFunctionAddress"), p.Support("functionAt"), p.Symbol(symbol))
	}))
}

func alias(p *togo.Printer, op *llvm.AliasOp) {
	p.Func(p.Symbol(op)+" returns the address that an alias stands for.", func() func() {
		p.Linef("func %s() %s {", p.Symbol(op), pointer(p))
		return func() { p.Region(op.Initializer(), nil) }
	})
}

// atStart has the package, once it is set up, do a statement for each of some functions, in the order of their priorities.
// Its format is given the list of exit handlers and the function.
func atStart(p *togo.Printer, functions, priorities *mlir.ArrayAttr, format string) {
	order := lists.Iota(functions.Len())
	ranks := mlir.ListValue(priorities, mlir.IntValue)
	slices.SortStableFunc(order, func(i, j int64) int { return cmp.Compare(ranks[i], ranks[j]) })
	for _, function := range lists.Pick(functions.Elems(), order) {
		callee := p.Symbol(p.Resolve(mlir.Cast[*mlir.SymbolRefAttr](function)))
		p.DeclareLast("func init() { " + p.Sprintf(format, p.Support("exitHandlers"), callee) + " }")
	}
}

func global(p *togo.Printer, op *llvm.GlobalOp) {
	if strings.HasPrefix(op.SymName(), "llvm.") {
		return // It speaks to LLVM's tools.
	}
	p.Type(llvm.NewPtrType(p.Context(), op.AddrSpace()))
	g := &image{Printer: p, address: p.Exprf("%s", p.Symbol(op))}
	switch isExternal := op.Linkage() == llvm.LinkageExternal || op.Linkage() == llvm.LinkageExternWeak; {
	case op.Value() != nil:
		g.constant(op.Value(), op.GlobalType(), 0)
	case !op.Initializer().Empty():
		g.value(op.Initializer().Entry().Last().Operand(0), 0)
	case op.SymName() == "stdout":
		g.write(0, []byte{1})
	case op.SymName() == "stderr":
		g.write(0, []byte{2})
	case isExternal:
		p.Declare(p.Symbol(op), p.Sprintf("%s// It is defined elsewhere, so set it before it is used.\nvar %s %s",
			p.Describe(op), p.Symbol(op), pointer(p)))
		return
	}
	layout := layoutOf(p, op.GlobalType())
	align := max(mlir.IntValue(op.Op().Prop("alignment")), layout.Align)
	p.Declare("", p.Sprintf("%svar %s = %s(%d, %d, %q)", p.Describe(op), p.Symbol(op), p.Support("allocateData"), layout.Stride(), align,
		strings.TrimRight(string(g.data), "\x00")))
	if len(g.computed) > 0 {
		g.initialize()
	}
}

// An image is the first contents of a global: bytes, and then values that are known only when the program runs.
// An aggregate is never made, as it may have more parts than a value can.
type image struct {
	*togo.Printer
	address  togo.Expr
	data     []byte
	computed []placed
}

// A placed is an SSA value or a symbol's address, with its offset.
type placed struct {
	value  mlir.FoldResult
	offset int64
}

func (g *image) write(offset int64, data []byte) {
	end := offset + int64(len(data))
	if end > togo.MaxData {
		g.Failf("it has more than %d bytes of data", togo.MaxData)
	}
	g.data = append(g.data, make([]byte, max(end-int64(len(g.data)), 0))...)
	copy(g.data[offset:], data)
}

// erase forgets what an insertion replaces.
func (g *image) erase(offset, size int64) {
	clear(g.data[min(offset, int64(len(g.data))):min(offset+size, int64(len(g.data)))])
	g.computed = slices.DeleteFunc(g.computed, func(c placed) bool { return offset <= c.offset && c.offset < offset+size })
}

func (g *image) value(v *mlir.Value, offset int64) {
	var insertions []*llvm.InsertValueOp
	for ; mlir.Is[*llvm.InsertValueOp](v); v = insertions[len(insertions)-1].Container() {
		insertion, _ := mlir.As[*llvm.InsertValueOp](v)
		insertions = append(insertions, insertion)
	}
	written := offset + layoutOf(g.Printer, v.Type()).Stride()
	switch v.Op().Def() {
	case llvm.ZeroDef, llvm.UndefDef, llvm.PoisonDef:
		written = offset
	case llvm.ConstantDef:
		g.constant(v.Op().Prop("value"), v.Type(), offset)
	default:
		g.computed = append(g.computed, placed{v, offset})
	}
	for _, insertion := range slices.Backward(insertions) {
		at := member{v.Type(), offset}
		for _, i := range insertion.Position() {
			inner := memberOf(g.Printer, at.t, i)
			at = member{inner.t, at.offset + inner.offset}
		}
		size := layoutOf(g.Printer, at.t).Size()
		if at.offset < written {
			g.erase(at.offset, size)
		}
		g.value(insertion.Value(), at.offset)
		written = max(written, at.offset+size)
	}
}

func (g *image) constant(value mlir.Attribute, t mlir.Type, offset int64) {
	_, isAggregate := numMembers(t)
	switch value := value.(type) {
	case *mlir.StringAttr:
		g.write(offset, []byte(value.Text()))
		return
	case *mlir.SymbolRefAttr:
		g.computed = append(g.computed, placed{value, offset})
		return
	case *mlir.ArrayAttr:
		for i, each := range value.Elems() {
			m := memberOf(g.Printer, t, int64(i))
			g.constant(each, m.t, offset+m.offset)
		}
		return
	case mlir.ElementsAttr:
		if dense := g.Dense(value); isAggregate {
			if strings.Trim(dense.Bytes(), "\x00") != "" {
				g.elements(dense, 0, dense.Len(), t, offset)
			}
			return
		}
	}
	if !isBlank(value) {
		g.bits(constantParts(g.Printer, value, t), offset)
	}
}

// bits writes some constants, each right after the one before.
func (g *image) bits(parts []togo.Expr, offset int64) {
	var all apint.Int
	for _, part := range parts {
		bits, _ := part.Bits()
		width := all.Width() + bits.Width()
		all = all.ZExt(width).Or(bits.ZExt(width).Shl(uint(all.Width())))
	}
	g.write(offset, all.AppendBytes(nil))
}

// elements writes n elements of a constant, from the first on, as a value of type t.
func (g *image) elements(dense *mlir.DenseAttr, first, n int, t mlir.Type, offset int64) {
	array, isArray := t.(*llvm.ArrayType)
	switch {
	case isArray:
		for i := range int(array.Len()) {
			m, each := memberOf(g.Printer, t, int64(i)), n/int(array.Len())
			g.elements(dense, first+i*each, each, m.t, offset+m.offset)
		}
	case mlir.AnyVector.Accepts(t):
		var lanes []togo.Expr
		for i := range n {
			lanes = append(lanes, g.Constant(dense.At(g.Context(), first+i), mlir.ElemType(t))...)
		}
		g.bits(lanes, offset)
	default:
		g.constant(dense.At(g.Context(), first), t, offset)
	}
}

func (g *image) initialize() {
	printed := map[*mlir.Op]bool{}
	var compute func(v *mlir.Value)
	compute = func(v *mlir.Value) {
		if op := v.Op(); !printed[op] {
			printed[op] = true
			for _, operand := range op.Operands() {
				compute(operand)
			}
			g.Op(op)
		}
	}
	g.Func("", func() func() {
		g.Linef("func init() {")
		return func() {
			for _, c := range g.computed {
				address := after(g.Printer, g.address, c.offset)
				if v, ok := c.value.(*mlir.Value); ok {
					compute(v)
					store(g.Printer, v.Type(), address, g.Parts(v))
				} else {
					store(g.Printer, pointer(g.Printer), address, constantParts(g.Printer, c.value.(mlir.Attribute), pointer(g.Printer)))
				}
			}
		}
	})
}
