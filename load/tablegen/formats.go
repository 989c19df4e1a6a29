package tablegen

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
)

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

// formatGap says what a format needs from C++, if anything.
func formatGap(format string, mistake error) string {
	for _, m := range customDirective().FindAllStringSubmatch(format, -1) {
		if m[1] != "DynamicIndexList" {
			return "its syntax, for custom<" + m[1] + ">"
		}
	}
	if mistake != nil {
		_, reason, _ := strings.Cut(mistake.Error(), "': ")
		return "its syntax, as " + reason
	}
	return ""
}

// dropBadFormat leaves a definition without a format that cannot work here.
func (e *entity) dropBadFormat() {
	var gap string
	switch {
	case e.op != nil:
		if gap = formatGap(e.op.Format, asm.Check(e.op)); gap != "" || e.op.Format == "" {
			e.op.Format, e.op.DefaultDialect = "", ""
		}
	case e.typ != nil && formatGap(e.typ.Format, asm.Check(e.typ)) != "", e.attr != nil && formatGap(e.attr.Format, asm.Check(e.attr)) != "":
		e.keepVerbatim()
	}
	if gap != "" {
		e.gap(gap)
	}
}
