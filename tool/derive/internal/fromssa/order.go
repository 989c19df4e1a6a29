package fromssa

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// In x[0] * step(x), the language does not say whether x[0] is read before the call or after it. Package ssa reads it
// before, and Go's compiler after. A derivative must be that of the function which the compiler makes.

// readScopes has, by the position of a read, the syntax around it whose calls the compiler makes first.
type readScopes map[token.Pos]ast.Node

func readScopesOf(fn *ssa.Function) readScopes {
	if fn.Syntax() == nil {
		return nil
	}
	// A conversion has the syntax of a call, but no such instruction.
	calls := map[token.Pos]bool{}
	for _, block := range fn.Blocks {
		for _, instruction := range block.Instrs {
			switch in := instruction.(type) {
			case ssa.CallInstruction:
				calls[in.Common().Pos()] = true
			case *ssa.MakeSlice:
				calls[in.Pos()] = true
			}
		}
	}
	scopes := readScopes{}
	var visit func(node, scope ast.Node)
	visit = func(node, scope ast.Node) {
		if scope == nil || isScope(node, calls) {
			scope = node
		}
		switch node := node.(type) {
		case *ast.Ident, *ast.StarExpr:
			scopes[node.Pos()] = scope
		case *ast.IndexExpr:
			scopes[node.Lbrack] = scope
		case *ast.CallExpr:
			scopes[node.Lparen] = scope
		}
		if separatesParts(node) {
			scope = nil
		}
		ast.Inspect(node, func(child ast.Node) bool {
			if child != nil && child != node {
				visit(child, scope)
			}
			return child == node
		})
	}
	visit(fn.Syntax(), nil)
	return scopes
}

// isScope reports whether the compiler is done with a node before it makes the calls that come after it.
func isScope(node ast.Node, calls map[token.Pos]bool) bool {
	switch node := node.(type) {
	case *ast.CallExpr:
		return calls[node.Lparen]
	case ast.Stmt, *ast.ValueSpec, *ast.SliceExpr, *ast.TypeAssertExpr:
		return true
	}
	return false
}

// separatesParts reports whether each child of a node is a scope.
func separatesParts(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		return node.Op == token.LAND || node.Op == token.LOR
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.CaseClause:
		return true
	}
	return false
}

// of returns the scope of an instruction that reads memory, or nil.
func (scopes readScopes) of(instruction ssa.Instruction) ast.Node {
	switch in := instruction.(type) {
	case *ssa.Lookup:
		return scopes[in.Pos()]
	case *ssa.UnOp:
		if in.Op != token.MUL {
			return nil
		}
		if users := *in.Referrers(); !in.Pos().IsValid() && len(users) == 1 { // a receiver that is copied from a pointer
			return scopes[users[0].Pos()]
		}
		return scopes[in.Pos()]
	}
	return nil
}

// A schedule has the instructions of each block, without its phis.
type schedule map[*ssa.BasicBlock][]ssa.Instruction

// scheduleOf puts each read of a function after the calls in its scope.
func scheduleOf(fn *ssa.Function) schedule {
	s, scopes := schedule{}, readScopesOf(fn)
	for _, block := range fn.Blocks {
		s[block] = slices.Clone(block.Instrs[len(phisOf(block)):])
	}
	for _, block := range fn.DomPreorder() {
		for i := 0; i < len(s[block]); {
			if scope := scopes.of(s[block][i]); scope == nil || !s.delay(block, i, scope) {
				i++
			}
		}
	}
	return s
}

// delay moves a read, with all that needs it, behind the next call, && or || in its scope. It reports whether there is one.
func (s schedule) delay(block *ssa.BasicBlock, read int, scope ast.Node) bool {
	late := map[ssa.Value]bool{}
	isLate := func(operand *ssa.Value) bool { return late[*operand] || late[rootOf(*operand)] }
	var waiting []ssa.Instruction
	moveTo := func(to *ssa.BasicBlock, at int) bool {
		s[block] = slices.DeleteFunc(s[block], func(each ssa.Instruction) bool { return slices.Contains(waiting, each) })
		s[to] = slices.Insert(s[to], at, waiting...)
		return true
	}
	for i, instruction := range s[block][read:] {
		if instruction.Pos() >= scope.End() {
			break
		}
		waits := i == 0 || slices.ContainsFunc(instruction.Operands(nil), isLate)
		switch in := instruction.(type) {
		case *ssa.Call:
			return !waits && in.Pos() >= scope.Pos() && moveTo(block, read+i+1-len(waiting))
		case *ssa.If:
			join := joinWithin(scope, block)
			return !waits && join != nil && moveTo(join, 0)
		case *ssa.Store: // it fills a literal, or the slice of a variadic call
			if waits && !isFresh(in.Addr) {
				return false
			}
			late[rootOf(in.Addr)] = late[rootOf(in.Addr)] || waits
		case *ssa.MapUpdate: // the compiler fills a literal map entry by entry
			if waits {
				return false
			}
		case ssa.Value:
			late[in] = waits
		default:
			return false
		}
		if waits {
			waiting = append(waiting, instruction)
		}
	}
	return false
}

// joinWithin returns the block that has the value of an && or || which starts in another and lies in a scope, or nil.
func joinWithin(scope ast.Node, start *ssa.BasicBlock) *ssa.BasicBlock {
	for _, block := range start.Dominees() {
		for _, phi := range phisOf(block) {
			if (phi.Comment == "&&" || phi.Comment == "||") && scope.Pos() <= phi.Pos() && phi.Pos() < scope.End() {
				return block
			}
		}
	}
	return nil
}
