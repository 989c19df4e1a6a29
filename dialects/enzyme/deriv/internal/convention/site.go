package convention

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A site is a call that makes a request, with its markers told from its values.
type site struct {
	op   *mlir.Op
	kind kind
	// pointer is the first argument, and functions lists what it may point to.
	pointer   *mlir.Value
	functions []*llvm.FuncOp
	// declared is the type that the call returns, or nil. If destination is set, the result goes there.
	declared    mlir.Type
	destination *mlir.Value
	words       []word
}

// A word is an argument of a request: a marker, or else a value.
type word struct {
	marker marker
	value  *mlir.Value
	// copied is the type of the struct that value points to, if that is passed by value.
	copied mlir.Type
	// partial says that the value is a small struct, or half of one, which clang tells by leaving out noundef.
	partial bool
}

func (c *Calls) readSite(op *mlir.Op) (*site, error) {
	call, _ := mlir.As[mlir.Call](op)
	s, args := &site{op: op, kind: kindOf(op, requests)}, call.CallArgs()
	first := 0
	if s.declared = cabi.Pointee(op, 0, cabi.StructReturn); s.declared != nil {
		s.destination, first = args[0], 1
	} else if len(op.Results()) > 0 {
		s.declared = op.Result(0).Type()
	}
	t := c.traceOf(op)
	if s.pointer = mlir.First(args[first:]); s.pointer != nil {
		s.functions = c.functionsAt(t, s.pointer)
	}
	if s.functions == nil {
		return nil, errors.New("needs a function as its first argument, which must be known when the program is compiled")
	}
	isDefined := func(i int) bool { return mlir.ArgAttrs(op, i).Get("llvm.noundef") != nil }
	for i := first + 1; i < len(args); i++ {
		m, err := c.markerAt(t, args[i])
		if err != nil {
			return nil, err
		}
		s.words = append(s.words, word{m, args[i], cabi.Pointee(op, i, cabi.ByValue), isDefined(first) && !isDefined(i)})
	}
	if err := s.insertMetadata(first + 1); err != nil {
		return nil, err
	}
	for _, w := range s.words {
		if w.marker != "" && !w.marker.isKnown() {
			return nil, fmt.Errorf("has the marker %s, which gomlir does not know", w.marker)
		}
	}
	return s, nil
}

// insertMetadata adds the markers that were metadata strings in LLVM IR. The words start at the given argument.
func (s *site) insertMetadata(start int) error {
	for _, entry := range mlir.Cast[*mlir.ArrayAttr](s.op.Attr("llvm.metadata_args")).Elems() {
		pair := mlir.Cast[*mlir.ArrayAttr](entry).Elems()
		if len(pair) != 2 || mlir.StringValue(pair[1]) == "" {
			return errors.New("has an argument that is metadata, but no marker")
		}
		at := mlir.IntValue(pair[0]) - int64(start)
		if at < 0 || at > int64(len(s.words)) {
			return errors.New("has a marker outside its arguments")
		}
		s.words = slices.Insert(s.words, int(at), word{marker: marker(mlir.StringValue(pair[1]))})
	}
	return nil
}

func (c *Calls) traceOf(op *mlir.Op) *trace {
	body := op.ParentRegion()
	if c.traces[body] == nil {
		c.traces[body] = newTrace(body, c.layout)
	}
	return c.traces[body]
}

// origins returns the values that v may be a copy of, by way of branches, selects, casts and functions that return an address.
func (c *Calls) origins(t *trace, v *mlir.Value) (found []*mlir.Value) {
	seen := map[*mlir.Value]bool{}
	for queue := []*mlir.Value{v}; len(queue) > 0; queue = queue[1:] {
		v := t.source(queue[0])
		if seen[v] {
			continue
		}
		seen[v] = true
		if from := c.copiedFrom(v); from != nil {
			queue = append(queue, from...)
		} else {
			found = append(found, v)
		}
	}
	return found
}

var casts = []*mlir.OpDef{llvm.SExtDef, llvm.ZExtDef, llvm.BitcastDef, llvm.AddrSpaceCastDef, llvm.FreezeDef}

func (c *Calls) copiedFrom(v *mlir.Value) (from []*mlir.Value) {
	switch op := v.Op(); {
	case v.IsArg():
		for edge := range v.Block().Edges() {
			passed, _ := edge.Branch().SuccessorArgs(edge.Index())
			if v.Index() >= len(passed) {
				return nil
			}
			from = append(from, passed[v.Index()])
		}
	case op.Def() == llvm.SelectDef:
		return op.Operands()[1:]
	case slices.Contains(casts, op.Def()):
		return op.Operands()
	case llvm.PtrDef.Accepts(v.Type()): // a lambda's conversion to a pointer is such a call
		callee, ok := mlir.As[*llvm.FuncOp](c.module.Symbols.Lookup(calleeOf(op)))
		if ok && callee.Body().HasOneBlock() {
			if last := callee.Body().Entry().Last(); last.Def() == llvm.ReturnDef && c.isFunction(mlir.First(last.Operands())) {
				return last.Operands()
			}
		}
	}
	return from
}

// symbolAt returns the symbol that v is the address of, or nil.
func (c *Calls) symbolAt(v *mlir.Value) *mlir.Op {
	if address, ok := mlir.As[*llvm.AddressOfOp](v); ok {
		return c.module.Symbols.Lookup(address.GlobalName())
	}
	return nil
}

func (c *Calls) isFunction(v *mlir.Value) bool { return mlir.Is[*llvm.FuncOp](c.symbolAt(v)) }

// functionsAt returns the functions that a pointer may lead to, or nil unless all are known.
func (c *Calls) functionsAt(t *trace, pointer *mlir.Value) (functions []*llvm.FuncOp) {
	for _, v := range c.origins(t, pointer) {
		if load, ok := mlir.As[*llvm.LoadOp](v); ok {
			global, ok := mlir.As[*llvm.GlobalOp](c.symbolAt(t.source(load.Addr())))
			if ok && global.Constant() && !global.Initializer().Empty() {
				v = global.Initializer().Entry().Last().Operand(0)
			}
		}
		fn, ok := mlir.As[*llvm.FuncOp](c.symbolAt(v))
		if !ok {
			return nil
		}
		if !slices.Contains(functions, fn) {
			functions = append(functions, fn)
		}
	}
	return functions
}

// markerAt returns the marker that v is the value, the address or the name of, or "".
func (c *Calls) markerAt(t *trace, v *mlir.Value) (marker, error) {
	var found []marker
	for _, origin := range c.origins(t, v) {
		addresses := []*mlir.Value{origin}
		if load, ok := mlir.As[*llvm.LoadOp](origin); ok {
			addresses = c.origins(t, load.Addr())
		}
		for _, address := range addresses {
			found = append(found, c.markerIn(address, address == origin))
		}
	}
	slices.Sort(found)
	switch found = slices.Compact(found); {
	case len(found) > 1:
		return "", fmt.Errorf("may or may not have the marker %s, which must be known when the program is compiled: "+
			"if clang has merged two requests, declare the function with __attribute__((nomerge))", found[len(found)-1])
	case len(found) == 0:
		return "", nil
	}
	return found[0], nil
}

// markerIn returns the marker that a global stands for. A variable of the program, such as enzyme_count, is none.
func (c *Calls) markerIn(address *mlir.Value, mayBeString bool) marker {
	global, ok := mlir.As[*llvm.GlobalOp](c.symbolAt(address))
	if !ok {
		return ""
	}
	name := marker(global.SymName())
	if text := marker(strings.TrimSuffix(mlir.StringValue(global.Value()), "\x00")); mayBeString && global.Constant() && text.isKnown() {
		return text
	}
	if name.isKnown() || strings.HasPrefix(string(name), markerPrefix) && global.GlobalType() == mlir.I32 && isDeclaration(global.Op()) {
		return name
	}
	return ""
}

func isDeclaration(op *mlir.Op) bool {
	if global, ok := mlir.As[*llvm.GlobalOp](op); ok {
		return global.Value() == nil && global.Initializer().Empty()
	}
	return op.Region(0).Empty()
}
