package tablegen

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

const indexListName = "DynamicIndexList"

var customDirective = lazy(`custom\s*<\s*(\w+)\s*>`)

// In TableGen's DynamicIndexList, "{}" is an argument of C++ that is left out, and the brackets go by name.
var indexListOptions = lazy(`(custom<DynamicIndexList>\([^()"]*?), ?"\{\}"(?:, ?"[\w:]*Delimiter::(\w+)")? ?\)`)

var bracketsNamed = map[string]string{"": "[]", "Square": "[]", "Paren": "()", "Braces": "{}", "LessGreater": "<>"}

// opFormat returns an op's assembly format as asm reads it.
func opFormat(text string) string {
	return indexListOptions().ReplaceAllStringFunc(oneLine(text), func(directive string) string {
		m := indexListOptions().FindStringSubmatch(directive)
		return m[1] + `, "` + bracketsNamed[m[2]] + `")`
	})
}

// customCall matches a directive with its arguments, which may be such as type($x).
var customCall = lazy(`custom\s*<\s*(\w+)\s*>\s*\(((?:"[^"]*"|[^()"]|\((?:[^()]|\([^()]*\))*\))*)\)`)

// withSharedDirectives gives each call of a directive that is built in the name and the arguments that it has here.
func (l *loader) withSharedDirectives(op *mlir.OpDef) string {
	suits := func(test paramTest, arg string) bool { return test(op, arg) }
	return customCall().ReplaceAllStringFunc(op.Format, func(call string) string {
		m := customCall().FindStringSubmatch(call)
		if _, own := l.hooks.Directives[m[1]]; own {
			return call
		}
		args := strings.Split(strings.ReplaceAll(m[2], " ", ""), ",")
		for _, d := range sharedDirectives {
			if slices.Contains(d.upstream, m[1]) && slices.EqualFunc(d.params, args, suits) {
				if d.named {
					args = append(args, strconv.Quote(args[0][1:]))
				}
				return "custom<" + sharedPrefix + d.name + ">(" + strings.Join(args, ", ") + ")"
			}
		}
		return call
	})
}

// formatGap says what a format needs from C++, if anything.
func (l *loader) formatGap(format string, mistake error) (gap string) {
	for _, m := range customDirective().FindAllStringSubmatch(format, -1) {
		l.directives = append(l.directives, m[1])
		if _, own := l.hooks.Directives[m[1]]; gap == "" && !own && m[1] != indexListName && !isShared(m[1]) {
			gap = "its syntax, for custom<" + m[1] + ">"
		}
	}
	if gap == "" && mistake != nil {
		_, reason, _ := strings.Cut(mistake.Error(), "': ")
		return "its syntax, as " + reason
	}
	return gap
}

// dropBadFormat leaves a definition without a format that cannot work here.
func (l *loader) dropBadFormat(e *entity) {
	switch {
	case e.op != nil:
		e.op.Format = l.withSharedDirectives(e.op)
		gap := l.formatGap(e.op.Format, asm.Check(e.op))
		switch {
		case l.hooks.hasSyntax(e.op):
			e.op.Format = ""
		case gap != "":
			e.gap(gap)
			fallthrough
		case e.op.Format == "":
			e.op.Format, e.op.DefaultDialect = "", ""
		}
	case e.typ != nil && l.formatGap(e.typ.Format, asm.Check(e.typ)) != "",
		e.attr != nil && l.formatGap(e.attr.Format, asm.Check(e.attr)) != "":
		e.keepVerbatim()
	}
}
