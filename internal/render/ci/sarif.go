package ci

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
	"github.com/mro/mro/internal/source"
)

// sarif is an object of a SARIF 2.1.0 log. Each kind is written in one place, so none has a type of its own.
type sarif = map[string]any

// SARIF prints the findings as one log, by this version of mro.
func (p *Printer) SARIF(findings []*check.Finding, fixes []*fix.Fix, version string) {
	described, results := []sarif{}, []sarif{}
	for _, rule := range rules.All() {
		described = append(described, sarif{
			"id":                   rule.Name,
			"shortDescription":     sarifMessage(rule.Summary),
			"fullDescription":      sarifMessage(rule.Summary),
			"help":                 sarif{"text": doubleBraces(rule.Page()), "markdown": doubleBraces(rule.Page())},
			"defaultConfiguration": sarif{"level": rule.Severity},
		})
	}
	for i, f := range findings {
		results = append(results, p.sarifResult(f, fixes[i]))
	}
	encoder := json.NewEncoder(p.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(sarif{ // it is plain data, and out keeps any failure to write
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []sarif{{
			"tool":       sarif{"driver": sarif{"name": "mro", "version": version, "rules": described}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func (p *Printer) sarifResult(f *check.Finding, fix *fix.Fix) sarif {
	region, message := sarif{}, strings.Join(p.findingLines(f, fix), "\n")
	if f.Place.File != nil {
		region = sarifRegion(f.Place)
	}
	start := savedLocation(f)
	region["startLine"], region["startColumn"] = start.Line, start.Column
	if at := f.Pointer; at.Cell > 0 {
		message = fmt.Sprintf("cell %d, line %d: %s", at.Cell, at.Line, message)
	}
	result := sarif{
		"ruleId":    f.Rule,
		"ruleIndex": slices.IndexFunc(rules.All(), func(rule *rules.Rule) bool { return rule.Name == f.Rule }),
		"level":     f.Severity,
		"message":   sarifMessage(message),
		"locations": []sarif{p.sarifLocation(f.Path, region)},
	}
	related := []sarif{}
	for i, note := range f.Notes {
		if note.Place.File != nil {
			location := p.sarifLocation(note.Place.File.Path, sarifRegion(note.Place))
			location["id"], location["message"] = i, sarifMessage(note.Message)
			related = append(related, location)
		}
	}
	result["relatedLocations"] = related
	if fix != nil && len(fix.Edits) > 0 {
		result["fixes"] = []sarif{p.sarifFix(fix)}
	}
	return result
}

func (p *Printer) sarifFix(fix *fix.Fix) sarif {
	var changes, replacements []sarif
	for i, e := range fix.Edits {
		_, text := source.Translate(e.File, e.Span, e.Text)
		replacements = append(replacements, sarif{"deletedRegion": sarifRegion(e.Place), "insertedContent": sarif{"text": text}})
		if i+1 == len(fix.Edits) || fix.Edits[i+1].File != e.File {
			changes, replacements = append(changes, sarif{"artifactLocation": p.sarifArtifact(e.File.Path), "replacements": replacements}), nil
		}
	}
	return sarif{"description": sarifMessage(fix.Message), "artifactChanges": changes, "properties": sarif{"safe": fix.Safe}}
}

// sarifMessage keeps a user's code from being read as a link, which in SARIF looks like [text](target).
func sarifMessage(text string) sarif {
	return sarif{"text": strings.ReplaceAll(doubleBraces(text), "](", `\](`)}
}

// doubleBraces keeps text from being read as a placeholder, such as {0} (SARIF 2.1.0, section 3.11.5).
func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}

func sarifRegion(place resolve.Place) sarif {
	start, end := saved(place.File, place.Start), saved(place.File, place.End)
	return sarif{"startLine": start.Line, "startColumn": start.Column, "endLine": end.Line, "endColumn": end.Column}
}

func (p *Printer) sarifLocation(path string, region sarif) sarif {
	return sarif{"physicalLocation": sarif{"artifactLocation": p.sarifArtifact(path), "region": region}}
}

// sarifArtifact names a file relative to the top of the repository if it is below that, and else in full.
func (p *Printer) sarifArtifact(path string) sarif {
	path = p.project.Display(path)
	address := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return sarif{"uri": address.String()}
}
