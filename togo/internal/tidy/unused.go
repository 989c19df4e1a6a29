package tidy

import (
	"go/ast"
	"go/token"
	"slices"
)

// A usage counts where a local name appears, apart from its declaration.
type usage struct {
	reads, writes int
	// addressed says that there is a &v, and pinned that the variable itself may be needed, as by that or by v[0] = 1.
	addressed, pinned bool
}

func (t *tidier) usage(name string) *usage {
	if t.uses[name] == nil {
		t.uses[name] = &usage{}
	}
	return t.uses[name]
}

// local returns the name of e if it is a local one, or "".
func (t *tidier) local(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok && t.locals[name.Name] != nil {
		return name.Name
	}
	return ""
}

// count adds the uses in a node, or with a sign of -1 takes them away.
func (t *tidier) count(root ast.Node, sign int) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if t.locals[node.Name] != nil {
				t.usage(node.Name).reads += sign
			}
		case *ast.LabeledStmt:
			t.usage(node.Label.Name).reads -= sign
		case *ast.AssignStmt:
			for _, left := range node.Lhs {
				t.countTarget(left, node.Tok, sign)
			}
		case *ast.IncDecStmt:
			t.countTarget(node.X, node.Tok, sign)
		case *ast.RangeStmt:
			t.countTarget(node.Key, node.Tok, sign)
			t.countTarget(node.Value, node.Tok, sign)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				t.pin(node.X)
				t.usage(nameOf(node.X)).addressed = true
			}
		case *ast.SliceExpr:
			t.pin(node.X)
		}
		return true
	})
}

func (t *tidier) countTarget(target ast.Expr, assignment token.Token, sign int) {
	name := t.local(target)
	if name == "" {
		t.pin(target)
		return
	}
	if assignment == token.DEFINE || assignment == token.ASSIGN {
		t.usage(name).reads -= sign
	}
	if assignment != token.DEFINE {
		t.usage(name).writes += sign
	}
}

// pin notes the variable that an addressable expression may be a part of.
func (t *tidier) pin(e ast.Expr) {
	switch e := e.(type) {
	case *ast.Ident:
		t.usage(e.Name).pinned = true
	case *ast.IndexExpr:
		t.pin(e.X)
	case *ast.SelectorExpr:
		t.pin(e.X)
	case *ast.ParenExpr:
		t.pin(e.X)
	}
}

func (t *tidier) isUnread(e ast.Expr) bool {
	name := t.local(e)
	return name != "" && t.usage(name).reads == 0
}

// removeUnused removes the variables that nothing reads, and the labels that nothing goes to.
func (t *tidier) removeUnused(body *ast.BlockStmt) {
	for changed := true; changed; {
		changed = false
		t.sweep(body, &changed)
	}
}

// sweep goes backward, so that one round removes a whole chain of definitions.
func (t *tidier) sweep(root ast.Node, changed *bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		var list *[]ast.Stmt
		switch node := node.(type) {
		case *ast.BlockStmt:
			list = &node.List
		case *ast.CaseClause:
			list = &node.Body
		default:
			return true
		}
		for i, s := range slices.Backward(*list) {
			t.sweep(s, changed)
			(*list)[i] = t.withoutUnused(s, changed)
		}
		*list = slices.DeleteFunc(*list, isEmpty)
		return false
	})
}

func (t *tidier) withoutUnused(s ast.Stmt, changed *bool) ast.Stmt {
	switch s := s.(type) {
	case *ast.LabeledStmt:
		if t.isUnread(s.Label) {
			return s.Stmt
		}
	case *ast.AssignStmt:
		if slices.ContainsFunc(s.Lhs, t.isUnread) {
			*changed = true
			return t.withoutUnreadTargets(s)
		}
	case *ast.RangeStmt:
		if s.Value == nil && t.isUnread(s.Key) {
			s.Key, s.Tok = nil, token.ILLEGAL
		}
	case *ast.IfStmt:
		if block, ok := s.Else.(*ast.BlockStmt); ok && len(block.List) == 0 {
			s.Else = nil
		}
		if s.Init == nil && s.Else == nil && len(s.Body.List) == 0 && isPlain(s.Cond) {
			*changed = true
			t.count(s, -1)
			return &ast.EmptyStmt{}
		}
	case *ast.BlockStmt:
		if len(s.List) == 0 {
			return &ast.EmptyStmt{}
		}
	}
	return s
}

func (t *tidier) withoutUnreadTargets(s *ast.AssignStmt) ast.Stmt {
	kept := &ast.AssignStmt{TokPos: s.TokPos, Tok: token.ASSIGN}
	paired := len(s.Lhs) == len(s.Rhs)
	if !paired {
		kept.Rhs = s.Rhs
	}
	for i, left := range s.Lhs {
		switch {
		case !t.isUnread(left):
			if t.local(left) != "" {
				kept.Tok = s.Tok
			}
		case paired && (isPlain(s.Rhs[i]) || s.Tok == token.DEFINE && t.locals[t.local(left)].Quiet):
			t.count(s.Rhs[i], -1)
			continue
		default:
			left = &ast.Ident{NamePos: left.Pos(), Name: "_"}
		}
		kept.Lhs = append(kept.Lhs, left)
		if paired {
			kept.Rhs = append(kept.Rhs, s.Rhs[i])
		}
	}
	if len(kept.Lhs) == 0 {
		return &ast.EmptyStmt{}
	}
	return kept
}

// isPlain reports whether evaluating e can neither have an effect nor panic.
func isPlain(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident, *ast.BasicLit:
		return true
	case *ast.UnaryExpr:
		return e.Op != token.ARROW && isPlain(e.X)
	case *ast.CallExpr:
		return isConversion(e) && isPlain(e.Args[0])
	}
	return zeroType(e) != nil
}

// zeroType returns T if e is *new(T).
func zeroType(e ast.Expr) ast.Expr {
	if star, ok := e.(*ast.StarExpr); ok {
		if call, ok := star.X.(*ast.CallExpr); ok && nameOf(call.Fun) == "new" {
			return call.Args[0]
		}
	}
	return nil
}

func nameOf(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}

func isConversion(call *ast.CallExpr) bool {
	switch nameOf(call.Fun) {
	case "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr", "float32", "float64":
		return len(call.Args) == 1
	}
	return false
}
