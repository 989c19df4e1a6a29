// Command timings times each pass, command and main entry point of gomlir on generated inputs, and prints the tables of
// docs/timings.md. Run it from the root of the checkout:
//
//	go run ./cmd/internal/timings -update docs/timings.md
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	only     = flag.String("only", "", "time only the rows whose names match this `regexp`")
	scale    = flag.Float64("scale", 1, "multiply the steps of the large inputs by this `factor`")
	cpu      = flag.Bool("cpu", false, "give processor time, as suits a busy machine, and not that on the clock")
	program  = flag.String("gomlir", "", "time this `program` from the shell, in place of a fresh build")
	upstream = flag.String("mlir-opt", "mlir-opt-22", "compare with this `program`, if it is installed")
	keep     = flag.String("keep", "", "leave each row's input and output in this `folder`, to profile or to compare two builds")
	update   = flag.String("update", "", "replace the tables at the end of this `page`")
)

// figuresAre starts the part of the page that is generated.
const figuresAre = "\nThe times below are "

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if missing := untimed(); missing != nil {
		return fmt.Errorf("there is no row for %s", strings.Join(missing, ", "))
	}
	chosen, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "timings")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // at worst, temporary files stay
	b, err := newBench(scratch)
	if err != nil {
		return err
	}
	var text strings.Builder
	if *cpu {
		text.WriteString(figuresAre + "milliseconds of processor time, on all cores together.\n")
	} else {
		text.WriteString(figuresAre + "milliseconds on the clock.\n")
	}
	for _, t := range tables() {
		if err := t.write(io.MultiWriter(os.Stdout, &text), b, chosen); err != nil {
			return err
		}
	}
	if *update == "" {
		return nil
	}
	page := filepath.Join(b.root, *update)
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	method, _, _ := strings.Cut(string(old), figuresAre)
	return os.WriteFile(page, []byte(method+text.String()), 0o666)
}

func newBench(scratch string) (b *bench, err error) {
	b = &bench{work: scratch, gomlir: filepath.Join(scratch, "gomlir"), cpu: *cpu}
	if b.root, err = os.Getwd(); err != nil {
		return nil, err
	}
	if *keep != "" {
		if b.work, err = filepath.Abs(*keep); err != nil {
			return nil, err
		}
	}
	if help, err := exec.Command(*upstream, "--help").Output(); err == nil {
		b.upstream, b.upstreamFlags = *upstream, strings.Fields(string(help))
	}
	if *program != "" {
		b.gomlir, err = filepath.Abs(*program)
		return b, err
	}
	if said, err := exec.Command("go", "build", "-o", b.gomlir, "./cmd/gomlir").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building gomlir: %w\n%s", err, said)
	}
	return b, nil
}
