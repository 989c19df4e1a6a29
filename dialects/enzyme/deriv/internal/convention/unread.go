package convention

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// isResultRead reports whether anything in the module looks at what a request returns.
func (c *Calls) isResultRead(s *site) bool {
	values, known := s.op.Results(), true
	if s.destination != nil {
		values, known = c.loadsOf(s.destination, s.op)
	}
	seen := map[*mlir.Value]bool{}
	return !known || slices.ContainsFunc(values, func(v *mlir.Value) bool { return c.isRead(v, seen) })
}

// isRead reports whether anything in the module looks at a value, rather than only passing it on.
func (c *Calls) isRead(v *mlir.Value, seen map[*mlir.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	for use := range v.Uses() {
		next, known := c.passedOn(use)
		if !known || slices.ContainsFunc(next, func(v *mlir.Value) bool { return c.isRead(v, seen) }) {
			return true
		}
	}
	return false
}

// passedOn returns the values that a use may come back as, unless it does more than that.
func (c *Calls) passedOn(use *mlir.Use) (next []*mlir.Value, known bool) {
	switch user := use.User(); {
	case isHarmless(user):
		return nil, true
	case user.Def() == llvm.StoreDef:
		return c.loadsOf(user.Operand(1), nil)
	case user.Def() == llvm.ReturnDef:
		name, _ := mlir.SymbolNameOf(user.Parent())
		for _, op := range c.usersOf(name) {
			if calleeOf(op) != name {
				return nil, false
			}
			next = append(next, op.Results()...)
		}
		return next, name != "main"
	case user.Def() == llvm.BrDef || user.Def() == llvm.CondBrDef && use.Index() > 0:
		for i, successor := range user.Successors() {
			passed, _ := user.SuccessorArgs(i)
			for j, v := range passed {
				if v == user.Operand(use.Index()) {
					next = append(next, successor.Arg(j))
				}
			}
		}
		return next, true
	default:
		return user.Results(), mlir.IsEffectFree(user) && !user.Has(mlir.Terminator)
	}
}

// loadsOf returns what is loaded from the variable that an address is in, unless its contents may go elsewhere too.
// The request, if there is one, only writes it.
func (c *Calls) loadsOf(address *mlir.Value, request *mlir.Op) (loaded []*mlir.Value, known bool) {
	for mlir.Is[*llvm.GEPOp](address) {
		address = address.Op().Operand(0)
	}
	var queue []*mlir.Value
	if global, ok := mlir.As[*llvm.GlobalOp](c.symbolAt(address)); ok && !isDeclaration(global.Op()) {
		for _, op := range c.usersOf(global.SymName()) {
			queue = append(queue, op.Results()...)
		}
	} else if mlir.Is[*llvm.AllocaOp](address) {
		queue = []*mlir.Value{address}
	}
	for known = queue != nil; len(queue) > 0; queue = queue[1:] {
		for use := range queue[0].Uses() {
			switch user := use.User(); {
			case user.Def() == llvm.LoadDef:
				loaded = append(loaded, user.Result(0))
			case user.Def() == llvm.GEPDef:
				queue = append(queue, user.Result(0))
			case !isHarmless(user) && user != request && (user.Def() != llvm.StoreDef || use.Index() == 0):
				return nil, false
			}
		}
	}
	return loaded, known
}

// usersOf returns the ops that refer to a symbol, among those that were there when it was first called.
func (c *Calls) usersOf(name string) []*mlir.Op {
	if c.users == nil {
		c.users = usersIn(c.module.Symbols.Op())
	}
	c.users[name] = slices.DeleteFunc(c.users[name], (*mlir.Op).Erased)
	return c.users[name]
}

func usersIn(module *mlir.Op) map[string][]*mlir.Op {
	users := map[string][]*mlir.Op{}
	for op := range module.Walk() {
		for ref := range mlir.SymbolRefs(op) {
			users[ref.Root()] = append(users[ref.Root()], op)
		}
	}
	return users
}
