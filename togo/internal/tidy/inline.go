package tidy

import (
	"go/ast"
	"go/token"
	"slices"
)

// maxNodes bounds the size of an expression that takes the place of a variable, so that lines stay readable.
const maxNodes = 16

// operands returns the places of the expressions right under a node.
func operands(node ast.Node) (places []*ast.Expr) {
	each := func(list []ast.Expr) {
		for i := range list {
			places = append(places, &list[i])
		}
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		places = []*ast.Expr{&n.X, &n.Y}
	case *ast.UnaryExpr:
		places = []*ast.Expr{&n.X}
	case *ast.StarExpr:
		places = []*ast.Expr{&n.X}
	case *ast.ParenExpr:
		places = []*ast.Expr{&n.X}
	case *ast.SelectorExpr:
		places = []*ast.Expr{&n.X}
	case *ast.TypeAssertExpr:
		places = []*ast.Expr{&n.X}
	case *ast.KeyValueExpr:
		places = []*ast.Expr{&n.Value}
	case *ast.IndexExpr:
		places = []*ast.Expr{&n.X, &n.Index}
	case *ast.SliceExpr:
		places = []*ast.Expr{&n.X, &n.Low, &n.High, &n.Max}
	case *ast.CallExpr:
		each(n.Args)
	case *ast.CompositeLit:
		each(n.Elts)
	case *ast.AssignStmt:
		each(n.Lhs)
		each(n.Rhs)
	case *ast.ReturnStmt:
		each(n.Results)
	case *ast.IncDecStmt:
		places = []*ast.Expr{&n.X}
	case *ast.ExprStmt:
		places = []*ast.Expr{&n.X}
	case *ast.IfStmt:
		places = []*ast.Expr{&n.Cond}
	case *ast.SwitchStmt:
		places = []*ast.Expr{&n.Tag}
	}
	return slices.DeleteFunc(places, func(e *ast.Expr) bool { return *e == nil })
}

// stripParentheses leaves it to the printer to put them where they are needed. It does not do so around a literal
// in the head of a statement.
func (t *tidier) stripParentheses(root ast.Node) {
	for node := range ast.Preorder(root) {
		for _, place := range operands(node) {
			if inner := ast.Unparen(*place); inner != *place && !hasLiteral(inner) {
				*place = inner
			}
		}
	}
}

func hasLiteral(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		switch node.(type) {
		case *ast.CompositeLit, *ast.FuncLit:
			return true
		}
	}
	return false
}

// inline puts the definition of a variable in the place of its only use, if nothing between them has an effect.
func (t *tidier) inline(body *ast.BlockStmt) {
	lists(body, func(list []ast.Stmt) []ast.Stmt {
		waiting := map[string]int{}
		for i, s := range list {
			name, value := t.quietDefinition(s)
			if name != "" || takesDefinitions(s) {
				t.substitute(s, s, list, waiting)
			}
			if name == "" {
				if len(waiting) > 0 {
					waiting = map[string]int{}
				}
			} else if u := t.usage(name); u.reads == 1 && u.writes == 0 && !u.needsVariable(*value) && t.mayMove(*value) {
				waiting[name] = i
			}
		}
		return slices.DeleteFunc(list, isEmpty)
	})
}

func (t *tidier) quietDefinition(s ast.Stmt) (name string, value *ast.Expr) {
	if s, ok := s.(*ast.AssignStmt); ok && s.Tok == token.DEFINE && len(s.Lhs) == 1 {
		if name := t.local(s.Lhs[0]); name != "" && t.locals[name].Quiet {
			return name, &s.Rhs[0]
		}
	}
	return "", nil
}

// needsVariable reports whether a variable must stay. A part of what a pointer points to is no part of the pointer.
func (u *usage) needsVariable(value ast.Expr) bool {
	unary, ok := value.(*ast.UnaryExpr)
	return u.addressed || u.pinned && (!ok || unary.Op != token.AND)
}

// mayMove is false for a constant, which Go would compute on by other rules than on a variable.
func (t *tidier) mayMove(e ast.Expr) bool {
	nodes, varies := 0, false
	for node := range ast.Preorder(e) {
		nodes++
		if e, ok := node.(ast.Expr); ok && t.local(e) != "" {
			varies = true
		}
	}
	return varies && nodes <= maxNodes
}

// takesDefinitions reports whether all of a statement's operands are evaluated before it has any effect.
func takesDefinitions(s ast.Stmt) bool {
	var outermost ast.Expr
	switch s := s.(type) {
	case *ast.AssignStmt:
		if len(s.Rhs) == 1 && !slices.ContainsFunc(s.Lhs, func(e ast.Expr) bool { return nameOf(e) == "" }) {
			outermost = s.Rhs[0]
		}
	case *ast.ExprStmt:
		outermost = s.X
	case *ast.IfStmt:
		if s.Init != nil {
			return false
		}
	case *ast.SwitchStmt:
		if s.Init != nil {
			return false
		}
	}
	for _, place := range operands(s) {
		for node := range ast.Preorder(*place) {
			if call, ok := node.(*ast.CallExpr); ok && call != outermost && !isQuietCall(call) {
				return false
			}
		}
	}
	return true
}

func isQuietCall(call *ast.CallExpr) bool {
	_, isPointerType := ast.Unparen(call.Fun).(*ast.StarExpr)
	return isConversion(call) || isPointerType && ast.Unparen(call.Fun) != call.Fun ||
		slices.Contains([]string{"len", "cap", "new", "complex"}, nameOf(call.Fun))
}

func (t *tidier) substitute(node ast.Node, in ast.Stmt, list []ast.Stmt, waiting map[string]int) {
	for k, place := range operands(node) {
		if e, ok := node.(*ast.BinaryExpr); ok && k == 1 && (e.Op == token.LAND || e.Op == token.LOR) {
			continue // It may not be evaluated.
		}
		i, ok := waiting[nameOf(*place)]
		if !ok {
			t.substitute(*place, in, list, waiting)
			continue
		}
		name, value := t.quietDefinition(list[i])
		if _, isAssignment := in.(*ast.AssignStmt); name == "" || !isAssignment && hasLiteral(*value) || repeatsOperand(node, *value) {
			continue
		}
		*place, list[i] = *value, &ast.EmptyStmt{}
	}
}

// repeatsOperand reports whether a test would become one of a chain of them, where vet objects to some.
func repeatsOperand(parent ast.Node, value ast.Expr) bool {
	outer, ok := parent.(*ast.BinaryExpr)
	if !ok || outer.Op != token.LAND && outer.Op != token.LOR {
		return false
	}
	inner, ok := value.(*ast.BinaryExpr)
	return ok && inner.Op == outer.Op
}
