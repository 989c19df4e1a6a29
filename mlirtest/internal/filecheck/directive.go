package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A kind is what follows the prefix of a directive.
type kind string

const (
	plain kind = ""
	next  kind = "-NEXT"
	same  kind = "-SAME"
	not   kind = "-NOT"
	label kind = "-LABEL"
	dag   kind = "-DAG"
	empty kind = "-EMPTY"
)

type directive struct {
	kind    kind
	count   int
	pattern []piece
	source  string
	line    int
}

// directiveStart also matches misspelt kinds, such as CHECK-NXT, which would otherwise check nothing.
func directiveStart(prefixes []string) *regexp.Regexp {
	quoted := []string{"CHECK"}
	if len(prefixes) > 0 {
		quoted = nil
		for _, prefix := range prefixes {
			quoted = append(quoted, regexp.QuoteMeta(prefix))
		}
	}
	kinds := `[-_](?i:NE?XT|SAME|NOT|LAB[EL]+|DAG|EMPTY|COUNT(?:-\w*)?)`
	return regexp.MustCompile(`(?:^|[^\w-])((?:` + strings.Join(quoted, "|") + `)(` + kinds + `)?(\{LITERAL\})?:)`)
}

var (
	blanks  = regexp.MustCompile(`[ \t]+`)
	ignored = regexp.MustCompile(`\b(COM|RUN):`)
)

func squeeze(text string) string {
	return blanks.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), " ")
}

func parseDirectives(checks string, prefixes []string) ([]*directive, error) {
	start := directiveStart(prefixes)
	var directives []*directive
	for i, line := range strings.Split(squeeze(checks), "\n") {
		at := start.FindStringSubmatchIndex(line)
		if at == nil || ignored.MatchString(line[:at[2]]) {
			continue
		}
		d := &directive{count: 1, source: strings.TrimSpace(line[at[2]:]), line: i + 1}
		if at[4] >= 0 {
			d.kind = kind(line[at[4]:at[5]])
		}
		err := d.parse(strings.TrimSpace(line[at[1]:]), at[6] >= 0)
		if err == nil && len(directives) == 0 && (d.kind == next || d.kind == same || d.kind == empty) {
			err = errors.New("there is no previous match to follow")
		}
		if err != nil {
			return nil, &Error{line: d.line, message: d.source + ": " + err.Error()}
		}
		directives = append(directives, d)
	}
	if len(directives) == 0 {
		return nil, &Error{line: 1, message: fmt.Sprintf("no directive has the prefix %s", describePrefixes(prefixes))}
	}
	return directives, nil
}

func describePrefixes(prefixes []string) string {
	if len(prefixes) == 0 {
		return "CHECK"
	}
	return strings.Join(prefixes, " or ")
}

func (d *directive) parse(text string, literal bool) (err error) {
	if count, ok := strings.CutPrefix(string(d.kind), "-COUNT-"); ok {
		if d.count, err = strconv.Atoi(count); err != nil || d.count < 1 {
			return errors.New("the count must be a positive number")
		}
		d.kind = plain
	}
	switch d.kind {
	case plain, next, same, not, label, dag:
		if text == "" {
			return errors.New("the pattern is empty")
		}
	case empty:
		if text != "" {
			return errors.New("it takes no pattern")
		}
	default:
		return errors.New("unknown kind of directive")
	}
	if literal {
		d.pattern = []piece{{regexp: regexp.QuoteMeta(text)}}
		return nil
	}
	d.pattern, err = parsePattern(text, d.line)
	return err
}
