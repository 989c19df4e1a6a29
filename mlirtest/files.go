package mlirtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/mlirtest/internal/filecheck"
	"github.com/gomlir/gomlir/tool"
)

// RunFiles runs each file that matches a pattern, such as "testdata/*.mlir", as a subtest. It starts no
// process: the commands are those of the given tool.
//
// Each RUN comment of a file is one run. It holds flags for opt, or a pipeline as upstream's tests write it:
//
//	// RUN: --canonicalize
//	// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | FileCheck %s --check-prefix=BACK
//
// A command may start with "not", and end with "2>&1". %s is the file, and %S its folder. A file without a
// RUN comment is given to opt.
//
// What a file needs and none of its RUN comments mention is added to all: --split-input-file if it has a
// "// -----" line, --verify-diagnostics if it has a comment such as "expected-error @below {{text}}", and
// FileCheck if it has CHECK comments. Those are matched as LLVM's FileCheck does, without numeric variables.
func RunFiles(t *testing.T, commands *tool.Tool, pattern string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if err := runFile(t.Context(), commands, path); err != nil {
				t.Error(err)
			}
		})
	}
}

func runFile(ctx context.Context, commands *tool.Tool, path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	runs, err := parseScript(commands, path, string(data))
	errs := []error{err}
	for _, run := range runs {
		if err := run.execute(ctx, commands, path); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", path, run.line, err))
		}
	}
	return errors.Join(errs...)
}

func (p *pipeline) execute(ctx context.Context, commands *tool.Tool, path string) error {
	var piped string
	for _, s := range p.stages {
		if s.args[0] == fileCheck {
			if err := runFileCheck(s.args[1:], path, piped); err != nil {
				return fmt.Errorf("FileCheck failed\n%w", err)
			}
			continue
		}
		var stdout, stderr bytes.Buffer
		streams := tool.Streams{Stdin: strings.NewReader(piped), Stdout: &stdout, Stderr: &stderr}
		if s.mergeErrors {
			streams.Stderr = &stdout
		}
		if code := commands.Run(ctx, streams, s.args...); (code != 0) != s.mustFail {
			return fmt.Errorf("%s: exit code %d\n%s", strings.Join(s.args, " "), code, streams.Stderr)
		}
		piped = stdout.String()
	}
	return nil
}

func runFileCheck(args []string, path, input string) error {
	var prefixes []string
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		switch {
		case args[i] == name:
			path = name
		case name != "check-prefix" && name != "check-prefixes":
			return fmt.Errorf("the flag %s is not supported", args[i])
		case !hasValue && i+1 < len(args):
			i++
			value = args[i]
			fallthrough
		default:
			prefixes = append(prefixes, strings.Split(value, ",")...)
		}
	}
	checks, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = filecheck.Check(string(checks), input, prefixes...)
	if failure, ok := errors.AsType[*filecheck.Error](err); ok {
		return fmt.Errorf("%s:%w\n%s", path, err, around(input, failure.InputLine))
	}
	return err
}

// around returns numbered lines of text, from a little before the given one.
func around(text string, line int) string {
	const before, after = 5, 25
	var shown strings.Builder
	for i, content := range strings.Split(text, "\n") {
		if number := i + 1; line > 0 && number >= line-before && number <= line+after {
			fmt.Fprintf(&shown, "%5d | %s\n", number, content)
		}
	}
	return shown.String()
}
