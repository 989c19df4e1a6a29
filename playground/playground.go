// Package playground puts a tool on a static web page, where people can try its dialects, rules and passes.
//
// A program whose main calls [Main] has two commands. "build FOLDER" compiles that same program to WebAssembly and
// writes the page around it, for which it needs Go and npm. "serve FOLDER" shows the page on this machine.
package playground

import (
	"embed"
	"io/fs"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/gomlir/gomlir/tool"
)

// Main makes the program the playground of a tool, and does not return. The page opens with the first example.
func Main(t *tool.Tool, examples ...Example) { run(t, examples) }

// An Experiment is what the panes of the page hold.
type Experiment struct {
	IR    string `json:"ir"`
	Rules string `json:"rules"`
	// Pipeline is a list of passes, such as "canonicalize, cse". The rules are applied first, unless it has
	// apply-rules or saturate, which then use them.
	Pipeline string `json:"pipeline"`
	// Call is what is run and differentiated, such as "f(2.5, [1, 2])".
	Call string `json:"call"`
}

// An Example is an experiment that one button opens.
type Example struct {
	Name string `json:"name"`
	Experiment
}

//go:embed examples/*.txtar
var exampleFiles embed.FS

// Examples returns gomlir's own, which need the dialects and passes of package standard.
func Examples() (examples []Example) {
	names, _ := fs.Glob(exampleFiles, "examples/*.txtar") // The pattern is valid, and the files are embedded.
	for _, name := range names {
		text, _ := exampleFiles.ReadFile(name)
		archive, panes := txtar.Parse(text), map[string]string{}
		for _, file := range archive.Files {
			panes[file.Name] = strings.TrimSpace(string(file.Data))
		}
		experiment := Experiment{IR: panes["ir"], Rules: panes["rules"], Pipeline: panes["pipeline"], Call: panes["call"]}
		examples = append(examples, Example{strings.TrimSpace(string(archive.Comment)), experiment})
	}
	return examples
}
