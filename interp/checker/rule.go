package checker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A Verdict is what checking a rule has found.
type Verdict struct {
	// Wrong, if set, is an error with a counterexample.
	Wrong *mlir.Diagnostic
	// Before and After are the ops of the counterexample.
	Before, After string
	// Runs counts the inputs on which the rule was right.
	Runs int
	// Exhausted lists the types of the variables wherever all their values were tried, and Sampled the others.
	Exhausted, Sampled []string
	// Skipped, if set, says why the rule could not be run on some types. If Runs is 0, it says why on none.
	Skipped error
}

const (
	// A choice of types is checked in full if its variables have at most this many bits, of which
	// constants, which each need the rule applied, have at most constantBits.
	exhaustiveBits = 16
	constantBits   = 8
	// The others get about this many runs.
	sampledRuns = 4096
	mostSamples = 160
)

// Rule checks one rule, which must have been read in a context with [Dialect].
func (o Config) Rule(ctx context.Context, rule *rules.Rule) (Verdict, error) {
	c := &ruleCheck{Config: o, rule: rule, subject: "rule"}
	r, pattern := rewrite.NewRewriter(rule.Context()), rule.Pattern(nil)
	r.Watch(rewrite.Listener(func(e rewrite.Event) { c.declined = cmp.Or(c.declined, e.Reason) }))
	c.rewrite = func(fn *mlir.Op) bool { return r.Try(pattern, fn.Region(0).Entry().Last().Prev()) }
	return c.run(ctx)
}

// Canonical is [Config.Rule] for what folds and canonical patterns make of the ops that a rule matches. The
// rule's conditions and replacement play no part.
func (o Config) Canonical(ctx context.Context, rule *rules.Rule) (Verdict, error) {
	c := &ruleCheck{Config: o, rule: rule, subject: "canonicalizing"}
	c.rewrite = func(fn *mlir.Op) bool {
		changed, err := (&rewrite.Driver{Canonical: true, KeepConstants: true}).Run(ctx, fn)
		c.declined, c.Skipped = "canonicalizing changes nothing", cmp.Or(c.Skipped, err)
		return changed
	}
	return c.run(ctx)
}

func (c *ruleCheck) run(ctx context.Context) (Verdict, error) {
	if c.Types == nil {
		c.Types = sampleTypes(c.rule.Context())
	}
	samples := 0
	for sample := range c.rule.Samples(c.Types) {
		if ctx.Err() != nil {
			return c.Verdict, context.Cause(ctx)
		}
		before := c.Runs
		c.sample(sample)
		if c.Runs > before {
			samples++
		}
		if c.Wrong != nil || samples == mostSamples {
			break
		}
	}
	switch {
	case c.Runs > 0 || c.Wrong != nil || c.Skipped != nil:
	case c.declined != "":
		c.Skipped = errors.New("it applied to no sample: " + c.declined)
	case c.undefined:
		c.Skipped = errUndefined
	default:
		c.Skipped = errors.New("none of the types tried make its ops valid")
	}
	return c.Verdict, nil
}

// sampleTypes returns the types that variables are given, the narrowest first.
func sampleTypes(ctx *mlir.Context) []mlir.Type {
	i4 := ctx.IntType(4)
	types := []mlir.Type{
		i4, mlir.I1, mlir.I8, mlir.I32, mlir.I64, mlir.Index, mlir.F32, mlir.F16, mlir.F64, ctx.VectorType([]int64{2}, i4),
		ctx.MemRefType([]int64{2}, mlir.I8, nil, nil), ctx.MemRefType(nil, mlir.I8, nil, nil), ctx.MemRefType([]int64{2}, mlir.F32, nil, nil),
		ctx.ComplexType(mlir.F32),
	}
	// Of the dialects' own types, the interpreter can only be given pointers.
	for _, name := range ctx.DialectNames() {
		for info := range ctx.Dialect(name).Attrs() {
			if t, ok := info.Prototype().(mlir.Type); ok && isPointer(t) &&
				!slices.ContainsFunc(info.Params(), func(p mlir.Prop) bool { return p.Required() }) {
				types = append(types, ctx.DefinedType(info.TypeDef()))
			}
		}
	}
	return types
}

type ruleCheck struct {
	Config
	Verdict
	rule    *rules.Rule
	subject string
	// rewrite changes a harness, and reports whether it did.
	rewrite   func(*mlir.Op) bool
	declined  string
	undefined bool
}

func (c *ruleCheck) sample(s *rules.Sample) {
	var params, elems []mlir.Type
	var hints []mlir.Attribute
	inputBits, bits := 0, 0
	for _, v := range s.Inputs {
		params, inputBits = append(params, v.Type), inputBits+cmp.Or(widthOf(v.Type), 64)
	}
	for _, v := range s.Constants {
		elem := mlir.ElemType(v.Type)
		if widthOf(elem) == 0 || mlir.AnyMemRef.Accepts(v.Type) {
			return
		}
		elems, bits = append(elems, elem), bits+widthOf(elem)
	}
	for _, t := range slices.Compact(slices.Concat(elems, params)) {
		hints = append(hints, c.rule.Numbers(t)...)
	}
	source, rowCount, runs := newSource(c.Seed, hints...), 64, sampledRuns
	if bits <= constantBits && bits+inputBits <= exhaustiveBits {
		rowCount, runs = 1<<constantBits, 1<<exhaustiveBits
	}
	rows, allConstants := source.rows(elems, rowCount)
	inputs, allInputs, err := source.inputs(params, runs/len(rows), false)
	if err != nil {
		c.Skipped = err
		return
	}
	before := c.Runs
	for _, row := range rows {
		if !c.instance(s, params, row, inputs) {
			allInputs = false
			break
		}
	}
	list := &c.Sampled
	if allConstants && allInputs {
		list = &c.Exhausted
	}
	if types := typesOf(s); c.Runs > before && !slices.Contains(*list, types) {
		*list = append(*list, types)
	}
}

func typesOf(s *rules.Sample) string {
	var names []string
	for _, v := range slices.Concat(s.Inputs, s.Constants) {
		if name := v.Type.String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return cmp.Or(strings.Join(names, "/"), "no variables")
}

// instance checks the rule with the given constants, and reports whether to go on with others.
func (c *ruleCheck) instance(s *rules.Sample, params []mlir.Type, row []interp.Value, inputs []input) bool {
	ctx := c.rule.Context()
	b := mlir.NewBuilder(ctx)
	b.Point = mlir.AtEnd(mlir.NewModule(b).Body())
	fn := (*harness)(b.Create(harnessDef, mlir.Parts{}, mlir.With(mlir.SymbolNameProp, ctx.StringAttr("rule"))))
	body := b.AddBlock(fn.Op().Region(0), params...)
	b.Point = mlir.AtEnd(body)
	root := s.Build(b, body.Args(), constantsOf(ctx, s, row))
	if root == nil {
		return false
	}
	b.Create(returnDef, mlir.Parts{Operands: root.Results()})

	// The rule goes first, on a copy, since running is wasted if it declines.

	rewritten := (*harness)(b.At(mlir.After(fn)).Clone(fn, nil))
	rewritten.Op().SetAttr(mlir.SymbolNameProp, ctx.StringAttr("rewritten"))
	if !c.rewrite(rewritten.Op()) {
		return true
	}
	var free latitude
	for op := range body.Ops() {
		free.add(op)
	}
	base := &baseline{Config: c.Config, fn: fn}
	for _, v := range s.Inputs {
		base.names = append(base.names, v.Name)
	}
	err := base.record(inputs)
	if errors.Is(err, errUndefined) {
		c.undefined = true
		return true
	}
	var found *counterexample
	runs := len(base.inputs)
	if err == nil {
		base.fn = rewritten
		if found, err = base.compare(free); found == nil && err == nil {
			c.Runs += runs
			return true
		}
	}
	if err != nil {
		c.Skipped = cmp.Or(c.Skipped, err)
		return false
	}
	for i, v := range s.Constants {
		found.args = append(found.args, v.Name+" = "+interp.New(fn).Typed(mlir.ElemType(v.Type), row[i]).String())
	}
	c.Wrong = mlir.Errorf(c.rule.Loc(), "%s '%s' is wrong for %s: %s", c.subject, c.rule.Name(), typesOf(s), found)
	c.Before, c.After = listing(fn), listing(rewritten)
	return false
}

func constantsOf(ctx *mlir.Context, s *rules.Sample, row []interp.Value) (constants []mlir.Attribute) {
	for i, v := range s.Constants {
		var scalar mlir.Attribute
		if float, ok := mlir.ElemType(v.Type).(*mlir.FloatType); ok {
			scalar = ctx.ExactFloatAttr(row[i].Float(float.Format()))
		} else {
			scalar = ctx.WideIntAttr(mlir.ElemType(v.Type), row[i].WideInt(widthOf(mlir.ElemType(v.Type))))
		}
		constants = append(constants, constfold.Splat(ctx, v.Type, scalar))
	}
	return constants
}

// listing returns the ops of a harness on one line.
func listing(fn *harness) string {
	l, body := asm.NewListing(fn), fn.Op().Region(0).Entry()
	var lines []string
	for op := range body.Ops() {
		if op != body.Last() {
			lines = append(lines, l.Op(op))
		} else if len(op.Operands()) > 0 {
			_, rest, _ := strings.Cut(l.Op(op), "(")
			operands, _, _ := strings.Cut(rest, ")")
			lines = append(lines, "gives "+operands)
		}
	}
	return cmp.Or(strings.Join(lines, "; "), "nothing")
}
