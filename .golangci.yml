version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - copyloopvar
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      # These write to buffers or to standard error, or their writer keeps the first error for later.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - io.WriteString
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    gocritic:
      # The header of an if or a switch is for a value that it tests.
      disable-all: true
      enabled-checks: [initClause]
    lll:
      line-length: 140
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: error-return
        - name: receiver-naming
  exclusions:
    rules:
      # Printed files copy these declarations by name.
      - linters: [unused]
        path: togo/internal/support/
      # A line of IR, or a grammar in a struct tag, reads best whole.
      - linters: [lll]
        path: _(test|def)\.go$
        source: '%[a-z0-9%]\w*( = |, | :|:8)|llvm\.func @|call void @'
      - linters: [lll]
        source: '`parser:"'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
