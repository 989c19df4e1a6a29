package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"io/fs"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/txtar"
)

// stubs is the module that the list describes.
//
// apidiff takes a type that has moved to another package for a different one, whatever alias is left behind.
// So each type and its methods are declared where the type is today, and are compared there.
type stubs struct {
	module   string
	fset     *token.FileSet
	homes    map[name]name // for each promised type
	packages map[string]*stubPackage
}

type stubPackage struct {
	path    string
	imports map[string]string // qualifiers by import path
	body    strings.Builder
}

// makeStubs returns the files of a module that declares what the list does.
func makeStubs(dir, module string, list *txtar.Archive) (fs.FS, error) {
	m := &stubs{module: module, fset: token.NewFileSet(), homes: map[name]name{}, packages: map[string]*stubPackage{}}
	sections, err := readSections(m.fset, dir, module, list)
	if err != nil {
		return nil, err
	}
	for _, s := range sections {
		m.packageAt(s.path)
		for _, decl := range s.decls {
			if ident := owner(decl); ident != "" {
				m.homes[name{s.path, ident}] = s.home(ident)
			}
		}
	}
	for _, s := range sections {
		for _, decl := range s.decls {
			if err := m.declare(s, decl); err != nil {
				return nil, err
			}
		}
	}
	return txtar.FS(m.files())
}

func (m *stubs) packageAt(path string) *stubPackage {
	if m.packages[path] == nil {
		m.packages[path] = &stubPackage{path: path, imports: map[string]string{}}
	}
	return m.packages[path]
}

func (m *stubs) files() *txtar.Archive {
	files := []txtar.File{{Name: "go.mod", Data: fmt.Appendf(nil, "module %s\ngo 1.26\n", m.module)}}
	for path, p := range m.packages {
		text := []byte("package stub\n")
		for imported, qualifier := range p.imports {
			text = fmt.Appendf(text, "import %s %q\n", qualifier, imported)
		}
		file := strings.TrimPrefix(path+"/stub.go", m.module+"/")
		files = append(files, txtar.File{Name: file, Data: append(text, p.body.String()...)})
	}
	return &txtar.Archive{Files: files}
}

// declare makes a line of the list into Go that compiles.
func (m *stubs) declare(s *section, decl ast.Decl) error {
	home := cmp.Or(m.homes[name{s.path, owner(decl)}], name{pkg: s.path})
	p := m.packageAt(home.pkg)
	m.qualifyTypes(s, decl, p)
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		decl.Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ExprStmt{X: source("panic(0)")}}}
	case *ast.GenDecl:
		switch spec := decl.Specs[0].(type) {
		case *ast.TypeSpec:
			if home != (name{s.path, spec.Name.Name}) && spec.TypeParams == nil {
				old := m.packageAt(s.path)
				fmt.Fprintf(&old.body, "type %s = %s\n", spec.Name, old.refer(home))
			}
			completeType(spec, s.today.Lookup(spec.Name.Name))
			spec.Name = source(home.ident)
		case *ast.ValueSpec:
			// Values are not promised. If the constant is gone, a variable is enough for apidiff to say so.
			if constant, ok := s.today.Lookup(spec.Names[0].Name).(*types.Const); ok && decl.Tok == token.CONST {
				spec.Values = []ast.Expr{source(constant.Val().ExactString())}
			} else {
				decl.Tok = token.VAR
			}
		}
	}
	err := printer.Fprint(&p.body, m.fset, decl)
	p.body.WriteByte('\n')
	return err
}

// completeType fills in what the list leaves open, so that apidiff finds no fault with it.
func completeType(spec *ast.TypeSpec, today types.Object) {
	if ident, ok := spec.Type.(*ast.Ident); ok && ident.Name == "_" {
		spec.Type = &ast.StructType{Fields: new(ast.FieldList)}
		if today != nil {
			switch t := today.Type().Underlying().(type) {
			case *types.Basic:
				spec.Type = source(t.Name())
			case *types.Interface:
				spec.Type = source("interface{ is" + spec.Name.Name + "() }")
			}
		}
	}
	// A struct may gain any field, even one that makes it incomparable.
	if t, ok := spec.Type.(*ast.StructType); ok && today != nil && !types.Comparable(today.Type()) {
		t.Fields.List = append(t.Fields.List, &ast.Field{Names: []*ast.Ident{source("_")}, Type: source("func()")})
	}
}

// qualifyTypes rewrites each type that decl mentions to what package p must call it.
func (m *stubs) qualifyTypes(s *section, decl ast.Decl, p *stubPackage) {
	astutil.Apply(decl, func(c *astutil.Cursor) bool {
		var mentioned name
		switch node := c.Node().(type) {
		case *ast.SelectorExpr:
			qualifier := types.ExprString(node.X)
			mentioned = name{cmp.Or(s.imports[qualifier], qualifier), node.Sel.Name}
		case *ast.Ident:
			mentioned = name{s.path, node.Name}
			declares := c.Name() == "Name" || c.Name() == "Names"
			if _, isType := m.homes[mentioned]; declares || !isType {
				return false
			}
		default:
			return true
		}
		if home, ok := m.homes[mentioned]; ok && p.mayImport(home.pkg) {
			mentioned = home
		}
		c.Replace(source(p.refer(mentioned)))
		return false
	}, nil)
}

func (p *stubPackage) mayImport(path string) bool {
	parent, _, internal := strings.Cut(path+"/", "/internal/")
	return !internal || strings.HasPrefix(p.path+"/", parent+"/")
}

// refer returns what p calls a name, and imports its package.
func (p *stubPackage) refer(n name) string {
	if n.pkg == p.path {
		return n.ident
	}
	if p.imports[n.pkg] == "" {
		p.imports[n.pkg] = fmt.Sprint("import", len(p.imports))
	}
	return p.imports[n.pkg] + "." + n.ident
}

// source returns a node that prints as the given Go.
func source(text string) *ast.Ident { return ast.NewIdent(text) }
