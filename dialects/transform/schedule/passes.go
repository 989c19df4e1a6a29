package schedule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cse"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/rewrite"
)

func passSteps() map[string]Action {
	return map[string]Action{
		"apply_patterns":                   applyPatterns,
		"apply_registered_pass":            applyPass,
		"bufferization.one_shot_bufferize": bufferize,
		"apply_cse": func(s *Step) error {
			return s.within(func(target *mlir.Op) error { return s.runPasses(isolated(target), cse.Pass) })
		},
		"apply_dce": func(s *Step) error {
			return s.within(func(target *mlir.Op) error {
				return s.drive(target, rewrite.Driver{NoFolding: true, KeepConstants: true})
			})
		},
		"apply_licm": func(s *Step) error {
			return s.within(func(target *mlir.Op) error {
				loop, ok := mlir.As[loops.Structured](target)
				if !ok {
					return errors.New("only a loop has invariant ops")
				}
				licm.Hoist(loop)
				return nil
			})
		},
	}
}

// isolated returns the nearest op that a pass can run on, which is op or holds it.
func isolated(op *mlir.Op) *mlir.Op {
	for !op.Has(mlir.IsolatedFromAbove) && op.Parent() != nil {
		op = op.Parent()
	}
	return op
}

// A PatternSet adds the patterns that an op in transform.apply_patterns names to a driver.
type PatternSet func(op *mlir.Op, d *rewrite.Driver) error

// DefinePatterns lets an op of any dialect stand in transform.apply_patterns.
func DefinePatterns(r *mlir.Registry, def *mlir.OpDef, set PatternSet) { mlir.Attach(r, def, set) }

func applyPatterns(s *Step) error {
	d := rewrite.Driver{MaxRounds: int(max(s.number("max_iterations"), 0)), MaxRewrites: int(max(s.number("max_num_rewrites"), 0))}
	for op := range s.Op.Region(0).Ops() {
		set, ok := mlir.Attached[PatternSet](op.Info())
		if !ok {
			return final(op.Errorf("names no patterns"))
		}
		if err := set(op, &d); err != nil {
			return final(op.Errorf("%v", err))
		}
	}
	return s.within(func(target *mlir.Op) error {
		if err := s.drive(target, d); err != nil || !s.flag("apply_cse") {
			return err
		}
		if err := s.runPasses(isolated(target), cse.Pass); err != nil || target.Erased() {
			return err
		}
		return s.drive(target, d)
	})
}

func (s *Step) configured(name string, options []string) (*pass.Pass, error) {
	known := s.in.run.Passes()
	p := known.Lookup(name)
	if p == nil || p.Name == "transform-interpreter" {
		return nil, final(s.Op.Errorf("cannot run the pass '%s'", name))
	}
	p, err := known.Configure(p, strings.Join(options, " "))
	if err != nil {
		return nil, final(s.Op.Errorf("%v", err))
	}
	return p, nil
}

// runEach runs a pass on each target, and gives those.
func (s *Step) runEach(p *pass.Pass) error {
	return s.within(func(target *mlir.Op) error {
		if p.On == mlir.ModuleDef.Name && target.Def() != mlir.ModuleDef {
			return fmt.Errorf("the pass '%s' runs only on a module", p.Name)
		}
		s.Give(0, target)
		return s.runPasses(target, p)
	})
}

func applyPass(s *Step) error {
	var options []string
	for _, option := range s.Op.Prop("options").(*mlir.DictAttr).Entries() {
		options = append(options, option.Name+"={"+strings.Join(s.optionTexts(option.Value), ",")+"}")
	}
	p, err := s.configured(s.text("pass_name"), options)
	if err != nil {
		return err
	}
	return s.runEach(p)
}

// optionTexts returns the elements of an option's value as a pipeline has them.
func (s *Step) optionTexts(value mlir.Attribute) (texts []string) {
	var elems []mlir.Attribute
	switch value := value.(type) {
	case *mlir.StringAttr:
		return []string{value.Text()}
	case *mlir.IntegerAttr:
		if value.Type() != mlir.I1 {
			return []string{strconv.FormatInt(value.Int64(), 10)}
		}
	case *mlir.ArrayAttr:
		elems = value.Elems()
	}
	if operand := transform.OptionOperand(value, s.Op.OperandGroup(1)); operand != nil {
		for _, param := range s.Params(operand) {
			if !transform.ParamOperandDef.AcceptsAttr(param) && !mlir.AnyArrayAttr.AcceptsAttr(param) {
				elems = append(elems, param)
			}
		}
	} else if !mlir.AnyArrayAttr.AcceptsAttr(value) {
		return []string{value.String()}
	}
	for _, elem := range elems {
		texts = append(texts, s.optionTexts(elem)...)
	}
	return texts
}

func bufferize(s *Step) error {
	for _, name := range []string{"test_analysis_only", "print_conflicts", "dump_alias_sets"} {
		if s.flag(name) {
			return fmt.Errorf("does not support '%s'", name)
		}
	}
	if s.text("memcpy_op") != "memref.copy" {
		return errors.New("copies only with memref.copy")
	}
	options := []string{
		fmt.Sprint("allow-unknown-ops=", s.flag("allow_unknown_ops")),
		fmt.Sprint("bufferize-function-boundaries=", s.flag("bufferize_function_boundaries")),
	}
	if s.Op.Prop("function_boundary_type_conversion") != nil && s.word("function_boundary_type_conversion") == "IdentityLayoutMap" {
		options = append(options, "function-boundary-type-conversion=identity-layout-map")
	}
	p, err := s.configured("one-shot-bufferize", options)
	if err != nil {
		return err
	}
	if !s.flag("bufferize_function_boundaries") {
		// While signatures stay, each function can be done on its own.
		p = p.With()
		p.On = ""
	}
	return s.runEach(p)
}
