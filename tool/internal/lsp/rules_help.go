package lsp

import (
	"cmp"
	"context"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// wordAround returns the range of the name at an offset, which may be empty.
func wordAround(text string, offset int) live.Range {
	start := offset
	for start > 0 && lex.InKeyword.Has(text[start-1]) {
		start--
	}
	return live.Range{Start: start, End: lex.InKeyword.RunEnd(text, offset)}
}

func (d *document) hoverInRules(_ context.Context, q query) (*protocol.Hover, error) {
	d.readRules()
	offset := d.offset(q.Position)
	var verdicts []string
	var ruleName live.Range
	for _, r := range d.rules.rules {
		if r.name.Holds(offset) {
			verdicts, ruleName = append(verdicts, cmp.Or(d.rules.verdicts[r.key].text, "being checked")), r.name
		}
	}
	if verdicts != nil {
		return d.hoverOver(ruleName, "text", strings.Join(verdicts, "\n")), nil
	}
	r := wordAround(d.text, offset)
	name := d.text[r.Start:r.End]
	if opNamed(d.server.ir, name) != nil {
		return d.hoverOver(r, "text", d.server.Reference(name)), nil
	}
	for _, word := range rules.Words() {
		if word.Name == name {
			return d.hoverOver(r, "text", word.Usage+" "+word.Doc), nil
		}
	}
	return nil, nil
}

func (d *document) completeInRules(_ context.Context, q query) ([]protocol.CompletionItem, error) {
	offset := d.offset(q.Position)
	o := d.newOffer(offset, "")
	before := d.text[lineAround(d.text, offset).Start : offset-len(o.word)]
	if strings.Contains(before, "//") {
		return nil, nil
	}
	if brace := strings.LastIndexAny(before, "{}"); brace >= 0 && before[brace] == '{' {
		name := wordAround(before, len(strings.TrimRight(before[:brace], " ")))
		o.addProperty(before[name.Start:name.End], before[brace+1:])
		return o.items, nil
	}
	if !strings.Contains(o.word, ".") {
		for _, word := range rules.Words() {
			o.add(word.Name, protocol.CompletionItemKindKeyword, word.Usage+" "+word.Doc)
		}
		o.addBuiltinTypes()
	}
	o.addOps("")
	return o.items, nil
}

// addProperty offers the names of an op's properties, or the cases of one, after the text between its brace and the word.
func (o *offer) addProperty(op, written string) {
	info := opNamed(o.ir, op)
	if info == nil {
		return
	}
	name, _, hasValue := strings.Cut(written[strings.LastIndexByte(written, ',')+1:], "=")
	for i, prop := range info.Props() {
		if !hasValue {
			o.add(prop.Name, protocol.CompletionItemKindProperty, "")
		} else if prop.Name == strings.TrimSpace(name) {
			o.addCases(info.Props()[i : i+1])
		}
	}
}
