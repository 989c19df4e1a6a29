package pass

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/suggest"
)

// A Set is the passes that a pipeline's text may name. Of two with one name, the later counts.
type Set []*Pass

// Lookup returns the pass of that name, or nil.
func (s Set) Lookup(name string) *Pass {
	for _, p := range slices.Backward(s) {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Parse reads steps in MLIR's syntax, such as "func.func(cse,canonicalize{top-down=false}),symbol-dce".
func (s Set) Parse(text string) (Pipeline, error) {
	tree, err := parsePipeline(text)
	if err != nil {
		return nil, err
	}
	return s.pipeline(tree.Elements)
}

// ParseAnchored reads what the flag --pass-pipeline takes: steps inside the name of the op that they are
// to be run on, such as "builtin.module(cse)".
func (s Set) ParseAnchored(text string) (Pipeline, error) {
	steps, err := s.Parse(text)
	if err != nil {
		return nil, err
	}
	if len(steps) == 1 {
		if n, ok := steps[0].(*nest); ok {
			return Pipeline{(*anchor)(n)}, nil
		}
	}
	return nil, fmt.Errorf("a pipeline must stand inside the name of its op, as in 'builtin.module(%s)'", steps)
}

// Configure returns p with options set from text, such as "max-iterations=1 top-down=false".
func (s Set) Configure(p *Pass, options string) (*Pass, error) {
	tree, err := parseOptions(unquote(options))
	if err != nil {
		return nil, err
	}
	return s.configure(p, tree.Options)
}

func (s Set) pipeline(elements []*elementSyntax) (Pipeline, error) {
	steps := make(Pipeline, len(elements))
	for i, e := range elements {
		var err error
		if steps[i], err = s.step(e); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func (s Set) step(e *elementSyntax) (Step, error) {
	p := s.Lookup(e.Name)
	switch {
	case e.Nested && e.Name != AnyOp && !strings.Contains(e.Name, "."):
		if p != nil {
			return nil, fmt.Errorf("the options of pass '%s' belong in braces", e.Name)
		}
		return nil, fmt.Errorf("'%s' is not the full name of an op, such as 'func.func'", e.Name)
	case e.Nested:
		steps, err := s.pipeline(e.Elements)
		return Nest(e.Name, steps...), err
	case p == nil:
		return nil, fmt.Errorf("unknown pass '%s'%s", e.Name, suggest.Hint(e.Name, s.names))
	}
	return s.configure(p, e.Options)
}

func (s Set) names(yield func(string) bool) {
	for _, p := range s {
		if !yield(p.Name) {
			return
		}
	}
}

func (s Set) configure(p *Pass, options []*optionSyntax) (*Pass, error) {
	for n, o := range options {
		i := slices.IndexFunc(p.Options, func(known AnyOption) bool { return known.Name() == o.Name })
		if i < 0 && n > 0 && o.Value == nil {
			return nil, fmt.Errorf(`%w (a value with spaces needs quotes, as in %s="a b")`, unknownOption(p, o.Name), options[n-1].Name)
		} else if i < 0 {
			return nil, unknownOption(p, o.Name)
		}
		setting, err := p.Options[i].read(o.value(), s)
		if err != nil {
			return nil, fmt.Errorf("option '%s' of pass '%s': %w", o.Name, p.Name, err)
		}
		p = p.With(setting)
	}
	return p, nil
}

func unknownOption(p *Pass, name string) error {
	if len(p.Options) == 0 {
		return errors.New("pass '" + p.Name + "' has no options")
	}
	var names []string
	for _, o := range p.Options {
		names = append(names, o.Name())
	}
	hint := cmp.Or(suggest.Hint(name, slices.Values(names)), "; it has "+strings.Join(names, ", "))
	return fmt.Errorf("pass '%s' has no option '%s'%s", p.Name, name, hint)
}
