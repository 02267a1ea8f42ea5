// Package rules holds the page of each rule, so that one text serves the docs and mro rule.
package rules

import "embed"

// Pages has a file NAME.md for each rule.
//
//go:embed *.md
var Pages embed.FS
