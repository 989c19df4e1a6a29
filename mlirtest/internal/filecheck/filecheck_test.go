package filecheck

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
)

const input = `func @a(%x: i32) {
  %0 =   add %x, %x
  %1 = mul %0, %x
  ret [[1, 2]]

func @b() {
  nop
  nop
}
`

var cases = []struct{ checks, failure string }{
	{"// CHECK: %0 = add\n// CHECK: ret", ""},
	{"CHECK: ret\nCHECK: add", "2: CHECK: add: not found (at line 4 of the output)"},
	{"CHECK: add\nCHECK-NEXT: mul\nCHECK-SAME: %x", ""},
	{"CHECK: add\nCHECK-NEXT: ret", "not on the line after"},
	{"CHECK: add\nCHECK-NEXT: %x", "not on the line after"},
	{"CHECK: add\nCHECK-SAME: mul", "not on the line of"},
	{"CHECK: ret\nCHECK-EMPTY:\nCHECK-NEXT: @b", ""},
	{"CHECK: mul\nCHECK-EMPTY:", "not empty"},
	{"CHECK: mul\nCHECK-NOT: add", ""},
	{"CHECK: add\nCHECK-NOT: mul\nCHECK: ret", "CHECK-NOT: mul: matches (at line 3"},
	{"CHECK-NOT: nop", "matches"},
	{"CHECK-LABEL: @a\nCHECK-NOT: nop\nCHECK-LABEL: @b\nCHECK-NEXT: nop", ""},
	{"CHECK-LABEL: @a\nCHECK: nop\nCHECK-LABEL: @b", "2: CHECK: nop: not found"},
	{"CHECK-DAG: mul\nCHECK-DAG: add\nCHECK: ret", ""},
	{"CHECK-DAG: ret\nCHECK-DAG: add\nCHECK: mul", "3: CHECK: mul: not found"},
	{"CHECK-DAG: nop\nCHECK-DAG: nop", ""},
	{"CHECK-DAG: mul\nCHECK-DAG: mul", "2: CHECK-DAG: mul: not found"},
	{"CHECK-DAG: add\nCHECK-NOT: mul\nCHECK-DAG: ret", "matches"},
	{"CHECK-COUNT-2: nop\nCHECK-NOT: nop", ""},
	{"CHECK-COUNT-3: nop", "not found"},
	{"CHECK: {{^}}func @b() {{[{]$}}", ""},
	{"CHECK: add{{[^z]*}}mul", "not found"},
	{"CHECK: %[[S:[0-9]+]] = add\nCHECK: mul %[[S]],", ""},
	{"CHECK: %[[S:.*]] = add\nCHECK: %[[S]] = mul", `with S = "0"`},
	{"CHECK: add [[X:.*]], [[X]]\nCHECK: , [[X]]", ""},
	{"CHECK: mul [[X:%.]], [[X]]", "not found"},
	{"CHECK: [[X]]", "X is not defined"},
	{"CHECK{LITERAL}: ret [[1, 2]]", ""},
	{"CHECK: ret [[1, 2]]", "not a variable's name"},
	{"CHECK: %[[@LINE-1]] = add", ""},
	{"COM: CHECK: absent\nMYCHECK: absent\nCHECK-OTHER: absent\nCHECK: add", ""},
	{"CHECK-NEXT: add", "no previous match"},
	{"CHECK:", "empty"},
	{"CHECK: {{(}}", "missing closing )"},
	{"nothing", "no directive has the prefix CHECK"},
}

func TestCheck(t *testing.T) {
	for _, c := range cases {
		err := Check(c.checks, input)
		if c.failure == "" {
			assert.NoError(t, err, c.checks)
		} else {
			assert.ErrorContains(t, err, c.failure, c.checks)
		}
	}
}

func TestVerdictsAreFileChecks(t *testing.T) {
	file := filepath.Join(t.TempDir(), "checks")
	for _, c := range cases {
		require.NoError(t, os.WriteFile(file, []byte(c.checks+"\n"), 0o666))
		_, stderr, err := oracle.Try(t, "FileCheck", input, file)
		assert.Equal(t, c.failure == "", err == nil, "%s\n%s", c.checks, stderr)
	}
}

func TestPrefixes(t *testing.T) {
	checks := "CHECK: absent\nA: add\nB-NEXT: mul"
	assert.NoError(t, Check(checks, input, "A", "B"))
	assert.True(t, Has(checks, "B"))
	assert.False(t, Has(checks, "C"))
}

func TestMisspeltDirectiveIsAnError(t *testing.T) {
	for _, name := range []string{"CHECK-NXT", "CHECK_NEXT", "CHECK-LABLE", "CHECK-not"} {
		assert.ErrorContains(t, Check("CHECK: add\n"+name+": mul", input), "unknown kind")
	}
}
