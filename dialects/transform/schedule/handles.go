package schedule

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
)

func handleSteps() map[string]Action {
	return map[string]Action{
		"structured.match": finding(match),
		"cast":             finding(func(_ *Step, op *mlir.Op) ([]*mlir.Op, error) { return []*mlir.Op{op}, nil }),
		"select": finding(func(s *Step, op *mlir.Op) ([]*mlir.Op, error) {
			return slices.DeleteFunc([]*mlir.Op{op}, func(op *mlir.Op) bool { return op.Name() != s.text("op_name") }), nil
		}),
		"get_parent_op":           finding(parent),
		"get_producer_of_operand": finding(producer),
		"get_consumers_of_result": finding(consumers),
		"merge_handles":           merge,
		"split_handle":            splitHandle,
		"replicate":               replicate,
		"param.constant": func(s *Step) error {
			s.GiveParams(0, s.Op.Prop("value"))
			return nil
		},
		"num_associations": func(s *Step) error {
			s.GiveParams(0, s.Context().IntAttr(mlir.I64, int64(s.handles[s.Op.Operand(0)].len())))
			return nil
		},
	}
}

// finding returns the action that gives what find does for each target.
func finding(find func(s *Step, target *mlir.Op) ([]*mlir.Op, error)) Action {
	return func(s *Step) error {
		result := s.handles[s.Op.Result(0)]
		for _, target := range s.Ops(s.Op.Operand(0)) {
			found, err := find(s, target)
			if err != nil {
				return s.failureAt(target, err)
			}
			s.Give(0, found...)
			if result.len() > s.in.limit {
				return nil
			}
		}
		if s.flag("deduplicate") || s.Op.Def() == transform.Def("structured.match") {
			result.ops = distinct(result.ops)
		}
		return nil
	}
}

func distinct[T comparable](list []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(list, func(x T) bool {
		repeats := seen[x]
		seen[x] = true
		return repeats
	})
}

// match finds inner ops before those around them. It passes over the steps of schedules.
func match(s *Step, root *mlir.Op) (found []*mlir.Op, _ error) {
	for op := range root.WalkPost() {
		if err := s.visit(1); err != nil {
			return nil, err
		}
		if (op.Def() == nil || op.Info().Dialect().Def() != transform.Dialect) && s.matches(op) {
			found = append(found, op)
		}
	}
	return found, nil
}

func (s *Step) matches(op *mlir.Op) bool {
	isName := func(name mlir.Attribute) bool { return mlir.StringValue(name) == op.Name() }
	if names, ok := s.Op.Prop("ops").(*mlir.ArrayAttr); ok && !slices.ContainsFunc(names.Elems(), isName) {
		return false
	}
	if s.Op.Prop("interface") != nil && !implements(op, s.word("interface")) {
		return false
	}
	for _, want := range mlir.Cast[*mlir.DictAttr](s.Op.Prop("op_attrs")).Entries() {
		if op.Attr(want.Name) != want.Value && (op.Info().PropIndex(want.Name) < 0 || op.Prop(want.Name) != want.Value) {
			return false
		}
	}
	if t, ok := s.Op.Prop("filter_result_type").(mlir.Type); ok && !mlir.HaveTypes(op.Results(), []mlir.Type{t}) {
		return false
	}
	if s.Op.Prop("filter_operand_types") == nil {
		return true
	}
	types := mlir.TypesValue(s.Op.Prop("filter_operand_types"))
	if len(types) == 1 {
		types = slices.Repeat(types, len(op.Operands()))
	}
	return mlir.HaveTypes(op.Operands(), types)
}

func implements(op *mlir.Op, name string) bool {
	switch name {
	case "LinalgOp":
		return mlir.Is[linalg.Structured](op)
	case "LoopLikeInterface":
		return mlir.Is[loops.Structured](op)
	}
	_, ok := tiling.Of(op)
	return ok
}

func parent(s *Step, op *mlir.Op) ([]*mlir.Op, error) {
	left := s.number("nth_parent")
	for op != s.in.run.Op {
		op = op.Parent()
		if s.flag("isolated_from_above") && !op.Has(mlir.IsolatedFromAbove) || s.Op.Prop("op_name") != nil && op.Name() != s.text("op_name") {
			continue
		}
		left--
		if left == 0 {
			return []*mlir.Op{op}, nil
		}
	}
	if s.flag("allow_empty_results") {
		return nil, nil
	}
	return nil, errors.New("it is in no such op")
}

func producer(s *Step, op *mlir.Op) ([]*mlir.Op, error) {
	i := s.number("operand_number")
	if i < 0 || i >= int64(len(op.Operands())) || op.Operand(int(i)).IsArg() {
		return nil, fmt.Errorf("no op gives it an operand %d", i)
	}
	return []*mlir.Op{op.Operand(int(i)).Op()}, nil
}

func consumers(s *Step, op *mlir.Op) ([]*mlir.Op, error) {
	i := s.number("result_number")
	if i < 0 || i >= int64(len(op.Results())) {
		return nil, fmt.Errorf("it has no result %d", i)
	}
	users := slices.Collect(op.Result(int(i)).Users())
	return distinct(users), s.visit(len(users))
}

func merge(s *Step) error {
	merged := s.handles[s.Op.Result(0)]
	for _, v := range s.Op.Operands() {
		if merged.len() <= s.in.limit {
			merged.append(s.handles[v], 0, s.handles[v].len())
		}
	}
	if s.flag("deduplicate") {
		merged.ops, merged.params = distinct(merged.ops), distinct(merged.params)
	}
	return nil
}

func splitHandle(s *Step) error {
	whole, parts := s.handles[s.Op.Operand(0)], len(s.Op.Results())
	isExcused := !s.flag("fail_on_payload_too_small") || whole.len() == 0 && s.flag("pass_through_empty_handle")
	if whole.len() > parts && s.Op.Prop("overflow_result") == nil || whole.len() < parts && !isExcused {
		return fmt.Errorf("has %d results for a handle of %d entries", parts, whole.len())
	}
	for i := range whole.len() {
		part := i
		if i >= parts {
			part = int(s.number("overflow_result"))
		}
		s.handles[s.Op.Result(part)].append(whole, i, i+1)
	}
	return nil
}

func replicate(s *Step) error {
	for i, v := range s.Op.Operands()[1:] {
		result := s.handles[s.Op.Result(i)]
		for n := len(s.Ops(s.Op.Operand(0))); n > 0 && result.len() <= s.in.limit; n-- {
			result.append(s.handles[v], 0, s.handles[v].len())
		}
		if err := s.visit(result.len()); err != nil {
			return err
		}
	}
	return nil
}
