// Package tidy turns a Go function that has a variable for each step into one that a person can read and Go accepts.
// Every variable and label of the function must have a name of its own.
package tidy

import (
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"strconv"
	"strings"
	"unicode"
)

// A Line is some text of a function, with the place in the source that it comes from, if any.
type Line struct {
	Text   string
	File   string
	Number int
}

// A Variable says what may be done to the definition of a local name.
type Variable struct {
	// Quiet says that the definition has no effect but reading, so that it may go, or move past others of its kind.
	Quiet bool
	// Name is what the variable should be called.
	Name string
}

// Function returns the tidied text of a function, with //line comments. It is not yet formatted. Locals has the names that
// the function declares. Rename gives the final name of each that remains, in the order of their appearance.
func Function(lines []Line, locals map[string]*Variable, rename func(name string) string) (string, error) {
	var source strings.Builder
	source.WriteString("package p\n")
	origins := []*Line{nil, nil}
	for i := range lines {
		source.WriteString(lines[i].Text + "\n")
		for range strings.Count(lines[i].Text, "\n") + 1 {
			origins = append(origins, &lines[i])
		}
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source.String(), parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	fn := file.Decls[0].(*ast.FuncDecl)
	t := &tidier{locals: locals, uses: map[string]*usage{}}
	t.stripParentheses(fn)
	t.count(fn.Body, 1)
	t.removeUnused(fn.Body)
	t.inline(fn.Body)
	t.polish(fn.Body)
	for node := range ast.Preorder(fn) {
		if name, ok := node.(*ast.Ident); ok && locals[name.Name] != nil {
			name.Name = rename(name.Name)
		}
	}
	markLines(fn.Body, func(s ast.Stmt) *Line { return origins[files.PositionFor(s.Pos(), false).Line] })
	var text strings.Builder
	// Without positions, the printer breaks no line where the source did.
	err = (&printer.Config{Mode: printer.RawFormat}).Fprint(&text, token.NewFileSet(), fn)
	return finishLines(text.String()), err
}

type tidier struct {
	locals map[string]*Variable
	uses   map[string]*usage
}

// lists calls edit for each list of statements in a node, the inner ones first.
func lists(root ast.Node, edit func([]ast.Stmt) []ast.Stmt) {
	var all []*[]ast.Stmt
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.BlockStmt:
			all = append(all, &node.List)
		case *ast.CaseClause:
			all = append(all, &node.Body)
		}
	}
	for i := len(all) - 1; i >= 0; i-- {
		*all[i] = edit(*all[i])
	}
}

// mark starts the line before each statement that has a place. No Go text has it, as literals escape it.
const mark = "\x01"

func markLines(body *ast.BlockStmt, origin func(ast.Stmt) *Line) {
	lists(body, func(list []ast.Stmt) (marked []ast.Stmt) {
		for _, s := range list {
			_, isClause := s.(*ast.CaseClause)
			_, isBlock := s.(*ast.BlockStmt)
			if labeled, ok := s.(*ast.LabeledStmt); ok {
				marked = append(marked, &ast.ExprStmt{X: ast.NewIdent(labeled.Label.Name + ":")})
				s = labeled.Stmt
				if isEmpty(s) {
					continue
				}
			}
			if at := origin(s); at != nil && at.Number > 0 && at.Number < maxLine && !isClause && !isBlock {
				// The line break keeps a function literal from being printed on one line.
				marked = append(marked, &ast.ExprStmt{X: ast.NewIdent("\n" + mark + printable(at.File) + ":" + strconv.Itoa(at.Number))})
			}
			marked = append(marked, s)
		}
		return marked
	})
}

func isEmpty(s ast.Stmt) bool {
	_, ok := s.(*ast.EmptyStmt)
	return ok
}

// maxLine bounds the numbers that Go takes in a //line comment.
const maxLine = 1 << 30

// printable makes the name of a file fit for a //line comment, which a colon and digits at its end would change.
func printable(file string) string {
	if strings.HasSuffix(strings.TrimRight(file, "0123456789"), ":") {
		file += "_"
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, file)
}

// finishLines makes a //line comment of each mark that says more than counting on from the last one would.
func finishLines(text string) string {
	var out strings.Builder
	var file string
	number, afterLabel := 0, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if place, isMark := strings.CutPrefix(line, mark); isMark {
			if colon := strings.LastIndex(place, ":"); place != file+":"+strconv.Itoa(number) {
				file = place[:colon]
				number, _ = strconv.Atoi(place[colon+1:])
				out.WriteString("//line " + place + "\n")
			}
			continue
		}
		if line == "" {
			continue
		}
		isClause := strings.HasPrefix(line, "case ") || line == "default:"
		if afterLabel && isClause {
			out.WriteString(";\n")
			number++
		}
		out.WriteString(line + "\n")
		number, afterLabel = number+1, !isClause && strings.HasSuffix(line, ":")
	}
	return out.String()
}
