package diagram

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

var awkwardNames = []string{
	`<script>alert(1)</script>`, `<b>x</b>`, `a"b'c`, `back\slash\N\`, `&amp; &#65; #35;`, `__init__`, `*bold* _x_`, "`code`",
	`List~int~`, `a]b[c{d}|e`, `%% x`, `%%{init: {}}%%`, `direction LR`, `$$x$$`, `订单视图`, `Base@12`, `a --> b: c`, `fa:fa-user`,
}

// awkward returns a diagram with each mark and role, and the awkward names in every place that takes text.
func awkward() *Diagram {
	d := &Diagram{Title: strings.Join(awkwardNames, "")}
	root := len(awkwardNames)
	for i, name := range awkwardNames {
		mark := []Mark{Fact, Doubt, Fault}[i%3]
		d.Boxes = append(d.Boxes, Box{
			Label: name, Name: name, Link: URL("?" + name), Detail: "of " + name, Place: i + 1, Mark: mark, Subject: i == 0,
			Role: []Role{NoRole, Runs, Shadowed, Contested}[i%4], Bases: []Edge{{i + 1, mark}, {root, Fact}},
		})
		d.Notes = append(d.Notes, Note{"see " + name, mark})
	}
	d.Boxes = append(d.Boxes, Box{Label: "bell\a\x1b[31m\n\uffff\xff"})
	return d
}

// parseSVG returns the words that a picture shows, and its elements.
func parseSVG(t *testing.T, svg []byte) (text string, elements []xml.StartElement) {
	t.Helper()
	var words []string
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(words, " "), elements
		} else if err != nil {
			t.Fatalf("%v in:\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Copy())
		case xml.CharData:
			words = append(words, strings.Fields(string(token))...)
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func checkNames(t *testing.T, text string) {
	t.Helper()
	for i, name := range awkwardNames {
		for _, want := range []string{fmt.Sprintf("%d %s", i+1, name), "of " + name, "see " + name} {
			if !strings.Contains(text, want) {
				t.Errorf("the picture doesn't show %q", want)
			}
		}
	}
	if strings.ContainsAny(text, "\a\x1b") || !strings.Contains(text, `bell\a`) {
		t.Error("control characters are not spelled out")
	}
}

func TestNamesStayText(t *testing.T) {
	d := awkward()
	for _, svg := range [][]byte{d.SVG(), d.AppendInlineSVG(nil)} {
		text, elements := parseSVG(t, svg)
		checkNames(t, text)
		for _, element := range elements {
			if !slices.Contains([]string{"svg", "title", "style", "g", "a", "rect", "path", "text"}, element.Name.Local) {
				t.Errorf("a name became the element %s", element.Name.Local)
			}
		}
	}
	for _, width := range []int{60, 1000} {
		var text strings.Builder
		for _, line := range d.Text(width) {
			text.WriteString(line.Unstyled() + "\n")
		}
		checkNames(t, text.String())
	}
}

// renderWith pipes source through a real program, and returns the words of the SVG that it prints.
func renderWith(t *testing.T, source []byte, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		pythontest.Missing(t, program+" is not on PATH")
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stdin, command.Stderr = bytes.NewReader(source), &complaints
	svg, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s\n%s", program, err, &complaints, source)
	}
	text, _ := parseSVG(t, svg)
	return text
}

func TestGraphvizAcceptsDOT(t *testing.T) {
	checkNames(t, renderWith(t, awkward().DOT(), "dot", "-Tsvg"))
}

func TestMermaidAcceptsMermaid(t *testing.T) {
	checkNames(t, renderWith(t, awkward().Mermaid(), "mermaid", "render", "--format", "svg", "--warnings"))
}

func TestLabelsFitTheirBoxes(t *testing.T) {
	d := awkward()
	d.Boxes[0].Label, d.Boxes[1].Label, d.Boxes[2].Label = strings.Repeat("W", 200), strings.Repeat("类", 50), "A"
	d.Boxes[2].Place, d.Boxes[2].Guessed, d.Boxes[2].Detail = 3000, true, ""
	_, elements := parseSVG(t, d.SVG())
	extent := func(element xml.StartElement, length string) (from, to int) {
		_, _ = fmt.Sscan(attribute(element, "x"), &from)
		if _, err := fmt.Sscan(attribute(element, length), &to); err != nil {
			t.Fatalf("%v has no %s", element, length)
		}
		return from, from + to
	}
	var left, right, badge int
	for _, element := range elements {
		class, _, _ := strings.Cut(attribute(element, "class"), " ")
		switch class {
		case "mro-frame":
			left, right = extent(element, "width")
			badge = left
		case "mro-badge":
			_, badge = extent(element, "width")
		case "mro-label", "mro-detail", "mro-number", "mro-note":
			if class == "mro-note" {
				left, right = extent(elements[0], "width")
			}
			if from, to := extent(element, "textLength"); from <= left || to >= right || class == "mro-label" && from <= badge {
				t.Errorf("%v doesn't fit from %d to %d", element, left, right)
			}
		}
	}
}

func TestInlineSVGHasHooksAndNothingGlobal(t *testing.T) {
	d := &Diagram{Boxes: []Box{
		{Label: "A", Name: "m.A", Link: "a.html?x=1&y=2", Bases: []Edge{{Base: 1}}},
		{Label: "object", Name: "builtins.object"},
	}}
	var got []string
	_, elements := parseSVG(t, d.AppendInlineSVG(nil))
	for _, e := range elements {
		if e.Name.Local == "style" || attribute(e, "id") != "" || attribute(e, "style") != "" {
			t.Errorf("%v would reach beyond the diagram", e)
		}
		switch attribute(e, "class") {
		case "mro-edge":
			got = append(got, attribute(e, "data-from")+">"+attribute(e, "data-to"))
		case "mro-box":
			got = append(got, attribute(e, "data-box")+" "+attribute(e, "data-name")+" "+attribute(e, "href"))
		}
	}
	if want := []string{"0>1", "0 m.A a.html?x=1&y=2", "1 builtins.object "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
