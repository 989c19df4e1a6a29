package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

func controlSteps() map[string]Action {
	return map[string]Action{
		"include": include, "sequence": sequence, "foreach": foreach,
		"print": printOps, "annotate": annotate, "debug.emit_param_as_remark": remarkParams,
		"debug.emit_remark_at": func(s *Step) error {
			return s.remark(s.Ops(s.Op.Operand(0)), s.text("message"))
		},
		"verify": eachOp(func(s *Step, op *mlir.Op) error { return cmp.Or(s.visit(sizeOf(op)), final(verify.Op(op))) }),
	}
}

// arguments returns copies of the operands' handles, which go stale with those because they have the same ops.
func (s *Step) arguments() (args []*handle) {
	for _, v := range s.Op.Operands() {
		args = append(args, s.in.newHandle(s.Ops(v), s.Params(v)))
	}
	return args
}

// enter runs a body, and adds what it yields to the step's results.
func (s *Step) enter(handles frame, body *mlir.Region, args []*handle) error {
	if s.in.depth == maxDepth {
		return final(s.Op.Errorf("exceeds the limit of %d sequences that run in each other", maxDepth))
	}
	s.in.depth++
	suppress := s.Op.Def() != transform.ForeachDef && s.word("failure_propagation_mode") == "suppress"
	results, stop := s.in.blockIn(handles, body.Entry(), args, suppress)
	s.in.depth--
	if stop != nil {
		return stop
	}
	for i, h := range results {
		s.handles[s.Op.Result(i)].append(h, 0, h.len())
	}
	return nil
}

func include(s *Step) error {
	callee := s.in.callees[s.Op]
	if callee == nil || callee.Region(0).Empty() {
		return final(s.Op.Errorf("refers to %s, which has no body here", s.Op.Prop("target")))
	}
	return s.enter(frame{}, callee.Region(0), s.arguments())
}

func sequence(s *Step) error {
	if len(s.Op.Operands()) == 0 {
		return final(s.Op.Errorf("needs an operand within another sequence"))
	}
	return s.enter(s.handles, s.Op.Region(0), s.arguments())
}

func foreach(s *Step) error {
	lists := s.arguments()
	if len(lists) == 0 {
		return nil
	}
	rounds := lists[0].len()
	for _, list := range lists {
		if list.len() != rounds && !s.flag("with_zip_shortest") {
			return fmt.Errorf("has handles of %d and of %d entries", rounds, list.len())
		}
		rounds = min(rounds, list.len())
	}
	for round := range rounds {
		args := make([]*handle, len(lists))
		for i, list := range lists {
			args[i] = &handle{born: list.born}
			args[i].append(list, round, round+1)
		}
		if err := s.enter(s.handles, s.Op.Region(0), args); err != nil {
			return err
		}
	}
	// A later round may have consumed what an earlier one has yielded.
	for _, v := range s.Op.Results() {
		for _, op := range s.Ops(v) {
			if f := s.in.fates[op]; op.Erased() && f.step != nil {
				return final(stale(s.Op, f, op))
			}
		}
	}
	return nil
}

func (s *Step) remark(anchors []*mlir.Op, message string) error {
	for range anchors {
		if err := s.visit(visitsToStart + len(message)); err != nil {
			return err
		}
	}
	for _, op := range anchors {
		s.in.run.Report(&mlir.Diagnostic{Severity: mlir.Remark, Loc: op.Loc(), Message: message})
	}
	return nil
}

func remarkParams(s *Step) error {
	var message strings.Builder
	separator := ""
	if s.Op.Prop("message") != nil {
		message.WriteString(s.text("message"))
		separator = " "
	}
	for _, param := range s.Params(s.Op.Operand(0)) {
		message.WriteString(separator + param.String())
		separator = ", "
	}
	anchors := []*mlir.Op{s.Op}
	if len(s.Op.Operands()) > 1 {
		anchors = s.Ops(s.Op.Operand(1))
	}
	return s.remark(anchors, message.String())
}

func printOps(s *Step) error {
	ops, name := []*mlir.Op{s.in.run.Op}, ""
	if len(s.Op.Operands()) > 0 {
		ops = s.Ops(s.Op.Operand(0))
	}
	if s.Op.Prop("name") != nil {
		name = s.text("name") + " "
	}
	for _, op := range ops {
		if err := s.visit(visitsToStart + sizeOf(op)); err != nil {
			return err
		}
	}
	texts := []string{"[[[ IR printer: " + name + "]]]"}
	options := asm.PrintOptions{AssumeValid: s.flag("assume_verified"), LocalScope: s.flag("use_local_scope")}
	for _, op := range ops {
		if s.flag("skip_regions") {
			texts = append(texts, asm.NewListing(op).Op(op))
		} else {
			texts = append(texts, options.String(op))
		}
	}
	_, err := io.WriteString(s.in.run.Log(), strings.Join(texts, "\n")+"\n")
	return err
}

func annotate(s *Step) error {
	values := []mlir.Attribute{mlir.UnitValue}
	if len(s.Op.Operands()) > 1 {
		values = s.Params(s.Op.Operand(1))
	}
	if targets := len(s.Ops(s.Op.Operand(0))); len(values) != 1 && len(values) != targets {
		return fmt.Errorf("has %d parameters for %d ops", len(values), targets)
	}
	return s.Each(func(target *mlir.Op) error {
		name := s.text("name")
		if name == "" || target.Info().PropIndex(name) >= 0 {
			return errors.New("the name is empty, or that of one of its properties")
		}
		s.SetAttr(target, name, values[s.position%len(values)])
		return nil
	})
}
