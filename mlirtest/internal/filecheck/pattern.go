package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
)

// A piece of a pattern is a regular expression, a variable's definition (both fields), or its use (only name).
type piece struct{ name, regexp string }

func (p piece) isUse() bool { return p.regexp == "" }

var (
	variableName = regexp.MustCompile(`^\$?[A-Za-z_]\w*$`)
	lineOffset   = regexp.MustCompile(`^#? ?@LINE ?(?:([-+]) ?(\d+))?$`)
)

func parsePattern(text string, line int) ([]piece, error) {
	var pieces []piece
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			pieces = append(pieces, piece{regexp: regexp.QuoteMeta(literal.String())})
			literal.Reset()
		}
	}
	for text != "" {
		var p piece
		var err error
		switch {
		case strings.HasPrefix(text, "{{"):
			body, rest, closed := strings.Cut(text[2:], "}}")
			if !closed {
				return nil, errors.New("{{ has no }}")
			}
			p.regexp, err = lineRegexp(body)
			text = rest
		case strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
			end := variableEnd(text)
			if end < 0 {
				return nil, errors.New("[[ has no ]]")
			}
			p, err = parseVariable(text[2:end], line)
			text = text[end+2:]
		default:
			literal.WriteByte(text[0])
			text = text[1:]
			continue
		}
		if err != nil {
			return nil, err
		}
		flush()
		pieces = append(pieces, p)
	}
	flush()
	return pieces, nil
}

// variableEnd finds the ]] that closes the [[ at the start of text, passing over character classes.
func variableEnd(text string) int {
	for i, depth := 2, 0; i < len(text); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[i:], "]]"):
			return i
		case text[i] == '\\':
			i++
		case text[i] == '[':
			depth++
		case text[i] == ']' && depth > 0:
			depth--
		}
	}
	return -1
}

func parseVariable(body string, line int) (p piece, err error) {
	if m := lineOffset.FindStringSubmatch(body); m != nil {
		offset, _ := strconv.Atoi(m[1] + m[2]) // 0 when there is none
		return piece{regexp: strconv.Itoa(line + offset)}, nil
	}
	name, expr, defines := strings.Cut(body, ":")
	if !variableName.MatchString(name) {
		return p, fmt.Errorf(`%q is not a variable's name; for brackets, write {{\[\[}} or use {LITERAL}`, name)
	}
	p.name = name
	if defines {
		p.regexp, err = lineRegexp(expr)
	}
	return p, err
}

// lineRegexp rewrites expr so that ^ and $ match at each line, and [^x] stays within one.
func lineRegexp(expr string) (string, error) {
	tree, err := syntax.Parse(expr, syntax.Perl&^syntax.ClassNL&^syntax.OneLine)
	if err != nil {
		return "", err
	}
	return "(?:" + tree.String() + ")", nil
}

// find returns the first match of d's pattern, and binds the variables that it defines.
func (m *matcher) find(d *directive, within span) (found span, ok bool, err error) {
	var expr strings.Builder
	defined, refersBack := map[string]bool{}, false
	for i, p := range d.pattern {
		value, bound := m.vars[p.name]
		switch {
		case p.name == "":
			expr.WriteString(p.regexp)
		case !p.isUse():
			defined[p.name] = true
			fmt.Fprintf(&expr, "(?P<v%d>%s)", i, p.regexp)
		case defined[p.name]:
			refersBack = true
			expr.WriteString(".*")
		case bound:
			expr.WriteString(regexp.QuoteMeta(value))
		default:
			return found, false, &Error{line: d.line, message: fmt.Sprintf("%s: %s is not defined", d.source, p.name)}
		}
	}
	re, err := regexp.Compile(expr.String())
	if err != nil {
		return found, false, &Error{line: d.line, message: d.source + ": " + err.Error()}
	}
	re.Longest()
	for from := within.start; from <= within.end; {
		text := m.text[from:within.end]
		at := re.FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		if !refersBack {
			for i, p := range d.pattern {
				if group := re.SubexpIndex("v" + strconv.Itoa(i)); group >= 0 {
					m.vars[p.name] = text[at[2*group]:at[2*group+1]]
				}
			}
			return span{from + at[0], from + at[1]}, true, nil
		}
		vars := maps.Clone(m.vars)
		if rest, ok := backtrack(d.pattern, text[at[0]:at[1]], vars); ok {
			m.vars = vars
			return span{from + at[0], from + at[1] - len(rest)}, true, nil
		}
		from += at[0] + 1
	}
	return found, false, nil
}

// backtrack matches pieces at the start of text. It serves patterns that use a variable which they
// define themselves, since package regexp has no back references.
func backtrack(pieces []piece, text string, vars map[string]string) (rest string, ok bool) {
	if len(pieces) == 0 {
		return text, true
	}
	p := pieces[0]
	if p.isUse() {
		if rest, ok = strings.CutPrefix(text, vars[p.name]); !ok {
			return "", false
		}
		return backtrack(pieces[1:], rest, vars)
	}
	whole := regexp.MustCompile(`\A` + p.regexp + `\z`)
	for end := len(text); end >= 0; end-- {
		if !whole.MatchString(text[:end]) {
			continue
		}
		if p.name != "" {
			vars[p.name] = text[:end]
		}
		if rest, ok = backtrack(pieces[1:], text[end:], vars); ok {
			return rest, true
		}
	}
	return "", false
}
