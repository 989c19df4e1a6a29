package mlirtext

import "github.com/gomlir/gomlir/internal/lex"

// UnclosedBraces returns the number of '{' in text less that of '}'.
func UnclosedBraces(text string) (n int) {
	for l := lex.At(text, 0); l.Kind != lex.End; l.Next() {
		switch l.Text() {
		case "{":
			n++
		case "}":
			n--
		}
	}
	return n
}

// A Faulty is a statement with a syntax error. Unlike one in unknown syntax, it may stop halfway or leave brackets open.
type Faulty struct {
	// Start is its offset, and Indent how far that is from the start of its line.
	Start, Indent int
	// Unclosed is what [UnclosedBraces] gives for the file. End takes off what the statement accounts for.
	Unclosed int
	// IsOp says whether a name without a dialect is that of an op.
	IsOp func(string) bool
}

// End moves l from a token in the statement to the first after it, and calls pass for each on the way.
//
// The statement ends before a '}' that it did not open, or else before a line that starts as a statement does
// and is indented no further. Only braces count as brackets, and they are taken to match if those of the file do.
func (f *Faulty) End(l lex.Lexer, pass func(l *lex.Lexer, inBraces bool)) lex.Lexer {
	onFault := l.OnFault
	depth, regionDepth := 0, 0 // of all open braces, and of the outermost that ends its line, as a region's does
	inList := false            // of values, which a line before has shown not to be results
	for l.OnFault = nil; l.Kind != lex.End; l.Next() {
		text, isFirst, indent := l.Text(), l.Start == f.Start, l.Start-l.LineStart
		inList = inList && (l.Kind == lex.Value || l.Kind == lex.Integer || text == "," || text == ":")
		if !isFirst && !inList && l.StartsLine() && indent <= f.Indent && (depth == 0 || f.Unclosed > 0 && regionDepth == 0) {
			if startsStatement(l, f.IsOp) {
				break
			}
			inList = l.Kind == lex.Value
		}
		switch {
		case text == "{":
			depth++
			if next := l.Peek(); regionDepth == 0 && next.StartsLine() {
				regionDepth = depth
			}
		case text != "}":
		case depth > 0:
			if depth == regionDepth {
				regionDepth = 0
			}
			depth--
		case isFirst || f.Unclosed < 0 && (!l.StartsLine() || indent >= f.Indent):
			f.Unclosed++
		default:
			l.OnFault = onFault
			return l
		}
		pass(&l, depth > 0)
	}
	if l.Kind != lex.End {
		f.Unclosed -= depth
	}
	l.OnFault = onFault
	return l
}
