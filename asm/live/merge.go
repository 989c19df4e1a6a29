package live

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

// A passage is whole lines of a function: those from the start of an op, or from the brace that ends its last region, up to
// the next such place, with the comments above.
type passage struct {
	place
	text, indent string
	// endsBlock says that the text has a terminator which the printer leaves out.
	endsBlock bool
}

type place struct {
	op    *mlir.Op
	isEnd bool
}

func passagesOf(function string, ops []asm.Span) []passage {
	places := map[int]place{}
	for _, s := range ops {
		places[s.Start] = place{s.Op, false}
		for at := s.End - 1; len(s.Op.Regions()) > 0 && function[at] != '\n' && at > s.Start; at-- {
			if function[at] == '}' {
				places[at] = place{s.Op, true}
			}
		}
	}
	list, start, end, offset := []passage{{place: places[0]}}, 0, 0, 0
	for line := range strings.Lines(function) {
		code := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(code)]
		if at, ok := places[offset+len(indent)]; ok && offset > 0 {
			list[len(list)-1].text = function[start:end]
			list, start = append(list, passage{place: at, indent: indent}), end
		}
		offset += len(line)
		if code != "\n" && !strings.HasPrefix(code, "//") {
			end = offset
		}
	}
	list[len(list)-1].text = function[start:]
	return list
}

// merge returns the printed function with the written form of each passage that still prints as in the baseline. It fails
// if another has a distinct attribute, as the printer numbers those without regard to the rest of the file.
func merge(printed, baseline, written []passage) (text string, ok bool) {
	inBaseline := numbered(baseline)
	written = joinUnprinted(written, inBaseline)
	forms, indents := map[passage]passage{}, map[string]string{}
	for i, p := range written {
		n, next := inBaseline[p.place], len(baseline)
		if i+1 < len(written) {
			next = inBaseline[written[i+1].place]
		}
		if next == n+1 { // Otherwise a line has several ops.
			forms[baseline[n]] = p
		}
		if i > 0 {
			indents[baseline[n].indent] = p.indent
		}
	}
	for i, p := range printed {
		printed[i].indent = reindented(p.indent, indents)
		form, isUnchanged := forms[p]
		if form.endsBlock && i+1 < len(printed) {
			isUnchanged = inBaseline[printed[i+1].place] == inBaseline[p.place]+1
		}
		switch {
		case isUnchanged:
			printed[i].text = form.text
		case strings.Contains(p.text, "distinct["):
			return "", false
		default:
			printed[i].text = reindented(p.text, indents)
		}
	}
	return withAllComments(printed, written), true
}

func numbered(passages []passage) map[place]int {
	numbers := map[place]int{}
	for i, p := range passages {
		numbers[p.place] = i
	}
	return numbers
}

// joinUnprinted makes a passage that the printer leaves out, such as an empty scf.yield, part of the one before it.
func joinUnprinted(written []passage, printed map[place]int) (joined []passage) {
	for _, p := range written {
		if _, isPrinted := printed[p.place]; isPrinted || joined == nil {
			joined = append(joined, p)
		} else {
			last := &joined[len(joined)-1]
			last.text, last.endsBlock = last.text+p.text, true
		}
	}
	return joined
}

func reindented(text string, indents map[string]string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " ")
		if indent, ok := indents[line[:len(line)-len(code)]]; ok && code != "\n" {
			line = indent + code
		}
		out.WriteString(line)
	}
	return out.String()
}

// withAllComments joins passages, and gives each written comment that they lack a line near its old place.
func withAllComments(passages, written []passage) string {
	numbers, kept := numbered(written), map[string]int{}
	for _, p := range passages {
		for _, comment := range commentsIn(p.text) {
			kept[comment]++
		}
	}
	var out strings.Builder
	done := 0
	for i, p := range passages {
		n, isOld := numbers[p.place]
		last := i == len(passages)-1
		if last {
			n = len(written) - 1
		}
		for ; (last || isOld && i > 0) && done <= n; done++ {
			for _, comment := range commentsIn(written[done].text) {
				kept[comment]--
				if kept[comment] < 0 {
					out.WriteString(p.indent + comment + "\n")
				}
			}
		}
		out.WriteString(p.text)
	}
	return out.String()
}

func commentsIn(text string) (comments []string) {
	for done := 0; done < len(text); {
		t := mlirtext.Next(text, done)
		for line := range strings.Lines(text[done:t.Start]) {
			comments = append(comments, strings.TrimSpace(line))
		}
		done = t.End
	}
	return slices.DeleteFunc(comments, func(comment string) bool { return comment == "" })
}
