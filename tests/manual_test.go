package tests

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// gomlir runs a command in this process, and returns its exit code and all that it wrote.
func gomlir(t *testing.T, input string, args ...string) (int, string) {
	var output strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(input), Stdout: &output, Stderr: &output}
	return standard.New("gomlir").Run(t.Context(), streams, args...), output.String()
}

func assertRuns(t *testing.T, input string, args ...string) {
	code, output := gomlir(t, input, args...)
	assert.Zero(t, code, output)
}

func TestManualBlocks(t *testing.T) {
	blocks, _ := manual(t)
	source := readSource(t)
	for _, block := range blocks {
		t.Run(block.String(), func(t *testing.T) {
			switch block.language {
			case "sh":
				newShell(t, block.page).assertSucceeds(block.text)
			case "console":
				newShell(t, block.page).assertSession(block.text)
			case "mlir":
				assertValidIR(t, block.text)
			case "rules":
				assertRuns(t, block.text, "rules", "check")
			case "c":
				oracle.Run(t, "clang", block.text, "-fsyntax-only", "-include", "stdint.h", "-x", "c", "-")
			case "go":
				assert.True(t, slices.ContainsFunc(source.tested, excerptOf(block.text)), "no test or example has this text:\n%s", block.text)
			case "json":
				assert.True(t, json.Valid([]byte(block.text)), block.text)
			case "lua", "toml": // the settings of an editor, which must start the server
				command := regexp.MustCompile(`(?s)"gomlir".*?"(\w+)"`).FindStringSubmatch(block.text)
				require.NotNil(t, command, block.text)
				assertRuns(t, "", command[1])
			default:
				t.Errorf("no test reads a block in the language %q", block.language)
			}
		})
	}
}

// assertValidIR verifies text, or else the file in testdata/manual that it is a part of.
func assertValidIR(t *testing.T, text string) {
	if strings.HasPrefix(text, "irdl.") {
		assertRuns(t, text, "doc", "--irdl-file=-")
		return
	}
	files, _ := filepath.Glob("testdata/manual/*.mlir")
	for _, file := range files {
		if whole, _ := os.ReadFile(file); excerptOf(text)(squeeze(string(whole))) {
			text = string(whole)
		}
	}
	assertRuns(t, text, "opt")
}

var (
	callsTool   = regexp.MustCompile(`(^|[ (])(go|gomlir) \w`)
	placeholder = regexp.MustCompile(`[ =[][A-Z]+\b`)
	flagName    = regexp.MustCompile(`^--[a-z][a-z0-9-]*`)
)

// Commands in running text are run too. Of one that is only named, or has placeholders, the flags are checked.
func TestManualCommandsInText(t *testing.T) {
	_, spans := manual(t)
	seen := map[string]bool{}
	for _, span := range spans {
		words := strings.Fields(span.text)
		if !callsTool.MatchString(span.text) || seen[span.text] {
			continue
		}
		seen[span.text] = true
		t.Run(span.String(), func(t *testing.T) {
			named := len(words) == 2 || span.text == "gomlir rules check" || placeholder.MatchString(span.text)
			switch {
			case named && words[0] == "go":
				newShell(t, span.page).assertSucceeds("go help " + words[1])
			case named && words[1] == "help":
				assertRuns(t, "", "help", "opt")
			case named:
				assertRuns(t, "", append(words[1:], "--help")...)
			default:
				newShell(t, span.page).assertSucceeds(span.text)
			}
		})
	}
}

func TestManualNamesWhatExists(t *testing.T) {
	flags := []string{"--version"}
	for _, command := range standard.New("gomlir").Commands {
		_, offers := gomlir(t, "", "completion", "words", "--", command.Name, "--")
		flags = append(flags, strings.Fields(offers)...)
	}
	_, spans := manual(t)
	source := readSource(t)
	for _, span := range spans {
		if flag := flagName.FindString(span.text); flag != "" {
			assert.True(t, slices.Contains(flags, flag), "%v: there is no flag %s", span, flag)
		}
		assert.Empty(t, source.undeclared(span.text), "%v: no package of that name declares this", span)
	}
}

func TestManualLinks(t *testing.T) {
	link, notInAnchor := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`[^\w\n -]`)
	code := regexp.MustCompile("(?s)```.*?```") // where a call of a generic function looks like a link
	for _, page := range manualPages(t) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || match[2] == "" {
				continue
			}
			linked, _ := os.ReadFile(target)
			anchors := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(linked)), ""), " ", "-")
			assert.True(t, strings.Contains(anchors, "\n-"+match[2]+"\n"), "%s: there is no heading for %s", page, match[0])
		}
	}
}
