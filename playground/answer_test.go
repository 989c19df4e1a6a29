package playground

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool/standard"
)

func try(t *testing.T, action string, e Experiment) (r response) {
	t.Helper()
	text, err := json.Marshal(request{action, e})
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(answer(t.Context(), standard.New("gomlir"), string(text))), &r))
	return r
}

func example(t *testing.T, name string) Experiment {
	for _, e := range Examples() {
		if e.Name == name {
			return e.Experiment
		}
	}
	t.Fatal("there is no example", name)
	return Experiment{}
}

func titles(r response) (list []string) {
	for _, s := range r.Steps {
		list = append(list, s.Title)
	}
	return list
}

func TestEachExampleIsRewrittenAndComputesTheSame(t *testing.T) {
	require.Len(t, Examples(), 10)
	for _, e := range Examples() {
		t.Run(e.Name, func(t *testing.T) {
			r := try(t, "run", e.Experiment)
			require.Empty(t, r.Problems)
			require.Greater(t, len(r.Steps), 1)
			for _, s := range r.Steps {
				assert.Contains(t, s.Graph, "digraph")
				assert.NotContains(t, s.IR, `.func"`, "the generic form")
			}
			if e.Call != "" {
				require.Len(t, r.Output, 2)
				assert.False(t, r.Output[0].Failed || r.Output[1].Failed, r.Output)
				assert.Equal(t, e.Name != "A wrong rule", r.Output[0].Text == r.Output[1].Text, r.Output)
			}
		})
	}
}

func TestStepsAndReasons(t *testing.T) {
	e := example(t, "A first rule")
	r := try(t, "apply", e)
	assert.Equal(t, []string{"the input", "add-zero on arith.addi", "mul-pow2 on arith.muli"}, titles(r))
	assert.Equal(t, e.IR+"\n", r.Steps[0].IR)
	assert.Contains(t, r.Steps[1].IR, "%by8 = arith.muli %x, %c8")
	assert.Contains(t, r.Steps[2].IR, "%by8 = arith.shli %x, ")
	assert.Contains(t, r.Steps[2].Graph, "value: 3")
	assert.NotContains(t, r.Steps[2].Graph, "overflowFlags")
	require.Len(t, r.Reasons, 2)
	remark := problem{"ir", strings.Index(e.IR, "arith.muli %same, %c10"), "remark", "'mul-pow2' did not apply to 'arith.muli': 'is_pow2(c)' is false"}
	assert.Equal(t, []problem{remark}, r.Reasons[1].Remarks)

	e.Pipeline = "builtin.module(canonicalize, apply-rules{fold=true})"
	assert.Contains(t, titles(try(t, "apply", e)), "fold on arith.addi")
	assert.Contains(t, titles(try(t, "apply", example(t, "Canonicalize"))), "the pass cse")
}

func TestALongRunEndsWithItsResult(t *testing.T) {
	e := Experiment{IR: "func.func @f(%v0: i1) -> i1 {\n", Rules: "same: arith.andi(x, x) => x"}
	for i := range mostSteps + 9 {
		e.IR += fmt.Sprintf("%%v%d = arith.andi %%v%d, %%v%[2]d : i1\n", i+1, i)
	}
	e.IR += fmt.Sprintf("return %%v%d : i1\n}", mostSteps+9)
	r := try(t, "apply", e)
	last := len(r.Steps) - 1
	require.LessOrEqual(t, last, mostSteps)
	assert.Empty(t, r.Steps[0].Graph)
	assert.Equal(t, fmt.Sprintf("the rest of the pipeline, with %d more rewrites", mostSteps+10-last), r.Steps[last].Title)
	assert.Contains(t, r.Steps[last].IR, "return %v0 : i1")
}

func TestErrorsOfAllPanesAreInPlace(t *testing.T) {
	r := try(t, "apply", Experiment{IR: "//\n\"é.😀\"(%x) : (i1) -> ()", Rules: `a: "é.😀"(x) => y`, Pipeline: "cce"})
	var places []string
	for _, p := range r.Problems {
		places = append(places, fmt.Sprint(p.Pane, " ", p.Offset))
	}
	assert.Equal(t, []string{"ir 10", "rules 16", "pipeline 0"}, places)
	assert.Empty(t, r.Steps)
}

func TestErrorsAreInPlaceWhateverALocationSays(t *testing.T) {
	for _, loc := range []string{`loc("a.py":70:3)`, "loc(unknown)"} {
		e := Experiment{IR: "func.func @f() -> i1 {\n  return " + loc + "\n}"}
		problems := try(t, "apply", e).Problems
		require.Len(t, problems, 1)
		assert.Equal(t, fmt.Sprint("ir ", strings.Index(e.IR, "return")), fmt.Sprint(problems[0].Pane, " ", problems[0].Offset))
	}
}

func TestMistakesInThePipelineAndTheCallAreExplained(t *testing.T) {
	r := try(t, "run", Experiment{Pipeline: "--canonicalize --cse", Call: "f"})
	assert.Contains(t, r.Problems[0].Message, "with commas between them")
	assert.Equal(t, "error: there is no function @f\n", r.Output[0].Text)
}

func TestCheckingAndDifferentiating(t *testing.T) {
	out := try(t, "check", example(t, "A wrong rule")).Output
	require.Len(t, out, 2)
	assert.Contains(t, out[0].Text, "WRONG")
	assert.Contains(t, out[1].Text, "changes what @halve does")
	assert.True(t, out[0].Failed && out[1].Failed)

	out = try(t, "check", example(t, "Known bits")).Output
	assert.False(t, out[0].Failed || out[1].Failed, out)

	e := example(t, "A gradient")
	e.Call = "f(0, -2)"
	assert.Equal(t, "-0.0\nd/d%arg0 = -2.0\nd/d%arg1 = 0.0\n", try(t, "differentiate", e).Output[0].Text)
}

func TestCallsAreTakenApart(t *testing.T) {
	for call, want := range map[string]string{
		"main": "main []", "f()": "f []", ` @f (-1, [2, 3], dense<(1, 2)>, "a,)") `: `@f [-1|[2, 3]|dense<(1, 2)>|"a,)"]`,
		"": "", "f(1": "", "f(1,": "", "f([1)": "", "f(1) 2": "", "(1)": "",
	} {
		got := ""
		if name, args, ok := splitCall(call); ok {
			got = name + " [" + strings.Join(args, "|") + "]"
		}
		assert.Equal(t, want, got, call)
	}
}
