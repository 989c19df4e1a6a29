package tollvm

import (
	"strconv"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// A scope is what a conversion knows of a symbol table. It holds no ops, since those are being replaced.
type scope struct {
	table *mlir.Op
	// attrs has the discardable attributes of each symbol, and suffixes the next number to try after a name.
	attrs    map[string]*mlir.DictAttr
	suffixes map[string]int
}

func (t *Types) scopeAt(r *convert.Rewriter) *scope {
	table := mlir.NearestSymbolTable(r.Point.Block.Parent())
	if table != nil && !t.root.Contains(table) {
		table = nil // Other passes may be at work in it.
	}
	s := t.scopes[table]
	if s != nil {
		return s
	}
	s = &scope{table: table, attrs: map[string]*mlir.DictAttr{}, suffixes: map[string]int{}}
	if table != nil {
		for op := range table.Region(0).Ops() {
			if name, ok := mlir.SymbolNameOf(op); ok {
				s.attrs[name] = op.Attrs()
			}
		}
	}
	if t.scopes == nil {
		t.scopes = map[*mlir.Op]*scope{}
	}
	t.scopes[table] = s
	return s
}

// add takes a name, and returns the builder for its symbol.
func (t *Types) add(r *convert.Rewriter, s *scope, name string) *mlir.Builder {
	s.attrs[name] = nil
	if s.table == nil {
		if t.err == nil {
			t.err = mlir.Errorf(r.Loc, "this needs the symbol @%s, so the pass must run on the module around it", name)
		}
		return mlir.NewBuilder(t.ctx)
	}
	b := r.At(mlir.AtStart(s.table.Region(0).Entry()))
	b.Loc = s.table.Loc()
	return b
}

// UsesBarePointers reports whether the function of a name, seen from where r stands, takes memrefs as bare pointers.
func (t *Types) UsesBarePointers(r *convert.Rewriter, name string) bool {
	return t.BarePointers || t.scopeAt(r).attrs[name].Get(BarePointersAttr) != nil
}

// Declare declares a function at the start of the symbol table around r, unless that has a symbol of the name.
func (t *Types) Declare(r *convert.Rewriter, name string, typ *llvm.FuncType, options ...mlir.Option) {
	s := t.scopeAt(r)
	if _, taken := s.attrs[name]; !taken {
		llvm.Func(t.add(r, s, name), name, typ, options...)
	}
}

// Call builds a call of a library's function, such as malloc, and declares that if need be.
// It returns the result, or nil if the result type is nil.
func (t *Types) Call(r *convert.Rewriter, name string, result mlir.Type, args ...*mlir.Value) *mlir.Value {
	typ := llvm.NewFuncType(t.ctx, result, mlir.TypesOf(args), false)
	t.Declare(r, name, typ)
	return mlir.First(llvm.CallSymbol(r, typ, name, args).Op().Results())
}

// GlobalString builds a pointer to text with a zero byte after it, in a new global whose name starts with prefix.
func (t *Types) GlobalString(r *convert.Rewriter, prefix, text string) *mlir.Value {
	s, name := t.scopeAt(r), prefix
	for _, taken := s.attrs[name]; taken; _, taken = s.attrs[name] {
		name = prefix + "_" + strconv.Itoa(s.suffixes[prefix])
		s.suffixes[prefix]++
	}
	n := int64(len(text)) + 1
	array, b := llvm.NewArrayType(t.ctx, n, mlir.I8), t.add(r, s, name)
	b.Loc = r.Loc
	value := t.ctx.DenseBytes(t.ctx.TensorType([]int64{n}, mlir.I8, nil), text+"\x00")
	llvm.Global(b, name, array, llvm.LinkagePrivate, llvm.Initial(value), mlir.With("constant", mlir.UnitValue))
	return llvm.GEP(r, array, llvm.AddressOf(r, llvm.Ptr(t.ctx), name), 0)
}
