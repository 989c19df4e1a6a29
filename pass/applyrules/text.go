package applyrules

import "github.com/gomlir/gomlir/pass"

// Text returns the setting that gives the rules themselves, with the file name that messages should have.
func Text(name, rules string) pass.Setting { return file.Is(&source{name: name, text: []byte(rules)}) }
