// Command apicheck prints the ways in which the module in the current folder breaks a list of promised names,
// and fails if there are any. It makes a module of the list, and has apidiff compare the two.
//
//	go run ./tests/release/apicheck .ci/released/api.txtar
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: apicheck LIST")
	}
	list, err := txtar.ParseFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	found, err := breaks(".", list)
	if err != nil {
		log.Fatal(err)
	}
	if found != "" {
		log.Fatalf("These changes break a release:\n%s", found)
	}
}

// breaks returns what apidiff finds incompatible between the list and the module in dir.
func breaks(dir string, list *txtar.Archive) (string, error) {
	// The stubs' module declares no tools, so it needs the program's path.
	apidiff, err := run(".", "go", "tool", "-n", "apidiff")
	if err != nil {
		return "", err
	}
	module, err := run(dir, "go", "list", "-m")
	if err != nil {
		return "", err
	}
	stubs, err := makeStubs(dir, module, list)
	if err != nil {
		return "", err
	}
	work, err := os.MkdirTemp("", "apicheck")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := os.CopyFS(work, stubs); err != nil {
		return "", err
	}
	promised := filepath.Join(work, "promised.zip")
	if _, err := run(work, apidiff, "-m", "-w", promised, module); err != nil {
		return "", fmt.Errorf("the list does not compile: %w", err)
	}
	// A promised type may have moved to an internal package.
	return run(dir, apidiff, "-m", "-incompatible", "-allow-internal", promised, module)
}

// run returns what a program prints.
func run(dir, program string, args ...string) (string, error) {
	var errs strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &errs
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, &errs)
	}
	return strings.TrimSpace(string(out)), nil
}
