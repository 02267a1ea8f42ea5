version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      # Output is buffered, and a failed write is reported once, by the flush.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    paths:
      - node_modules
    rules:
      # Tests of spelling hints need misspelled words.
      - linters: [misspell]
        path: _test\.go
      # The QF checks are rewrites for an editor to offer, not faults.
      - linters: [staticcheck]
        text: ^QF

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
