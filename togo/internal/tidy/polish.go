package tidy

import (
	"go/ast"
	"go/token"
	"slices"
)

// polish writes statements and expressions as Go programmers do.
func (t *tidier) polish(body *ast.BlockStmt) {
	for node := range ast.Preorder(body) {
		for _, place := range operands(node) {
			*place = withoutAddress(*place)
		}
	}
	lists(body, func(list []ast.Stmt) []ast.Stmt {
		var polished []ast.Stmt
		for _, s := range list {
			switch s := s.(type) {
			case *ast.AssignStmt:
				for _, single := range t.separate(s) {
					polished = append(polished, t.assignment(single))
				}
				continue
			case *ast.IfStmt:
				choice(s)
			case *ast.BlockStmt:
				if !slices.ContainsFunc(s.List, declares) {
					polished = append(polished, s.List...)
					continue
				}
			}
			polished = append(polished, s)
		}
		return polished
	})
	if n := len(body.List); n > 0 {
		if last, ok := body.List[n-1].(*ast.ReturnStmt); ok && len(last.Results) == 0 {
			body.List = body.List[:n-1]
		}
	}
	for node := range ast.Preorder(body) {
		expressions(node)
	}
}

func declares(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return s.Tok == token.DEFINE
	case *ast.DeclStmt:
		return true
	}
	return false
}

// separate gives each variable of a parallel assignment a statement, if no later one reads it.
func (t *tidier) separate(s *ast.AssignStmt) (singles []*ast.AssignStmt) {
	if len(s.Lhs) != len(s.Rhs) || s.Tok != token.ASSIGN {
		return []*ast.AssignStmt{s}
	}
	assigned := map[string]bool{}
	for i, left := range s.Lhs {
		for node := range ast.Preorder(s.Rhs[i]) {
			if name, ok := node.(*ast.Ident); ok && assigned[name.Name] {
				return []*ast.AssignStmt{s}
			}
		}
		if t.local(left) == "" {
			return []*ast.AssignStmt{s}
		}
		assigned[nameOf(left)] = true
		singles = append(singles, &ast.AssignStmt{Lhs: s.Lhs[i : i+1], Tok: s.Tok, Rhs: s.Rhs[i : i+1]})
	}
	return singles
}

func (t *tidier) assignment(s *ast.AssignStmt) ast.Stmt {
	if len(s.Lhs) == len(s.Rhs) && s.Tok == token.ASSIGN {
		// Vet objects to x = x, also among others.
		for i := len(s.Lhs) - 1; i >= 0; i-- {
			if same(s.Lhs[i], s.Rhs[i]) {
				s.Lhs[i] = &ast.Ident{NamePos: s.Lhs[i].Pos(), Name: "_"}
			}
		}
	}
	if len(s.Lhs) != 1 {
		return s
	}
	if zero := zeroType(s.Rhs[0]); zero != nil && s.Tok == token.DEFINE {
		spec := &ast.ValueSpec{Names: []*ast.Ident{s.Lhs[0].(*ast.Ident)}, Type: zero}
		return &ast.DeclStmt{Decl: &ast.GenDecl{TokPos: s.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}}
	}
	if e, ok := s.Rhs[0].(*ast.BinaryExpr); ok && s.Tok == token.ASSIGN && token.ADD <= e.Op && e.Op <= token.AND_NOT && same(s.Lhs[0], e.X) {
		subtraction(e)
		s.Tok, s.Rhs[0] = e.Op-token.ADD+token.ADD_ASSIGN, e.Y
		if one, ok := literalOf(e.Y).(*ast.BasicLit); ok && one.Value == "1" && e.Op <= token.SUB {
			return &ast.IncDecStmt{X: s.Lhs[0], Tok: e.Op - token.ADD + token.INC}
		}
	}
	return s
}

// same reports whether two expressions without effects are written alike.
func same(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		return a.Name == nameOf(b)
	case *ast.BasicLit:
		b, ok := b.(*ast.BasicLit)
		return ok && a.Value == b.Value
	case *ast.IndexExpr:
		b, ok := b.(*ast.IndexExpr)
		return ok && same(a.X, b.X) && same(a.Index, b.Index)
	case *ast.SelectorExpr:
		b, ok := b.(*ast.SelectorExpr)
		return ok && same(a.X, b.X) && same(a.Sel, b.Sel)
	case *ast.StarExpr:
		b, ok := b.(*ast.StarExpr)
		return ok && same(a.X, b.X)
	case *ast.BinaryExpr:
		b, ok := b.(*ast.BinaryExpr)
		return ok && a.Op == b.Op && same(a.X, b.X) && same(a.Y, b.Y)
	case *ast.CallExpr:
		b, ok := b.(*ast.CallExpr)
		return ok && isQuietCall(a) && nameOf(a.Fun) != "new" && same(a.Fun, b.Fun) && slices.EqualFunc(a.Args, b.Args, same)
	}
	return false
}

func choice(s *ast.IfStmt) {
	block, ok := s.Else.(*ast.BlockStmt)
	switch {
	case !ok:
	case len(s.Body.List) == 0:
		s.Cond, s.Body, s.Else = &ast.UnaryExpr{Op: token.NOT, X: s.Cond}, block, nil
	case len(block.List) == 1:
		if inner, ok := block.List[0].(*ast.IfStmt); ok {
			s.Else = inner
		}
	}
}

// withoutAddress makes x[i] of *&x[i], and x[i].f of (&x[i]).f. It leaves *&x, as a mere assignment to x would be no use of it.
func withoutAddress(e ast.Expr) ast.Expr {
	target := func(pointer ast.Expr) (ast.Expr, bool) {
		address, ok := pointer.(*ast.UnaryExpr)
		if !ok || address.Op != token.AND || hasLiteral(address.X) {
			return pointer, false
		}
		return withoutAddress(address.X), true
	}
	switch e := e.(type) {
	case *ast.StarExpr:
		if x, ok := target(e.X); ok && nameOf(x) == "" {
			return x
		}
	case *ast.SelectorExpr:
		e.X, _ = target(e.X)
	case *ast.IndexExpr:
		e.X, _ = target(e.X)
	}
	return e
}

// subtraction makes x - 1 of x + -1. It leaves long literals, since the lowest integer has no opposite.
func subtraction(e *ast.BinaryExpr) {
	if negative, ok := literalOf(e.Y).(*ast.UnaryExpr); ok && e.Op == token.ADD && negative.Op == token.SUB {
		if literal := negative.X.(*ast.BasicLit); literal.Kind == token.FLOAT || len(literal.Value) < len("128") {
			e.Op, e.Y = token.SUB, literal
		}
	}
}

// expressions simplifies those right under a node.
func expressions(node ast.Node) {
	if e, ok := node.(*ast.BinaryExpr); ok {
		subtraction(e)
	}
	for k, place := range operands(node) {
		*place = withoutNegations(*place)
		switch parent := node.(type) {
		case *ast.BinaryExpr:
			other := [...]ast.Expr{parent.Y, parent.X}[k]
			if parent.Op != token.SHL && parent.Op != token.SHR && literalOf(other) == nil && literalOf(*place) != nil {
				*place = literalOf(*place)
			}
		case *ast.AssignStmt:
			if parent.Tok != token.DEFINE && parent.Tok != token.ASSIGN && literalOf(*place) != nil {
				*place = literalOf(*place)
			}
		case *ast.IndexExpr, *ast.SliceExpr, *ast.SelectorExpr, *ast.TypeAssertExpr:
			if _, isDereference := (*place).(*ast.StarExpr); isDereference && k == 0 {
				*place = &ast.ParenExpr{X: *place}
			}
		case *ast.StarExpr:
			if _, isBinary := (*place).(*ast.BinaryExpr); isBinary {
				*place = &ast.ParenExpr{X: *place}
			}
		}
	}
}

// literalOf returns the number that e is, perhaps converted to a type, or nil.
func literalOf(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.BasicLit:
		return e
	case *ast.UnaryExpr:
		if _, ok := e.X.(*ast.BasicLit); ok {
			return e
		}
	case *ast.CallExpr:
		if isConversion(e) {
			if _, nested := e.Args[0].(*ast.CallExpr); !nested {
				return literalOf(e.Args[0])
			}
		}
	}
	return nil
}

func withoutNegations(e ast.Expr) ast.Expr {
	not, ok := e.(*ast.UnaryExpr)
	if !ok || not.Op != token.NOT {
		return e
	}
	switch inner := not.X.(type) {
	case *ast.UnaryExpr:
		if inner.Op == token.NOT {
			return withoutNegations(inner.X)
		}
	case *ast.BinaryExpr:
		if inner.Op == token.EQL || inner.Op == token.NEQ {
			inner.Op = token.EQL + token.NEQ - inner.Op
			return inner
		}
	}
	return e
}
