package affinemap

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
)

// Limits on one parsed expression.
const (
	// MaxNesting bounds the depth of parentheses and minus signs, and that of
	// products and divisions applied to one another.
	MaxNesting = 4096

	// MaxOperators bounds the number of binary operators. When dividing a sum
	// hands the division down to its terms, it counts once for each of them.
	MaxOperators = 1 << 18
)

// ParseMap reads a map such as "(i)[n] -> (i + n)" from the start of src, and
// returns the number of bytes up to and including its last parenthesis. White
// space and // comments may precede any token. An error is a [*SyntaxError].
func ParseMap(src string) (m Map, n int, err error) {
	defer catch(&err)
	p := parser{scanner: scanner{lex.At(src, 0)}}
	dims, symbols := p.inputs()
	p.expect("->")
	p.expect("(")
	var results []Expr
	p.list(")", func() { results = append(results, p.expr()) })
	return Map{dims, symbols, results}, p.end(), nil
}

// ParseSet is like [ParseMap], for a set such as "(i)[n] : (i >= 0, i <= n)".
// A set written without constraints gets the one constraint 0 == 0.
func ParseSet(src string) (s Set, n int, err error) {
	defer catch(&err)
	p := parser{scanner: scanner{lex.At(src, 0)}}
	dims, symbols := p.inputs()
	p.expect(":")
	p.expect("(")
	var constraints []Constraint
	p.list(")", func() { constraints = append(constraints, p.constraint()) })
	if constraints == nil {
		constraints = []Constraint{{IsEquality: true}}
	}
	return Set{dims, symbols, constraints}, p.end(), nil
}

// An OperandReader reads the SSA value whose '%' is at offset in the source.
// It returns the expression that stands for the value, and the offset of the
// byte after it. If the value is written inside symbol(...), symbol is set.
type OperandReader func(offset int, symbol bool) (e Expr, end int, err error)

// ParseExpr reads one expression over SSA values, such as "%i + symbol(%n)",
// from the start of src, and returns the number of bytes up to the end of its
// last token. An error is a [*SyntaxError], or one that read returned.
func ParseExpr(src string, read OperandReader) (e Expr, n int, err error) {
	defer catch(&err)
	p := parser{scanner: scanner{lex.At(src, 0)}, read: read}
	e = p.expr()
	return e, p.end(), nil
}

type parser struct {
	scanner
	names     map[string]Expr
	read      OperandReader // nil in a map or set
	nesting   int
	operators int
}

func (p *parser) inputs() (dims, symbols int) {
	p.names = map[string]Expr{}
	p.expect("(")
	p.list(")", func() { p.declare(Dim(dims)); dims++ })
	if p.accept("[") {
		p.list("]", func() { p.declare(Symbol(symbols)); symbols++ })
	}
	return dims, symbols
}

func (p *parser) declare(variable Expr) {
	name, at := p.take()
	if name == "" || !lex.StartsKeyword.Has(name[0]) {
		fail(at, "expected the name of a dimension or symbol")
	}
	if _, taken := p.names[name]; taken {
		fail(at, "'%s' is declared twice", name)
	}
	p.names[name] = variable
}

func (p *parser) constraint() Constraint {
	lhs := p.expr()
	at := p.tok.Start
	// MLIR reads a relation as two tokens, and passes over a stray first one.
	switch {
	case p.accept(">") && p.accept("="):
		return Constraint{Expr: lhs.Sub(p.expr())}
	case p.accept("<") && p.accept("="):
		return Constraint{Expr: p.expr().Sub(lhs)}
	case !p.accept("="):
		fail(at, "expected '>=', '<=' or '=='")
	}
	p.expect("=")
	return Constraint{Expr: lhs.Sub(p.expr()), IsEquality: true}
}

func (p *parser) expr() Expr {
	p.operators = 0
	return p.sum()
}

func (p *parser) sum() Expr {
	e := p.product()
	for {
		switch token, at := p.peek(); token {
		case "+":
			p.take()
			e = p.apply(at, KindAdd, e, p.product())
		case "-":
			p.take()
			e = p.apply(at, KindAdd, e, p.product().Neg())
		default:
			return e
		}
	}
}

func (p *parser) product() Expr {
	e := p.operand()
	for {
		token, at := p.peek()
		kind := KindMul
		for kind <= KindCeilDiv && kind.String() != token {
			kind++
		}
		if kind > KindCeilDiv {
			return e
		}
		p.take()
		rhs := p.operand()
		switch {
		case rhs.IsSymbolic():
		case kind != KindMul:
			fail(at, "not affine: the right side of '%s' depends on a dimension", kind)
		case !e.IsSymbolic():
			fail(at, "not affine: both sides of '*' depend on a dimension")
		}
		e = p.apply(at, kind, e, rhs)
	}
}

// apply builds one operator, and holds the result to the limits.
func (p *parser) apply(at int, kind Kind, lhs, rhs Expr) Expr {
	e := Binary(kind, lhs, rhs)
	p.operators++
	if kind == KindFloorDiv && e.kind == KindAdd && !rhs.IsConst(1) {
		p.operators += len(e.appendSummands(nil))
	}
	if p.operators > MaxOperators {
		fail(at, "affine expression exceeds the limit of %d operators", MaxOperators)
	}
	checkNesting(at, int(e.depth()))
	return e
}

func checkNesting(at, depth int) {
	if depth > MaxNesting {
		fail(at, "affine expression exceeds the nesting limit of %d", MaxNesting)
	}
}

func (p *parser) operand() Expr {
	token, at := p.take()
	switch {
	case token == "(" || token == "-":
		return p.nested(token, at)
	case strings.HasPrefix(token, "%"):
		return p.value(at, false)
	case token == "symbol":
		p.expect("(")
		token, at = p.take()
		if !strings.HasPrefix(token, "%") {
			fail(at, "expected '%%'")
		}
		e := p.value(at, true)
		p.expect(")")
		return e
	case token != "" && lex.Digit.Has(token[0]):
		return constant(token, at)
	case token == "" || !lex.StartsKeyword.Has(token[0]):
		fail(at, "expected an affine expression")
	}
	e, ok := p.names[token]
	if !ok {
		fail(at, "'%s' is not a declared dimension or symbol", token)
	}
	return e
}

func (p *parser) nested(token string, at int) (e Expr) {
	p.nesting++
	checkNesting(at, p.nesting)
	if token == "-" {
		e = p.operand().Neg()
	} else {
		e = p.sum()
		p.expect(")")
	}
	p.nesting--
	return e
}

func (p *parser) value(at int, symbol bool) Expr {
	if p.read == nil {
		fail(at, "an SSA value cannot be used here")
	}
	e, end, err := p.read(at, symbol)
	if err != nil {
		panic(bailout{err})
	}
	p.tok.End = end
	p.tok.Next()
	return e
}

func constant(token string, at int) Expr {
	base := 10
	digits, hex := strings.CutPrefix(token, "0x")
	if hex {
		base = 16
	}
	v, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		fail(at, "constant does not fit in a signed 64-bit integer")
	}
	return Const(v)
}
