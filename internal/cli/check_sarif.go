package cli

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/resolve"
)

// sarif is an object of a SARIF 2.1.0 log. Each kind is written in one place, so none has a type of its own.
type sarif = map[string]any

func (c *checker) printSARIF(result *check.Result) {
	rules, results := []sarif{}, []sarif{}
	for _, rule := range check.Rules() {
		rules = append(rules, sarif{
			"id":                   rule.Name,
			"shortDescription":     sarif{"text": rule.Summary},
			"fullDescription":      sarif{"text": rule.Summary},
			"help":                 sarif{"text": rule.Page(), "markdown": rule.Page()},
			"defaultConfiguration": sarif{"level": rule.Severity},
		})
	}
	for _, f := range result.Findings {
		results = append(results, c.sarifResult(f, result.Fix(f)))
	}
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(sarif{ // it is plain data, and Run reports a failure to write
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []sarif{{
			"tool":       sarif{"driver": sarif{"name": "mro", "version": currentVersion(), "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func (c *checker) sarifResult(f *check.Finding, fix *check.Fix) sarif {
	region := sarif{"startLine": f.Line, "startColumn": f.Column}
	if f.Place.File != nil {
		region["endLine"], region["endColumn"] = f.Place.File.Position(f.Place.End)
	}
	result := sarif{
		"ruleId":    f.Rule,
		"ruleIndex": slices.IndexFunc(check.Rules(), func(rule check.Rule) bool { return rule.Name == f.Rule }),
		"level":     f.Severity,
		"message":   sarifMessage(strings.Join(c.findingLines(f, fix), "\n")),
		"locations": []sarif{c.sarifLocation(f.Path, region)},
	}
	related := []sarif{}
	for i, note := range f.Notes {
		if note.Place.File != nil {
			location := c.sarifLocation(note.Place.File.Path, sarifRegion(note.Place))
			location["id"], location["message"] = i, sarifMessage(note.Message)
			related = append(related, location)
		}
	}
	result["relatedLocations"] = related
	if fix != nil && len(fix.Edits) > 0 {
		result["fixes"] = []sarif{c.sarifFix(fix)}
	}
	return result
}

func (c *checker) sarifFix(fix *check.Fix) sarif {
	var changes, replacements []sarif
	for i, e := range fix.Edits {
		replacements = append(replacements, sarif{"deletedRegion": sarifRegion(e.Place), "insertedContent": sarif{"text": e.Text}})
		if i+1 == len(fix.Edits) || fix.Edits[i+1].File != e.File {
			changes, replacements = append(changes, sarif{"artifactLocation": c.sarifArtifact(e.File.Path), "replacements": replacements}), nil
		}
	}
	return sarif{"description": sarifMessage(fix.Message), "artifactChanges": changes, "properties": sarif{"safe": fix.Safe}}
}

// sarifMessage keeps a user's code from being read as a link, which in SARIF looks like [text](target).
func sarifMessage(text string) sarif { return sarif{"text": strings.ReplaceAll(text, "](", `\](`)} }

func sarifRegion(place resolve.Place) sarif {
	region := sarif{}
	region["startLine"], region["startColumn"] = place.Position()
	region["endLine"], region["endColumn"] = place.File.Position(place.End)
	return region
}

func (c *checker) sarifLocation(path string, region sarif) sarif {
	return sarif{"physicalLocation": sarif{"artifactLocation": c.sarifArtifact(path), "region": region}}
}

// sarifArtifact names a file relative to the working folder if it is below that, and else in full.
func (c *checker) sarifArtifact(path string) sarif {
	path = c.project.Display(path)
	address := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/")
	}
	return sarif{"uri": address.String()}
}
