package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// A bench runs rows. It changes the current folder.
type bench struct {
	// root is the checkout, and work has a folder for each run.
	root, work       string
	gomlir, upstream string
	upstreamFlags    []string
	cpu              bool
}

// enter makes a fresh folder with the input of a row, and goes there.
func (b *bench) enter(r row, s shape) error {
	folder := filepath.Join(b.work, strings.ReplaceAll(r.name, " ", "")+"."+s.name)
	if err := errors.Join(os.Chdir(b.root), os.RemoveAll(folder), os.MkdirAll(folder, 0o777), os.Chdir(folder), asFile("")); err != nil {
		return err
	}
	text, err := generate(r.input, s)
	if err != nil {
		return err
	}
	if r.write == nil {
		r.write = asFile
	}
	if err := r.write(text); err != nil || r.setup == nil {
		return err
	}
	return b.runTool(r.setup, 0)
}

func (b *bench) expand(args []string) []string {
	args = slices.Clone(args)
	if i := slices.Index(args, "ROOT"); i >= 0 {
		args[i] = b.root
	}
	return args
}

func (b *bench) runTool(args []string, exitCode int) error {
	input, err := os.ReadFile("in")
	if err != nil {
		return err
	}
	var said strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(string(input)), Stderr: &said}
	if code := standard.New("gomlir").Run(context.Background(), streams, b.expand(args)...); code != exitCode {
		return fmt.Errorf("exit code %d: %.500s", code, said.String())
	}
	return nil
}

// fromGo times a call in this process.
func (b *bench) fromGo(r row) (_ time.Duration, err error) {
	call := func() error { return b.runTool(r.args, r.exitCode) }
	if r.fromGo != nil {
		if call, err = r.fromGo(); err != nil {
			return 0, err
		}
	}
	runtime.GC()
	return b.time(call)
}

func (b *bench) time(call func() error) (time.Duration, error) {
	if b.cpu {
		start := processorTime()
		err := call()
		return processorTime() - start, err
	}
	start := time.Now()
	err := call()
	return time.Since(start), err
}

var errTooSlow = errors.New("stopped for taking too long")

// fromShell times a process, which writes to the file output.
func (b *bench) fromShell(program string, args []string, exitCode int, output string, limit time.Duration) (time.Duration, error) {
	in, err := os.Open("in")
	if err != nil {
		return 0, err
	}
	defer func() { _ = in.Close() }() // it was only read
	out, err := os.Create(output)
	if err != nil {
		return 0, err
	}
	defer func() { _ = out.Close() }() // only the process writes to it
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	process := exec.CommandContext(ctx, program, b.expand(args)...)
	process.Stdin, process.Stdout, process.Stderr = in, out, out
	took, err := b.time(process.Run)
	if process.ProcessState == nil {
		return 0, err
	}
	if ctx.Err() != nil {
		return took, errTooSlow
	}
	if code := process.ProcessState.ExitCode(); code != exitCode {
		said, _ := os.ReadFile(output)
		return 0, fmt.Errorf("exit code %d: %.500s", code, said)
	}
	return took, nil
}

// upstreamArgs returns those that make mlir-opt do the work of a row, if it can.
func (b *bench) upstreamArgs(r row) ([]string, bool) {
	if b.upstream == "" || len(r.args) == 0 || r.args[0] != "opt" {
		return nil, false
	}
	for _, arg := range r.args[1:] {
		if name, _, _ := strings.Cut(arg, "="); !slices.ContainsFunc(b.upstreamFlags, func(flag string) bool {
			return flag == name || strings.HasPrefix(flag, name+"[")
		}) {
			return nil, false
		}
	}
	if r.name == "affine-loop-unroll" { // which it runs only on functions
		return []string{"--pass-pipeline=builtin.module(func.func(affine-loop-unroll))"}, true
	}
	return append([]string{"in"}, r.args[1:]...), true
}
