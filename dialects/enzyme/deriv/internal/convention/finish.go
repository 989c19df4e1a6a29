package convention

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Check reports each registration, and each use of a function of the convention, that gomlir cannot answer.
func (c *Calls) Check() error {
	foreign := map[string]bool{}
	hasLLVM := false
	for op := range c.module.Symbols.Op().Region(0).Ops() {
		hasLLVM = hasLLVM || mlir.Is[*llvm.FuncOp](op)
		if name, _ := mlir.SymbolNameOf(op); mlir.Is[mlir.Function](op) && strings.Contains(name, prefix) && isDeclaration(op) {
			foreign[name] = true
		}
	}
	var errs []error
	if hasLLVM {
		errs = append(errs, llvmderiv.CheckRegistrations(c.module))
	}
	if len(foreign) == 0 {
		return errors.Join(errs...)
	}
	for op := range c.module.Symbols.Op().Walk() {
		for ref := range mlir.SymbolRefs(op) {
			switch name := ref.Root(); {
			case !foreign[name] || c.module.Symbols.Op() != mlir.NearestSymbolTable(op):
			case calleeOf(op) != name:
				errs = append(errs, mlir.Errorf(op.Loc(), "nothing defines @%s, so it can only be called directly, with llvm.call", name))
			case !Knows(op) && kindOf(op, []kind{checkpoint}) == "":
				errs = append(errs, mlir.Errorf(op.Loc(), "this is a call of @%s, which gomlir does not know: "+
					"'gomlir header' prints the functions that it does", name))
			}
		}
	}
	return errors.Join(errs...)
}

// DropHints removes what stands for the hints about types.
func (c *Calls) DropHints() {
	for _, op := range slices.Backward(c.probes) {
		if !op.Erased() && op.Unused() {
			op.Erase()
		}
	}
	c.probes = nil
}

// Finish removes what is left of the convention once all calls are answered, since nothing defines it.
// Unless this is the last time that the module is differentiated, what guides the engine stays.
func (c *Calls) Finish(last bool) error {
	c.DropHints()
	table := c.module.Symbols.Op()
	var symbols []*mlir.Op
	for op := range table.Region(0).Ops() {
		name, _ := mlir.SymbolNameOf(op)
		if marker(name).isKnown() && mlir.Is[*llvm.GlobalOp](op) || strings.Contains(name, prefix) && mlir.Is[*llvm.FuncOp](op) {
			symbols = append(symbols, op)
		}
	}
	if symbols == nil {
		return nil
	}
	users, r := usersIn(table), rewrite.NewRewriter(table.Context())
	for _, symbol := range symbols {
		name, _ := mlir.SymbolNameOf(symbol)
		for _, op := range users[name] {
			if last && !op.Erased() && kindOf(op, []kind{checkpoint}) != "" {
				eraseCall(r, op)
			} else if !op.Erased() && mlir.Is[*llvm.AddressOfOp](op) {
				eraseUnusedLoads(op)
			}
		}
		used := slices.ContainsFunc(users[name], func(op *mlir.Op) bool { return !op.Erased() })
		if global, ok := mlir.As[*llvm.GlobalOp](symbol); ok && used && isDeclaration(symbol) {
			define(global)
		} else if !used && isDeclaration(symbol) {
			symbol.Erase()
		}
	}
	if last {
		llvmderiv.Release(c.module)
	}
	return c.checkPairs()
}

func eraseCall(r *rewrite.Rewriter, op *mlir.Op) {
	r.Point, r.Loc = mlir.Before(op), op.Loc()
	var result *mlir.Value
	if len(op.Results()) > 0 {
		result = llvm.Zero(r, op.Result(0).Type())
	}
	replace(r, op, &builder{Builder: r.Builder}, result)
}

func eraseUnusedLoads(address *mlir.Op) {
	for _, user := range slices.Collect(address.Result(0).Users()) {
		if user.Def() == llvm.LoadDef && user.Unused() {
			user.Erase()
		}
	}
	if address.Unused() {
		address.Erase()
	}
}

// define gives a value to a marker that unoptimised code still copies.
func define(global *llvm.GlobalOp) {
	b := mlir.NewBuilder(global.Op().Context())
	b.Loc = global.Op().Loc()
	b.Point = mlir.AtEnd(b.AddBlock(global.Initializer()))
	llvm.Return(b, llvm.Zero(b, global.GlobalType()))
	global.SetLinkage(llvm.LinkageInternal)
}
