package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A directive is a comment such as //gomlir:grad x k.
type directive struct {
	Pos  token.Pos
	Args []string
}

// A Marked function has directives. Each that it lacks is nil.
type Marked struct {
	Func                          *types.Func
	Grad, Tangent, Rule, Inactive *directive
}

// Marks returns the functions of a package that have directives, in their order.
func (p *Program) Marks(pkg *Package) (all []*Marked, faults mlir.Diagnostics) {
	for _, file := range pkg.Files {
		documented := map[*ast.CommentGroup]*types.Func{}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				documented[fn.Doc], _ = pkg.Info.Defs[fn.Name].(*types.Func)
			}
		}
		for _, group := range file.Comments {
			marked := &Marked{Func: documented[group]}
			for _, comment := range group.List {
				if fault := marked.read(comment); fault != "" {
					faults = append(faults, mlir.Errorf(p.Locate(comment.Pos()), "%s", fault))
				}
			}
			if *marked != (Marked{Func: marked.Func}) {
				all = append(all, marked)
			}
		}
	}
	return all, faults
}

// read notes a comment if it is a directive, and returns what is wrong with it.
func (m *Marked) read(comment *ast.Comment) (fault string) {
	text := strings.TrimPrefix(comment.Text, "//")
	text, _, _ = strings.Cut(text, " //")
	words := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(words) == 0 || !strings.HasPrefix(words[0], "gomlir:") {
		return ""
	}
	verb, args := "//"+words[0], words[1:]
	place := map[string]**directive{
		"//gomlir:grad": &m.Grad, "//gomlir:tangent": &m.Tangent, "//gomlir:rule": &m.Rule, "//gomlir:inactive": &m.Inactive,
	}[verb]
	switch spaced := !strings.HasPrefix(text, "gomlir:"); {
	case spaced && (place == nil || m.Func == nil || strings.HasPrefix(text, "\t")):
		return ""
	case spaced:
		return "a directive has no space after its slashes: write " + verb
	case place == nil:
		return verb + " is no directive: there are grad, tangent, rule and inactive"
	case m.Func == nil:
		return verb + " must be in the comment right above a function"
	case *place != nil:
		return "the function has " + verb + " twice"
	case place == &m.Inactive && len(args) > 0:
		return verb + " takes no arguments"
	case place == &m.Rule && len(args) != 1:
		return verb + " takes the name of one function"
	case place != &m.Inactive && len(args) == 0:
		return verb + " needs the names of the parameters to differentiate by"
	case len(slices.Compact(slices.Sorted(slices.Values(args)))) < len(args):
		return verb + " names a parameter twice"
	}
	*place = &directive{comment.Pos(), args}
	if m.Inactive != nil && (m.Grad != nil || m.Tangent != nil || m.Rule != nil) {
		return "a function that is inactive can have no other directive"
	}
	return ""
}
