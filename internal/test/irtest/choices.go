package irtest

import (
	"regexp"
	"strings"
)

var (
	alternatives = regexp.MustCompile(`\{(?:(\w+)=)?([^{}]*\|[^{}]*)\}`)
	abbreviation = regexp.MustCompile(`^(\$\w+) = (.*)`)
)

// Templates returns the templates in a file, one to a line. A line that starts with a space continues the one
// before, one that starts with "//" is a comment, and "$name = text" defines an abbreviation for the lines after it.
func Templates(file string) (templates []string) {
	var abbreviations []string
	for line := range strings.SplitSeq(strings.ReplaceAll(file, "\n ", " "), "\n") {
		line = strings.NewReplacer(abbreviations...).Replace(line)
		if parts := abbreviation.FindStringSubmatch(line); parts != nil {
			abbreviations = append(abbreviations, parts[1], parts[2])
		} else if line != "" && !strings.HasPrefix(line, "//") {
			templates = append(templates, line)
		}
	}
	return templates
}

// ExpandChoices returns the template with each combination of its choices. A choice is
// written {a|b}, or {name=a|b} to be repeated as {name}.
func ExpandChoices(template string) (texts []string) {
	at := alternatives.FindStringSubmatchIndex(template)
	if at == nil {
		return []string{template}
	}
	for option := range strings.SplitSeq(template[at[4]:at[5]], "|") {
		text := template[:at[0]] + option + template[at[1]:]
		if at[2] >= 0 {
			text = strings.ReplaceAll(text, "{"+template[at[2]:at[3]]+"}", option)
		}
		texts = append(texts, ExpandChoices(text)...)
	}
	return texts
}
