package togo

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"
)

// A Library is a Go package whose declarations a printed file can copy. Each comes with its methods and with all
// that it uses, under names that are free in the file. No field or method may be named as a declaration is.
type Library struct {
	// Files has the source, in files that end in .go at any depth.
	Files fs.FS

	once    sync.Once
	texts   map[string]string // by the name declared
	imports map[string]string // paths by name
}

// Has reports whether the library declares a name.
func (l *Library) Has(name string) bool {
	l.once.Do(l.read)
	return l.texts[name] != ""
}

func (l *Library) read() {
	l.texts, l.imports = map[string]string{}, map[string]string{}
	err := fs.WalkDir(l.Files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(l.Files, name)
		if err != nil {
			return err
		}
		return l.add(name, string(source))
	})
	if err != nil {
		panic(fmt.Sprintf("a library of Go helpers cannot be read: %v", err))
	}
}

func (l *Library) add(name, source string) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		l.imports[path.Base(importPath)] = importPath
	}
	for _, decl := range file.Decls {
		owner, doc := ownerOf(decl)
		start := decl.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		l.texts[owner] += source[start-file.FileStart:decl.End()-file.FileStart] + "\n\n"
	}
	return nil
}

// ownerOf returns the first name that decl declares, or the type of which it is a method.
func ownerOf(decl ast.Decl) (owner string, doc *ast.CommentGroup) {
	var named ast.Node
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		named, doc = decl.Name, decl.Doc
		if decl.Recv != nil {
			named = decl.Recv.List[0].Type
		}
	case *ast.GenDecl:
		named, doc = decl.Specs[0], decl.Doc
	}
	for node := range ast.Preorder(named) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name, doc
		}
	}
	return "", doc
}

//go:embed internal/support/*.go
var supportFiles embed.FS

var supportLibrary = Library{Files: supportFiles}

// Support is [Printer.Helper] for the library that comes with this package, in its folder internal/support.
func (p *Printer) Support(name string) string { return p.Helper(&supportLibrary, name) }

type libraryName struct {
	library *Library
	name    string
}

// Helper returns the name that a declaration of a library has in the file. It is exported if it is so in the library,
// unless the file has a prefix.
func (p *Printer) Helper(l *Library, name string) string {
	if !l.Has(name) {
		p.Failf("there is no helper %s", name)
	}
	newName := func() string {
		if token.IsExported(name) && p.options.Prefix == "" {
			return p.exported(name)
		}
		return p.Global(name)
	}
	return p.once(libraryName{l, name}, newName, func(own string) string {
		var text strings.Builder
		source, done := l.texts[name], 0
		for offset, word := range identifiers(source) {
			if l.texts[word] != "" {
				text.WriteString(source[done:offset] + p.Helper(l, word))
				done = offset + len(word)
			} else if importPath := l.imports[word]; importPath != "" {
				text.WriteString(source[done:offset] + p.Import(importPath))
				done = offset + len(word)
			}
		}
		return strings.Replace(text.String()+source[done:], " "+name+" ", " "+own+" ", 1)
	})
}
