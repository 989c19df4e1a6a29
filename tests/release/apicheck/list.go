package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strconv"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/txtar"
)

// A name is declared in the package with the import path pkg.
type name struct{ pkg, ident string }

// A section is what the list promises of one package.
type section struct {
	path    string
	decls   []ast.Decl
	imports map[string]string // import paths by their qualifier
	today   *types.Scope      // empty if the package is gone
}

// readSections parses the list, and finds each package in the module in dir.
func readSections(fset *token.FileSet, dir, module string, list *txtar.Archive) ([]*section, error) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		return nil, err
	}
	scopes := map[string]*types.Scope{}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, p.Errors[0]
		}
		scopes[p.PkgPath] = p.Types.Scope()
	}
	var sections []*section
	for _, file := range list.Files {
		parsed, err := parser.ParseFile(fset, file.Name, "package p;"+string(file.Data), parser.SkipObjectResolution)
		if err != nil {
			return nil, fmt.Errorf("in the list's section %w", err)
		}
		s := &section{path: module + "/" + file.Name, imports: map[string]string{}}
		if s.today = scopes[s.path]; s.today == nil {
			s.today = new(types.Scope)
		}
		for _, other := range list.Files {
			s.imports[path.Base(other.Name)] = module + "/" + other.Name
		}
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			s.imports[path.Base(imported)] = imported
		}
		for _, decl := range parsed.Decls {
			if general, ok := decl.(*ast.GenDecl); !ok || general.Tok != token.IMPORT {
				s.decls = append(s.decls, decl)
			}
		}
		sections = append(sections, s)
	}
	return sections, nil
}

// owner returns the name of the type that decl declares or gives a method, or else "".
func owner(decl ast.Decl) string {
	switch decl := decl.(type) {
	case *ast.GenDecl:
		if spec, ok := decl.Specs[0].(*ast.TypeSpec); ok {
			return spec.Name.Name
		}
	case *ast.FuncDecl:
		if decl.Recv != nil {
			for node := range ast.Preorder(decl.Recv.List[0].Type) {
				if ident, ok := node.(*ast.Ident); ok {
					return ident.Name
				}
			}
		}
	}
	return ""
}

// home returns where a promised type is defined today, which differs if its name has become an alias.
func (s *section) home(ident string) name {
	if object, ok := s.today.Lookup(ident).(*types.TypeName); ok {
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && named.Obj().Exported() {
			return name{named.Obj().Pkg().Path(), named.Obj().Name()}
		}
	}
	return name{s.path, ident}
}
