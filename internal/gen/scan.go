package gen

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/gen/views"
)

// A source is a parsed Go file.
type source struct {
	*ast.File
	path      string
	text      []byte
	positions *token.FileSet
}

func parseSource(dir, name string) (s source, err error) {
	s.path, s.positions = filepath.Join(dir, name), token.NewFileSet()
	if s.text, err = os.ReadFile(s.path); err != nil {
		return s, err
	}
	s.File, err = parser.ParseFile(s.positions, shortPath(s.path), s.text, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		err = fmt.Errorf("%s: error: %s", list[0].Pos, list[0].Msg)
	}
	return s, err
}

// variables returns the package-level variables whose names promise a definition, or a list of ops.
func (s source) variables() (vars []views.Var) {
	file := strings.TrimSuffix(filepath.Base(s.path), "_def.go") + "_gen.go"
	for _, decl := range s.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				for _, id := range spec.(*ast.ValueSpec).Names {
					if id.IsExported() && len(id.Name) > 3 && strings.HasSuffix(id.Name, "Def") || strings.HasSuffix(id.Name, "Defs") {
						vars = append(vars, views.Var{Name: id.Name, Pos: s.positions.Position(id.Pos()).String(), File: file})
					}
				}
			}
		}
	}
	return vars
}

// addDeclared adds the file's package-level names to declared, and its methods as "Type.Method".
func (s source) addDeclared(declared map[string]bool) {
	ast.Inspect(s.File, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			declared[node.Name.Name] = true
		case *ast.ValueSpec:
			for _, id := range node.Names {
				declared[id.Name] = true
			}
		case *ast.FuncDecl:
			declared[receiverPrefix(node)+node.Name.Name] = true
		}
		return false
	})
}

func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return ""
	}
	for node := range ast.Preorder(fn.Recv.List[0].Type) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name + "."
		}
	}
	return "."
}

func (s source) importPaths() (paths []string) {
	for _, spec := range s.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}

// asMain returns the file moved to package main, with errors still pointing at the original.
func (s source) asMain() []byte {
	rest := s.text[s.positions.Position(s.Name.End()).Offset:]
	return fmt.Appendf(nil, "//line %s:%d:1\npackage main%s", s.path, s.positions.Position(s.Name.End()).Line, rest)
}
