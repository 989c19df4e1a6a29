package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
)

// A spacer decides, once for a format, which of its elements get a space before them.
type spacer struct {
	// wants says that the element before allows a space after it.
	wants, afterPunctuation bool
	defined                 bool
}

func (s *spacer) sequence(elems []*element) {
	for _, e := range elems {
		s.element(e)
	}
}

func (s *spacer) element(e *element) {
	switch {
	case e.isUnit():
	case e.kind == literalElem:
		s.literal(e)
	case e.kind == spaceElem:
		s.wants, s.afterPunctuation = false, e.text == "" || s.defined && s.afterPunctuation
	case e.kind == newlineElem:
		s.wants = false
	case e.kind == attrDictElem || e.kind == propDictElem:
		s.afterPunctuation = false
	case e.kind == oilistElem:
		s.sequence(e.elems)
	case e.kind == groupElem:
		before := *s
		s.sequence(e.elems)
		if s.defined {
			*s = before
		}
		s.sequence(e.otherwise)
	default:
		e.space = s.wants || !s.afterPunctuation
		s.wants, s.afterPunctuation = true, false
	}
}

func (s *spacer) literal(e *element) {
	tight := "<>(){}[],"
	if s.afterPunctuation {
		tight = ">)}],"
	}
	single := len(e.text) == 1
	e.space = s.wants && (!single || !strings.Contains(tight, e.text))
	s.wants = !single || !strings.Contains("<({[", e.text)
	s.afterPunctuation = !lex.StartsKeyword.Has(e.text[0])
}
