package tool

import (
	"cmp"
	"context"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/discover"
)

// A ruleSearch is what the flags of "rules find" ask for.
type ruleSearch struct {
	call           *Call
	ops, typ, from string
	size, most     int
}

// largestTerm is beyond what can be listed for all but one or two ops.
const largestTerm = 6

func newRuleSearch(c *Call) *ruleSearch {
	s, flags := &ruleSearch{call: c}, c.Flags("Finding rules")
	flags.StringVar(&s.ops, "ops", "", "the `ops` that terms are made of, with commas between them (default with --from: the module's own)")
	flags.IntVar(&s.size, "size", 2, "a term has at most `N` ops")
	flags.StringVar(&s.typ, "type", "i32", "the integer `type` of the variables, without --from")
	flags.StringVar(&s.from, "from", "", "find cheaper forms of the expressions in this `file`")
	flags.IntVar(&s.most, "top", 20, "with --from, stop after `N` rules")
	return s
}

func (s *ruleSearch) run(ctx context.Context, judge checker.Config) (err error) {
	c := s.call
	switch {
	case len(c.Args) > 0:
		return Usagef("'find' takes no file; give a module with --from")
	case cmp.Or(s.ops, s.from) == "":
		return Usagef("'find' needs --ops, such as --ops=arith.addi,arith.muli, or --from")
	case s.size < 1 || s.size > largestTerm || s.most < 1:
		return Usagef("--size must be from 1 to %d, and --top positive", largestTerm)
	}
	c.plugins = append(c.plugins, checker.Dialect, mlir.AllowUnregistered)
	var ir *mlir.Context
	var module *mlir.Op
	if s.from == "" {
		ir = c.NewContext()
	} else {
		if module, err = c.Load(s.from); err != nil {
			return err
		}
		ir = module.Context()
	}
	config := discover.Config{Size: s.size, Checker: judge, Progress: c.Progress}
	for name := range strings.FieldsFuncSeq(s.ops, func(c rune) bool { return c == ',' || c == ' ' }) {
		if ir.OpNamed(name).Def() == nil {
			return Usagef("--ops: there is no op '%s'; an op needs the name of its dialect, as in arith.addi", name)
		}
		config.Ops = append(config.Ops, ir.OpNamed(name))
	}
	var found []discover.Rule
	if module != nil {
		found, err = config.Improve(ctx, module, s.most)
	} else {
		found, err = s.laws(ctx, ir, config)
	}
	if err != nil {
		return err
	}
	return discover.Write(c.Stdout, found)
}

func (s *ruleSearch) laws(ctx context.Context, ir *mlir.Context, config discover.Config) ([]discover.Rule, error) {
	t, err := asm.ParseType(ir, s.typ)
	if err != nil {
		return nil, Usagef("--type: %q is no type", s.typ)
	}
	return config.Laws(ctx, t)
}
