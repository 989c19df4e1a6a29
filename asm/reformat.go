package asm

import (
	"strings"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// Reformat returns the text of a file in the printer's layout, with nothing else changed: it has the same
// tokens and comments, and the same line breaks within ops. Each run of blank lines becomes one.
//
// The text must parse, but need not verify. Parts between "// -----" lines are read apart. An op in a custom
// syntax that the context does not know stays as it is, though its lines may move sideways together.
func Reformat(ctx *mlir.Context, name, text string) (string, error) {
	text = Decode(text)
	var out []string // which Join need not copy if there is one part
	start, end, first, number := 0, 0, 1, 0
	flush := func(last bool) error {
		part := text[start:end]
		formatted, err := reformat(ctx, name, part, first)
		if err != nil { // An earlier part may have given a struct's name to other fields.
			formatted, err = reformat(ctx.Fresh(), name, part, first)
		}
		if start > 0 && strings.HasPrefix(strings.TrimLeft(part, " \t"), "\n") && (formatted != "" || !last) {
			formatted = "\n" + formatted
		}
		if blanks := part[len(strings.TrimRight(part, " \t\n")):]; !last && len(formatted) > 1 && strings.Count(blanks, "\n") > 1 {
			formatted += "\n"
		}
		out = append(out, formatted)
		return err
	}
	for line := range strings.Lines(text) {
		number++
		if isSeparator(line) {
			if err := flush(false); err != nil {
				return orWhole(ctx, name, text, err)
			}
			out = append(out, strings.TrimSpace(line)+"\n")
			start, first = end+len(line), number+1
		}
		end += len(line)
	}
	if err := flush(true); err != nil && start > 0 {
		return orWhole(ctx, name, text, err)
	} else if err != nil {
		return "", err
	}
	return strings.Join(out, ""), nil
}

func isSeparator(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), "// -----")
	return ok && (rest == "" || strings.HasPrefix(rest, "//"))
}

// orWhole tries a file that failed in parts as one, since its separators may be mere comments.
func orWhole(ctx *mlir.Context, name, text string, inParts error) (string, error) {
	if formatted, err := reformat(ctx.Fresh(), name, text, 1); err == nil {
		return formatted, nil
	}
	return "", inParts
}

// largestModelConstant is in elements. A larger one would print as one long string, which shows nothing of its layout.
const largestModelConstant = 1 << 20

func reformat(ctx *mlir.Context, name, text string, line int) (_ string, err error) {
	defer cancel.Catch(&err)
	k := &Keeper{Names: true, UnknownSyntax: true}
	p := newParser(ctx, name, text, line)
	k.listenTo(p)
	root, err := run(p, func(p *Parser) *mlir.Op { return p.wholeFile(false) })
	if err != nil {
		return "", err
	}
	return mlirtext.Layout(text, &k.file.Statement, k.printModel(root, largestModelConstant), k.poller), nil
}
