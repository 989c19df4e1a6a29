package oracle

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

type verdict struct {
	testing.TB
	skipped, failed bool
}

func (v *verdict) Skipf(string, ...any)  { v.skipped = true }
func (v *verdict) Fatalf(string, ...any) { v.failed = true }

func TestMissingToolSkipsExceptInCI(t *testing.T) {
	for ci, want := range map[string]verdict{"": {t, true, false}, "true": {t, false, true}} {
		t.Setenv("CI", ci)
		got := verdict{TB: t}
		Path(&got, "no-such-tool")
		assert.Equal(t, want, got)
	}
}

func TestOptEach(t *testing.T) {
	outputs, stderr := OptEach(t, []string{"module @a {}", "nonsense", "module @b {}"})
	assert.Equal(t, []string{"module @a {\n}\n\n", "", "module @b {\n}\n\n"}, outputs)
	assert.Contains(t, stderr, "nonsense")
}
