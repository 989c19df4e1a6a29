package irtest

import (
	"regexp"
	"slices"
	"strings"
)

var (
	word    = regexp.MustCompile(`[%@!#$]?[\w.]+|"[^"]*"`)
	numbers = []string{"0", "-1", "4294967296", "18446744073709551615"}
)

// SeedEdits is a list of edits for a fuzzer to start from.
var SeedEdits = []byte{1, 2, 3, 4}

// EditWords makes one change to text for each four bytes of edits, up to eight changes. Two bytes choose a word,
// and two choose whether it is dropped, or which word of the text takes its place: mostly one of its kind.
// That gets past a reader far more often than changing bytes does.
func EditWords(text string, edits []byte) string {
	if len(edits) < 4 {
		return text
	}
	places := word.FindAllStringIndex(text, -1)
	if places == nil {
		return text
	}
	words, byKind := make([]string, len(places)), map[byte][]string{'0': slices.Clone(numbers)}
	for i, at := range places {
		words[i] = text[at[0]:at[1]]
		byKind[kind(words[i])] = append(byKind[kind(words[i])], words[i])
	}
	changed := slices.Clone(words)
	for edits = edits[:min(len(edits), 32)]; len(edits) >= 4; edits = edits[4:] {
		i, choice := (int(edits[0])<<8|int(edits[1]))%len(words), int(edits[2])<<8|int(edits[3])
		same := byKind[kind(words[i])]
		switch choice % 16 {
		case 0:
			changed[i] = ""
		case 1:
			changed[i] = words[choice/16%len(words)]
		default:
			changed[i] = same[choice/16%len(same)]
		}
	}
	var out strings.Builder
	end := 0
	for i, at := range places {
		out.WriteString(text[end:at[0]])
		out.WriteString(changed[i])
		end = at[1]
	}
	return out.String() + text[end:]
}

// kind is the sigil of a word, or '0' for a number and 'a' for a bare word.
func kind(word string) byte {
	switch first := word[0]; {
	case strings.IndexByte(`%@!#$"`, first) >= 0:
		return first
	case '0' <= first && first <= '9':
		return '0'
	}
	return 'a'
}
