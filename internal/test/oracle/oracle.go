// Package oracle runs the tools of LLVM and MLIR 22, with which tests compare gomlir.
//
// A test that needs a missing tool is skipped, unless the environment has CI=true: then it fails.
package oracle

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// Path returns the path of an upstream tool, named without its version: "mlir-opt", "llc", "clang". It also knows "z3".
func Path(t testing.TB, tool string) string {
	t.Helper()
	if tool != "z3" {
		tool += "-22"
	}
	path, err := exec.LookPath(tool)
	if err == nil {
		return path
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed, and comparisons with upstream must run when CI=true", tool)
	} else {
		t.Skipf("%s is not installed, so there is nothing to compare with", tool)
	}
	return ""
}

// Try runs a tool on the input and returns what it wrote. The error is set if the tool did not exit with 0.
func Try(t testing.TB, tool, input string, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.CommandContext(t.Context(), Path(t, tool), args...)
	cmd.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1") // a crash then ends at once
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// Run runs a tool on the input and returns its standard output. It ends the test if the tool fails.
func Run(t testing.TB, tool, input string, args ...string) string {
	t.Helper()
	stdout, stderr, err := Try(t, tool, input, args...)
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", tool, strings.Join(args, " "), err, stderr)
	}
	return stdout
}

var separator = regexp.MustCompile(`(?m)^// -----\n`)

// OptEach gives all the modules to one run of mlir-opt. It returns what was printed for each, which is
// empty for a module that was refused, and the messages for all of them.
func OptEach(t testing.TB, modules []string, args ...string) (outputs []string, stderr string) {
	t.Helper()
	if len(modules) == 0 {
		return nil, ""
	}
	input := strings.Join(modules, "\n// -----\n")
	stdout, stderr, err := Try(t, "mlir-opt", input, append([]string{"--split-input-file"}, args...)...)
	outputs = separator.Split(stdout, -1)
	if len(outputs) != len(modules) {
		t.Fatalf("mlir-opt-22 answered %d of %d modules: %v\n%s", len(outputs), len(modules), err, stderr)
	}
	return outputs, stderr
}
