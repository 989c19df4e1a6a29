package schedule_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/transform/schedule"
	"github.com/gomlir/gomlir/internal/test/linalgtest"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
)

var seeds = flag.Int("seeds", 600, "the number of random schedules")

// A scheduler writes random steps, each for the op that the one before has left.
type scheduler struct {
	*rand.Rand
	loops, names int
	onMemRefs    bool
	text         string
	used         []string
}

// step writes one with so many results, and returns their name.
func (s *scheduler) step(results int, name, rest string, operands ...string) string {
	s.names++
	s.used = append(s.used, name)
	types := func(n int) string { return strings.Join(slices.Repeat([]string{"!transform.any_op"}, n), ", ") }
	s.text += fmt.Sprintf("%%h%d:%d = transform.%s %s : (%s) -> (%s)\n", s.names, results, name, rest,
		types(max(len(operands), 1)), types(results))
	return fmt.Sprintf("%%h%d#", s.names)
}

func (s *scheduler) ending(name, rest string) string {
	s.used = append(s.used, name)
	s.text += fmt.Sprintf("transform.%s %s : !transform.any_op\n", name, rest)
	return ""
}

func list(numbers []int) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }

// sizes returns one for each loop, and how many of them are not 0.
func (s *scheduler) sizes() (text string, cut int) {
	sizes := make([]int, s.loops)
	for i := range sizes {
		sizes[i] = s.IntN(2) * (1 + s.IntN(4))
	}
	sizes[s.IntN(s.loops)] = 1 + s.IntN(4)
	return list(sizes), len(slices.DeleteFunc(sizes, func(n int) bool { return n == 0 }))
}

// next writes a step for op, and returns the handle to go on with, if there is one.
func (s *scheduler) next(op string) string {
	sizes, cut := s.sizes()
	if s.onMemRefs && s.IntN(4) == 0 {
		return s.step(1, "structured.promote", op+" {operands_to_promote = [0, 2]"+[]string{"}", ", use_alloca}"}[s.IntN(2)]) + "0"
	}
	switch order := list(s.Perm(s.loops)); s.IntN(16) {
	case 0, 1:
		return s.step(1+cut, "structured.tile_using_for", op+" tile_sizes "+sizes+" interchange = "+order) + "0"
	case 2:
		return s.forall(op, sizes)
	case 3:
		return s.step(1+cut, "structured.fuse", op+" tile_sizes "+sizes+" interchange "+order) + "0"
	case 4:
		return s.step(1, "structured.interchange", op+" iterator_interchange = "+order) + "0"
	case 5:
		return s.step(4, "structured.tile_reduction_using_for", op+" by tile_sizes = "+sizes) + "1"
	case 6:
		return s.step(4, "structured.tile_reduction_using_forall", op+" by "+[]string{"num_threads", "tile_sizes"}[s.IntN(2)]+" = "+sizes) + "1"
	case 7:
		s.loops++
		return s.step(4, "structured.split_reduction", op+" {split_factor = 2"+[]string{"}", ", inner_parallel}"}[s.IntN(2)]) + "2"
	case 8:
		s.names++
		s.text += fmt.Sprintf("%%h%d = ", s.names)
		s.ending("structured.split", fmt.Sprintf("%s after %d {dimension = %d}", op, 1+s.IntN(4), s.IntN(s.loops)))
		return fmt.Sprint("%h", s.names)
	case 9:
		return s.step(3, "structured.pad", op+[]string{"", " pad_to_multiple_of " + sizes}[s.IntN(2)]+" {nofold_flags = [1]}") + "0"
	case 10:
		return s.step(2, "structured.pad_tiling_interface", op+" to padding_sizes "+sizes+[]string{"", " pad_to_multiple_of"}[s.IntN(2)]) + "0"
	case 11:
		s.loops += cut
		return s.step(1, "structured.pack", op+" packed_sizes = "+sizes) + "0"
	case 12:
		return s.step(1, []string{"structured.generalize", "structured.scalarize"}[s.IntN(2)], op) + "0"
	case 13:
		return s.reshapeLoop(s.step(1+cut, "structured.tile_using_for", op+" tile_sizes "+sizes) + fmt.Sprint(1+s.IntN(cut)))
	}
	shape := make([]int, s.loops)
	for i := range shape {
		shape[i] = []int{1, 2, 4, 7}[s.IntN(4)]
	}
	if s.IntN(2) == 0 {
		op = s.step(1+s.loops, "structured.tile_using_for", op+" tile_sizes "+list(shape)) + "0"
	}
	return s.ending("structured.vectorize", op+" vector_sizes "+list(shape))
}

func (s *scheduler) forall(op, sizes string) string {
	var producer string
	if s.names == 1 && s.IntN(2) == 0 {
		producer = s.step(1, "get_producer_of_operand", fmt.Sprintf("%s[%d]", op, s.IntN(3))) + "0"
	}
	tiled := s.step(2, "structured.tile_using_forall", op+[]string{" tile_sizes ", " num_threads "}[s.IntN(2)]+sizes)
	if producer != "" {
		s.step(2, "structured.fuse_into_containing_op", producer+" into "+tiled+"1", "", "")
	}
	if s.IntN(3) > 0 {
		return tiled + "0"
	}
	s.step(1, "loop.forall_to_for", tiled+"1")
	return ""
}

func (s *scheduler) reshapeLoop(loop string) string {
	if s.IntN(2) == 0 {
		return s.ending("loop.unroll", fmt.Sprintf("%s {factor = %d}", loop, 1+s.IntN(3)))
	}
	s.step(2, "loop.peel", fmt.Sprintf("%s {peel_front = %t}", loop, s.IntN(2) == 0))
	return ""
}

func withSchedule(program, steps string) string {
	return program + "module attributes {transform.with_named_sequence} {\n" +
		"transform.named_sequence @__transform_main(%module: !transform.any_op) {\n" + steps + "transform.yield\n}\n}\n"
}

// Whether or not its steps apply, a schedule leaves a valid program that gives the same, however that is then compiled.
func TestRandomSchedules(t *testing.T) {
	applied := map[string]int{}
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(1, uint64(seed)))
		program := linalgtest.New(random, "i32", []int{0, 1, 2, 3, 4, 4, 5, 6, 6, 7}[min(seed%4, 1):])
		s := &scheduler{Rand: random, loops: program.Loops, onMemRefs: seed%5 == 0}
		op := s.step(1, "structured.match", "attributes {root} in %module") + "0"
		for steps := 1 + s.IntN(3); steps > 0 && op != ""; steps-- {
			op = s.next(op)
		}
		text := withSchedule(program.Text, s.text)
		module := tooltest.Parse(t, text)
		want, err := tooltest.Call(module, "main")
		require.NoError(t, err, "seed %d:\n%s", seed, text)
		same := func(steps ...pass.Step) {
			require.NoError(t, pass.Apply(module, steps...), "seed %d:\n%s", seed, text)
			got, err := tooltest.Call(module, "main")
			require.NoError(t, err, "seed %d:\n%s\n%s", seed, text, module)
			require.Equal(t, want, got, "seed %d:\n%s\n%s", seed, text, module)
		}
		if s.onMemRefs {
			same(bufferize.Pass)
		}
		if err := pass.Apply(module, schedule.Pass); err != nil {
			require.Regexp(t, "does not apply to|needs one op", err.Error(), "seed %d:\n%s", seed, text)
		} else {
			for _, name := range s.used {
				applied[name]++
			}
		}
		same(schedule.Eraser)
		if seed%2 == 0 {
			same(canonicalize.Pass)
		}
		if seed%3 == 0 {
			same(bufferize.Pass)
			require.NoError(t, pass.Apply(module, lower.ToLLVM), "seed %d:\n%s", seed, text)
		}
	}
	t.Log(applied)
	assert.Len(t, applied, 21, "some steps never applied")
}
