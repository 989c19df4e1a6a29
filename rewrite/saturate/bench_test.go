package saturate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/rewrite/saturate"
)

const (
	associate = `pure "t.add" associate: "t.add"("t.add"(a, b), c) <=> "t.add"(a, "t.add"(b, c))` + "\n"
	commute   = `commute: "t.add"(a, b) => "t.add"(b, a)`
)

func longSum(n int) string {
	var args, body strings.Builder
	for i := 1; i < n; i++ {
		fmt.Fprintf(&args, ", %%a%d: i64", i)
		fmt.Fprintf(&body, "%%s%d = \"t.add\"(%%s%d, %%a%[1]d) : (i64, i64) -> i64\n", i, i-1)
	}
	return fmt.Sprintf("func.func @f(%%s0: i64%s) -> i64 {\n%sreturn %%s%d : i64\n}", &args, &body, n-1)
}

func TestSumsHaveTheKnownNumberOfForms(t *testing.T) {
	_, reports := run(t, associate+commute, longSum(6), saturate.Config{})
	assert.Equal(t, []int{63, 729 - 128 + 1 + 6}, []int{reports[0].Classes, reports[0].Nodes})
	_, reports = run(t, associate, longSum(20), saturate.Config{})
	assert.Equal(t, []int{210, 21*20*19/6 + 20}, []int{reports[0].Classes, reports[0].Nodes})
}

func BenchmarkSums(b *testing.B) {
	for _, c := range []struct {
		name, rules  string
		terms, nodes int
	}{{"orders", associate + commute, 11, 173_063}, {"bracketings", associate, 80, 85_400}} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, reports := run(b, c.rules, longSum(c.terms), saturate.Config{MaxNodes: 1e8, MaxRounds: 1000})
				require.Equal(b, c.nodes, reports[0].Nodes)
			}
		})
	}
}
