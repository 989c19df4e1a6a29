package main

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/tool/standard"
)

// A row is one thing to time. Its commands run in a folder of its own, and read the file "in" on standard input.
type row struct {
	name string
	// input names a file in inputs, and steps is the size of the large inputs. Without steps there are none.
	input string
	steps int
	// write puts the input in the folder; the default is asFile.
	write func(text string) error
	// setup has gomlir's arguments for a run that is not timed, and args for that which is. ROOT stands for the checkout.
	setup, args []string
	exitCode    int
	// needs names a program without which the row is left empty.
	needs string
	// fromGo, if set, is timed in place of Tool.Run.
	fromGo entryPoint
}

// passRow returns the row of a pass, which may have options as in a flag. The flags in before prepare its input.
func passRow(flag, input string, steps int, before ...string) row {
	name, options, _ := strings.Cut(flag, "=")
	r := row{name: name, input: input, steps: steps, args: []string{"opt", "--" + flag}, fromGo: runPass(name, options)}
	if input == "integers" {
		r.write = besideRules
	}
	if before != nil {
		r.setup = append([]string{"opt", "-o", "in"}, before...)
	}
	return r
}

func passRows() []row {
	const (
		bufferize = "--one-shot-bufferize=bufferize-function-boundaries"
		own       = "--ownership-based-buffer-deallocation"
		toCF      = "--convert-scf-to-cf"
		chip      = "=chipset=gfx90a"
	)
	return []row{
		passRow("affine-loop-fusion", "affine", 400),
		passRow("affine-loop-invariant-code-motion", "affine", 1000),
		passRow("affine-loop-normalize", "affine", 1000),
		passRow("affine-loop-tile=tile-size=8", "affine", 1000),
		passRow("affine-loop-unroll", "affine", 400),
		passRow("affine-parallelize", "affine", 1000),
		passRow("affine-scalrep", "affine", 1000),
		passRow("amdgpu-lower-kernel-arguments"+chip, "llvm", 2000),
		passRow("amdgpu-simplifylib=prelink=true", "llvm", 2000),
		passRow("amdgpu-use-native=functions=all prelink=true", "llvm", 2000),
		passRow("apply-rules=file=rules", "integers", 4000),
		passRow("arith-expand", "scalars", 1000),
		passRow("arith-unsigned-when-equivalent", "scalars", 1000),
		passRow("buffer-deallocation-pipeline", "buffers", 1000),
		passRow("buffer-deallocation-simplification", "buffers", 1000, own),
		passRow("buffer-hoisting", "buffers", 2000),
		passRow("buffer-loop-hoisting", "buffers", 2000),
		passRow("buffer-results-to-out-params", "buffers", 2000),
		passRow("bufferization-lower-deallocations", "buffers", 1000, own),
		passRow("canonicalize", "scalars", 1000),
		passRow("convert-amdgpu-to-rocdl"+chip, "gpu", 1000),
		passRow("convert-arith-to-llvm", "scalars", 1000),
		passRow("convert-bufferization-to-memref", "buffers", 1000, own),
		passRow("convert-cf-to-llvm", "scalars", 1000, toCF),
		passRow("convert-complex-to-llvm", "numbers", 2000),
		passRow("convert-complex-to-standard", "numbers", 2000),
		passRow("convert-elementwise-to-linalg", "schedule", 2000),
		passRow("convert-enzyme-to-memref", "tapes", 1000),
		passRow("convert-func-to-llvm", "scalars", 1000),
		passRow("convert-gpu-to-rocdl"+chip, "gpu", 1000),
		passRow("convert-index-to-llvm", "scalars", 1000),
		passRow("convert-linalg-to-affine-loops", "tensors", 600, bufferize),
		passRow("convert-linalg-to-loops", "tensors", 600, bufferize),
		passRow("convert-linalg-to-parallel-loops", "tensors", 600, bufferize),
		passRow("convert-math-to-libm", "scalars", 1000),
		passRow("convert-math-to-llvm", "scalars", 1000),
		passRow("convert-remaining-math-to-llvm", "scalars", 1000),
		passRow("convert-scf-to-cf", "scalars", 1000),
		passRow("convert-to-llvm", "scalars", 1000, toCF),
		passRow("convert-ub-to-llvm", "scalars", 1000),
		passRow("convert-vector-to-llvm", "vectors", 1000),
		passRow("convert-vector-to-scf", "vectors", 1000),
		passRow("cse", "scalars", 1000),
		passRow("drop-equivalent-buffer-results", "buffers", 2000),
		passRow("eliminate-empty-tensors", "tensors", 1000),
		passRow("empty-tensor-to-alloc-tensor", "tensors", 1000),
		passRow("enzyme", "floats", 400),
		passRow("enzyme-batch", "batches", 4000),
		passRow("enzyme-simplify-math", "batches", 4000),
		passRow("enzyme-wrap=infn=f0 outfn=g argTys=enzyme_dup,enzyme_const retTys=enzyme_dup", "floats", 1000),
		passRow("expand-realloc", "views", 2000),
		passRow("expand-small-float-casts", "numbers", 600),
		passRow("expand-strided-copy", "views", 2000),
		passRow("expand-strided-metadata", "views", 2000),
		passRow("expand-vector-print", "vectors", 1000),
		passRow("finalize-memref-to-llvm", "buffers", 400),
		passRow("inline", "scalars", 1000),
		passRow("int-range-optimizations", "scalars", 1000),
		passRow("linalg-fold-unit-extent-dims", "tensors", 1000),
		passRow("linalg-fuse-elementwise-ops", "tensors", 1000),
		passRow("linalg-generalize-named-ops", "tensors", 1000),
		passRow("linalg-optimize", "tensors", 100),
		passRow("linalg-specialize-generic-ops", "tensors", 1000),
		passRow("llvm-recognize-reductions", "llvm", 2000),
		passRow("loop-invariant-code-motion", "scalars", 1000),
		passRow("lower-affine", "affine", 1000),
		passRow("lower-to-amdgpu"+chip, "gpu", 1000),
		passRow("lower-to-llvm", "tensors", 100),
		passRow("mem2reg", "llvm", 2000, "--sroa"),
		passRow(bufferize[2:], "tensors", 1000),
		passRow("optimize-allocation-liveness", "buffers", 1000, "--buffer-deallocation-pipeline"),
		passRow(own[2:], "buffers", 1000),
		passRow("prepare-for-go", "affine", 400),
		passRow("print-uniformity", "llvm", 2000),
		passRow("promote-buffers-to-stack", "buffers", 2000),
		passRow("reconcile-unrealized-casts", "buffers", 400,
			toCF, "--finalize-memref-to-llvm", "--convert-arith-to-llvm", "--convert-cf-to-llvm"),
		passRow("remove-unnecessary-enzyme-ops", "tapes", 2000),
		passRow("saturate=rules=rules", "integers", 100),
		passRow("sccp", "scalars", 1000),
		passRow("scf-for-loop-peeling", "scalars", 1000),
		passRow("sroa", "llvm", 2000),
		passRow("stablehlo-legalize-to-linalg", "stablehlo", 1000),
		passRow("strip-debuginfo", "scalars", 1000),
		passRow("symbol-dce", "scalars", 1000),
		passRow("transform-erase-schedule", "schedule", 2000),
		passRow("transform-interpreter", "schedule", 1000),
		passRow("view-op-graph", "scalars", 1000),
	}
}

// commandRow returns the row of a command line. Its name has the words before " | ", which is no argument.
func commandRow(line, input string, steps int) row {
	name, rest, _ := strings.Cut(line, " | ")
	return row{name: name, input: input, steps: steps, args: strings.Fields(name + " " + rest)}
}

func (r row) writing(write func(string) error) row {
	r.write = write
	return r
}

func (r row) after(setup string) row {
	r.setup = strings.Fields(setup)
	return r
}

func (r row) needing(program string) row {
	r.needs = program
	return r
}

func commandRows() []row {
	diff := commandRow("diff | in other", "scalars", 1000).after("opt --cse -o other")
	diff.exitCode = 1
	reduce := commandRow("reduce | in --test", "scalars", 200).needing("sh")
	reduce.args = append(reduce.args, "! grep -q math.erf {}")
	return []row{
		commandRow("opt", "scalars", 2000),
		commandRow("opt --emit-bytecode", "scalars", 2000),
		commandRow("opt --split-input-file", "parts", 4000),
		commandRow("opt --verify-roundtrip", "scalars", 400),
		commandRow("opt --keep-names | --canonicalize", "scalars", 1000),
		commandRow("opt --trace-rewrites | --rules=rules", "integers", 2000).writing(besideRules),
		commandRow("opt --check-rewrites | --rules=rules --solver=none", "integers", 200).writing(besideRules),
		commandRow("translate --mlir-to-llvmir", "llvm", 2000),
		commandRow("translate --import-llvm", "llvm", 2000).after("translate --mlir-to-llvmir -o in"),
		commandRow("translate --mlir-to-go | --go-package=p", "scalars", 400),
		commandRow("run | -e f0 in 3 0.5 100", "scalars", 1000),
		commandRow("run --native | -e f0 in 3 0.5 100", "scalars", 0),
		commandRow("prove | --solver=z3 in other", "parts", 400).after("opt --convert-to-llvm -o other").needing("z3"),
		commandRow("grad | -e f0 in 0.5 10", "floats", 400),
		commandRow("gradcheck | -e f0 in 0.5 10", "floats", 400),
		commandRow("derive", "go", 200).writing(asPackage),
		commandRow("header", "parts", 0),
		commandRow("fmt", "scalars", 1000),
		commandRow("fmt -l .", "parts", 4000).writing(asManyFiles),
		diff,
		commandRow("cost | --target=x86-64-v3", "scalars", 1000),
		reduce,
		commandRow("rules check | --solver=z3", "rules", 16).needing("z3"),
		commandRow("rules check --solver=none", "rules", 16),
		commandRow("rules find | --solver=z3 --ops=arith.addi,arith.andi,arith.ori", "parts", 0).needing("z3"),
		commandRow("rules find --from | in --solver=z3", "integers", 200).needing("z3"),
		commandRow("doc | llvm", "parts", 0),
		commandRow("new | pixel --replace ROOT", "parts", 0),
		commandRow("gen | ./pixel", "parts", 0).writing(asWorkspace).after("new pixel --replace ROOT"),
		commandRow("lsp", "scalars", 1000).writing(asSession),
		commandRow("completion | words -- opt --co", "parts", 0),
	}
}

// untimed lists the passes and commands that have no row.
func untimed() (missing []string) {
	t, passes, commands := standard.New("gomlir"), passRows(), commandRows()
	for _, p := range t.Passes {
		if !slices.ContainsFunc(passes, func(r row) bool { return r.name == p.Name }) {
			missing = append(missing, "--"+p.Name)
		}
	}
	for _, c := range t.Commands {
		if !slices.ContainsFunc(commands, func(r row) bool { return r.args[0] == c.Name }) {
			missing = append(missing, c.Name)
		}
	}
	return missing
}
