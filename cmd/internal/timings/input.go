package main

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// Each file is a program with five parts. The second to the fourth are repeated for each function, and the third for each
// step in it. $f is the number of the function, $i that of the step, $j that of the next, and $n the count of the steps.
//
//go:embed inputs
var inputs embed.FS

var partMarker = regexp.MustCompile(`(?m)^-- .* --\r?\n`)

// A shape is the size of an input.
type shape struct {
	name             string
	functions, steps int
}

var small = shape{"small", 1, 2}

// shapes returns the small input, and two large ones of about as many steps in all.
func shapes(steps int) []shape {
	const stepsInEach = 4
	return []shape{small, {"many", max(1, steps/stepsInEach), stepsInEach}, {"one", 1, max(1, steps)}}
}

func generate(input string, s shape) (string, error) {
	template, err := inputs.ReadFile("inputs/" + input + ".txt")
	if err != nil {
		return "", err
	}
	parts := partMarker.Split(string(template), -1)
	function := parts[1]
	var steps, text strings.Builder
	for i := range s.steps {
		steps.WriteString(strings.NewReplacer("$i", strconv.Itoa(i), "$j", strconv.Itoa(i+1)).Replace(parts[2]))
	}
	function += steps.String() + strings.ReplaceAll(parts[3], "$n", strconv.Itoa(s.steps))
	for f := range s.functions {
		text.WriteString(strings.ReplaceAll(function, "$f", strconv.Itoa(f)))
	}
	return parts[0] + text.String() + parts[4], nil
}

// The functions below write an input to the current folder.

func asFile(text string) error { return writeFile("in", text) }

func writeFile(name, text string) error { return os.WriteFile(name, []byte(text), 0o666) }

func besideRules(text string) error {
	rules, err := generate("rules", shape{})
	if err == nil {
		err = writeFile("rules", rules)
	}
	if err != nil {
		return err
	}
	return asFile(text)
}

func asManyFiles(text string) error {
	for i, part := range strings.Split(text, "// -----\n")[1:] {
		if err := writeFile(fmt.Sprintf("%d.mlir", i), part); err != nil {
			return err
		}
	}
	return nil
}

func asPackage(text string) error {
	if err := writeFile("go.mod", "module model\n\ngo 1.26\n"); err != nil {
		return err
	}
	return writeFile("model.go", text)
}

func asWorkspace(string) error {
	if err := exec.Command("go", "work", "init").Run(); err != nil {
		return err
	}
	return exec.Command("go", "work", "edit", "-use=./pixel").Run()
}

// asSession writes what an editor sends when it opens a file and shows its outline.
func asSession(text string) error {
	var session strings.Builder
	for _, message := range []string{
		`"id": 1, "method": "initialize", "params": {}`,
		`"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "file:///a.mlir", "text": ` + strconv.Quote(text) + `}}`,
		`"id": 2, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": "file:///a.mlir"}}`,
		`"id": 3, "method": "shutdown"`,
		`"method": "exit"`,
	} {
		message = `{"jsonrpc": "2.0", ` + message + "}"
		fmt.Fprintf(&session, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	return asFile(session.String())
}
