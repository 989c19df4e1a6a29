package tollvm

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// A scope is what a conversion knows of a symbol table. It holds no ops, since those are being replaced.
type scope struct {
	table *mlir.Op
	// suffixes has the next number to try after a name.
	symbols  map[string]symbol
	suffixes map[string]int
	// anyBare says that a function in it has [BarePointersAttr].
	anyBare bool
}

// A symbol is what a call needs to know of a name. For anything but a function, that is nothing.
type symbol struct {
	isFunction, variadic, bare bool
	args, results              []mlir.Type
	convention                 mlir.Attribute
}

// VariadicAttr is the attribute that, if true, makes a function variadic once it is converted.
const VariadicAttr = "func.varargs"

const conventionProp = "CConv"

func symbolOf(op *mlir.Op) symbol {
	fn, ok := mlir.As[mlir.Function](op)
	if !ok {
		return symbol{}
	}
	s := symbol{isFunction: true, bare: op.Attr(BarePointersAttr) != nil, convention: op.Attr(conventionProp)}
	s.args, s.results = fn.Signature()
	s.variadic = mlir.BoolValue(op.Attr(VariadicAttr))
	if converted, ok := mlir.As[*llvm.FuncOp](op); ok {
		s.variadic = converted.FunctionType().Variadic()
	}
	return s
}

func (t *Types) scopeAt(r *convert.Rewriter) *scope {
	table := mlir.NearestSymbolTable(r.Point.Block.Parent())
	if table != nil && !t.root.Contains(table) {
		table = nil // Other passes may be at work in it.
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.scopes[table]
	if s != nil {
		return s
	}
	s = &scope{table: table, symbols: map[string]symbol{}, suffixes: map[string]int{}}
	if table != nil {
		for op := range table.Region(0).Ops() {
			if name, ok := mlir.SymbolNameOf(op); ok {
				s.symbols[name] = symbolOf(op)
				s.anyBare = s.anyBare || s.symbols[name].bare
			}
		}
	}
	if t.scopes == nil {
		t.scopes = map[*mlir.Op]*scope{}
	}
	t.scopes[table] = s
	return s
}

// lookUp returns the symbol of a name in the table around r. Only the functions before r's own can have added one.
func (t *Types) lookUp(r *convert.Rewriter, name string) (found symbol, ok bool) {
	s := t.scopeAt(r)
	get := func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		found, ok = s.symbols[name]
	}
	get()
	if !ok {
		r.AwaitTurn()
		get()
	}
	return found, ok
}

// freeName returns a name that no symbol around r has: the first choice, or else the prefix with a number.
func (t *Types) freeName(r *convert.Rewriter, first, prefix string) string {
	r.AwaitTurn()
	for s, name := t.scopeAt(r), first; ; s.suffixes[prefix]++ {
		if _, taken := t.lookUp(r, name); !taken && name != "" {
			return name
		}
		name = prefix + "_" + strconv.Itoa(s.suffixes[prefix])
	}
}

// add puts the symbol that build makes, whose name was found to be free, at the start of the table around r.
func (t *Types) add(r *convert.Rewriter, name string, build func(*mlir.Builder) mlir.OpLike) {
	s, b := t.scopeAt(r), r.At(mlir.Point{})
	if s.table != nil {
		b.Loc = s.table.Loc()
	}
	op := build(b).Op()
	if s.table != nil {
		r.Prepend(s.table.Region(0).Entry(), op)
	} else {
		t.failf(r, "this needs the symbol @%s, so the pass must run on the module around it", name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s.symbols[name] = symbolOf(op)
}

// failf makes the conversion fail when it ends.
func (t *Types) failf(r *convert.Rewriter, format string, args ...any) {
	r.AwaitTurn()
	if t.err == nil {
		t.err = mlir.Errorf(r.Loc, format, args...)
	}
}

// UsesBarePointers reports whether the function of a name, seen from where r stands, takes memrefs as bare pointers.
func (t *Types) UsesBarePointers(r *convert.Rewriter, name string) bool {
	callee, _ := t.lookUp(r, name)
	return t.BarePointers || callee.bare
}

// MeetsBarePointers reports whether a function in the symbol table around r has [BarePointersAttr]. The pointer to a
// memref's elements may then be all that is left to free it by.
func (t *Types) MeetsBarePointers(r *convert.Rewriter) bool { return t.scopeAt(r).anyBare }

// Declare declares a function at the start of the symbol table around r, unless that has a symbol of the name.
func (t *Types) Declare(r *convert.Rewriter, name string, typ *llvm.FuncType, options ...mlir.Option) {
	if _, taken := t.lookUp(r, name); !taken {
		t.add(r, name, func(b *mlir.Builder) mlir.OpLike { return llvm.Func(b, name, typ, options...) })
	}
}

// CallNamed builds a call of a function in the symbol table around r, with that function's calling convention.
// The result type is nil if there is none.
func (t *Types) CallNamed(r *convert.Rewriter, name string, result mlir.Type, args []*mlir.Value, options ...mlir.Option) *llvm.CallOp {
	callee, _ := t.lookUp(r, name)
	if callee.convention != nil {
		options = append(options, mlir.With(conventionProp, callee.convention))
	}
	return llvm.CallSymbol(r, llvm.NewFuncType(t.ctx, result, mlir.TypesOf(args), callee.variadic), name, args, options...)
}

// Call builds a call of a library's function, such as malloc, and declares that if need be.
// It returns the result, or nil if the result type is nil. The conversion fails if the name means something else here.
func (t *Types) Call(r *convert.Rewriter, name string, result mlir.Type, args ...*mlir.Value) *mlir.Value {
	typ := llvm.NewFuncType(t.ctx, result, mlir.TypesOf(args), false)
	t.Declare(r, name, typ)
	callee, _ := t.lookUp(r, name)
	var returned mlir.Type
	if len(callee.results) == 1 {
		returned = t.Of(callee.results[0])
	}
	becomes := func(from, to mlir.Type) bool { return t.Of(from) == to }
	switch {
	case !callee.isFunction || !slices.EqualFunc(callee.args, typ.Inputs(), becomes) || result != nil && returned != result:
		t.failf(r, "this needs the library function @%s of type %s, but that name is in use for something else", name, typ)
		returned = result
	case StandsIn(r.Point.Block.Parent(), name):
		t.failf(r, "this needs the library function @%s, but stands in a function of that name, which would call itself", name)
	}
	call := t.CallNamed(r, name, returned, args)
	if result == nil {
		return nil
	}
	return mlir.First(call.Op().Results())
}

// StandsIn reports whether op is a function of the given name, or stands in one.
func StandsIn(op *mlir.Op, name string) bool {
	for op != nil && !mlir.Is[mlir.Function](op) {
		op = op.Parent()
	}
	if op == nil {
		return false
	}
	own, _ := mlir.SymbolNameOf(op)
	return own == name
}

// GlobalString builds a pointer to text with a zero byte after it, in a new global whose name starts with prefix.
func (t *Types) GlobalString(r *convert.Rewriter, prefix, text string) *mlir.Value {
	name, n := t.freeName(r, prefix, prefix), int64(len(text))+1
	array, value := llvm.NewArrayType(t.ctx, n, mlir.I8), t.ctx.DenseBytes(t.ctx.TensorType([]int64{n}, mlir.I8, nil), text+"\x00")
	t.add(r, name, func(b *mlir.Builder) mlir.OpLike {
		b.Loc = r.Loc
		return llvm.Global(b, name, array, llvm.LinkagePrivate, llvm.Initial(value), mlir.With("constant", mlir.UnitValue))
	})
	return llvm.GEP(r, array, llvm.AddressOf(r, llvm.Ptr(t.ctx), name), 0)
}
