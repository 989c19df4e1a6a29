package togo

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// Parse is [asm.Parse], but keeps the name of each value in its location, from where it becomes that of its variable.
func Parse(ctx *mlir.Context, name, text string) (*mlir.Op, error) {
	text = asm.Decode(text)
	var definitions []asm.Span
	module, err := asm.ParseOptions{Listener: func(s asm.Span) {
		if s.Kind == asm.ValueSpan && s.Defines && len(s.Values) == 1 {
			definitions = append(definitions, s)
		}
	}}.Parse(ctx, name, text)
	if err != nil {
		return nil, err
	}
	for _, s := range definitions {
		v, word := s.Values[0], strings.TrimPrefix(text[s.Start:s.End], "%")
		switch {
		case isDigit(word[0]):
		case v.IsArg():
			v.SetLoc(ctx.NameLoc(word, v.Loc()))
		case len(v.Op().Results()) == 1:
			v.Op().SetLoc(ctx.NameLoc(word, v.Loc()))
		}
	}
	return module, nil
}
