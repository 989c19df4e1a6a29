package mlirtest

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlirtest/internal/filecheck"
	"github.com/gomlir/gomlir/tool"
)

// A pipeline is one RUN comment.
type pipeline struct {
	line   int
	stages []stage
}

// A stage is FileCheck or a command of the tool, with its arguments.
type stage struct {
	args                  []string
	mustFail, mergeErrors bool
}

const fileCheck = "FileCheck"

var (
	runComment  = regexp.MustCompile(`^\s*(?://|;)\s*RUN:(.*)`)
	separator   = regexp.MustCompile(`(?m)^// -----\r?$`)
	expectation = regexp.MustCompile(`expected-(error|warning|remark|note)\b`)
	shellWord   = regexp.MustCompile(`\||(?:[^\s|'"]+|'[^']*'|"[^"]*")+|['"]`)
	quoted      = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
)

func parseScript(commands *tool.Tool, path, text string) ([]*pipeline, error) {
	var runs []*pipeline
	var command, all string
	for i, line := range strings.Split(text, "\n") {
		m := runComment.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		var continued bool
		if command, continued = strings.CutSuffix(command+strings.TrimRight(m[1], " \t\r"), `\`); continued {
			continue
		}
		stages, err := parsePipeline(commands, path, command)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		runs, all, command = append(runs, &pipeline{i + 1, stages}), all+command, ""
	}
	if command != "" {
		return nil, fmt.Errorf("%s: the last RUN comment ends in a backslash", path)
	}
	if runs == nil {
		runs = []*pipeline{{1, []stage{{args: []string{"opt", path}}}}}
	}
	for _, run := range runs {
		first := &run.stages[0]
		if first.args[0] == "opt" && separator.MatchString(text) && !strings.Contains(all, "-split-input-file") {
			first.args = append(first.args, "--split-input-file")
		}
		if expectation.MatchString(text) && !strings.Contains(all, "-verify-diagnostics") {
			first.args = append(first.args, "--verify-diagnostics")
		}
		if filecheck.Has(text) && !strings.Contains(all, fileCheck) {
			run.stages = append(run.stages, stage{args: []string{fileCheck}})
		}
	}
	return runs, nil
}

func parsePipeline(commands *tool.Tool, path, command string) ([]stage, error) {
	substitute := strings.NewReplacer("%s", path, "%S", filepath.Dir(path), "%%", "%")
	stages := make([]stage, 1)
	for _, word := range shellWord.FindAllString(command, -1) {
		switch s := &stages[len(stages)-1]; {
		case word == `'` || word == `"`:
			return nil, errors.New("a quote is not closed")
		case word == "|":
			stages = append(stages, stage{})
		case word == "not" && s.args == nil:
			s.mustFail = true
		case word == "2>&1":
			s.mergeErrors = true
		case word == "<" && len(stages) == 1: // the file that follows becomes an argument
		case strings.ContainsAny(word[:1], "<>&;") || strings.HasPrefix(word, "2>"):
			return nil, fmt.Errorf("there is no shell to understand %s", word)
		default:
			s.args = append(s.args, substitute.Replace(quoted.ReplaceAllString(word, "$1$2")))
		}
	}
	for i := range stages {
		s := &stages[i]
		if s.args = asCommand(commands, path, s.args); s.args[0] == fileCheck && (i == 0 || s.mustFail) {
			return nil, errors.New(`FileCheck must follow a "|" directly`)
		}
	}
	if !slices.Contains(stages[0].args, path) && !strings.Contains(command, "%S") {
		stages[0].args = append(stages[0].args, path)
	}
	return stages, nil
}

// asCommand replaces the program's name, if there is one, by the name of the tool's command.
func asCommand(commands *tool.Tool, path string, args []string) []string {
	switch {
	case len(args) == 0 || strings.HasPrefix(args[0], "-") || args[0] == path:
		return append([]string{"opt"}, args...)
	case args[0] == fileCheck || commands.Command(args[0]) != nil:
		return args
	case len(args) > 1 && commands.Command(args[1]) != nil: // gomlir opt
		return args[1:]
	}
	if name := args[0][strings.LastIndexByte(args[0], '-')+1:]; commands.Command(name) != nil { // mlir-opt
		args[0] = name
	} else if args[0] == commands.Name {
		args[0] = "opt"
	}
	return args
}
