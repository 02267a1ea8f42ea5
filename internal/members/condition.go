package members

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Quote is the start of some code, on one line. It tells its place, so that a page can withhold it.
type Quote struct {
	Code  string
	Place resolve.Place
}

// QuoteOf quotes the code at a place.
func QuoteOf(place resolve.Place) Quote { return Quote{shorten(sourceAt(place)), place} }

func quoteDecorator(place resolve.Place) Quote { return Quote{"@" + QuoteOf(place).Code, place} }

// Condition is something that decides whether a call is made, or how often.
type Condition struct {
	Word  string // "if", "unless", "while", "except"...
	Quote        // what follows that word; it may be empty

	test syntax.Span
	kind body.GuardKind
}

// IsElseOf reports whether the two are the arms of one if.
func (c Condition) IsElseOf(other Condition) bool {
	return c.test == other.test && other.kind == body.If && (c.kind == body.Else || c.kind == body.Unless)
}

func (c Condition) String() string { return strings.TrimSpace(c.Word + " " + c.Code) }

// Site returns where a link's own code makes the call, or enters its Detour.
func (c *Call) Site() resolve.Place {
	if c.Detour != nil {
		return c.Detour.Place
	}
	return c.Place
}

// Conditions returns those around the call's Site, outermost first.
func (c *Call) Conditions() (all []Condition) {
	if c.Use == nil {
		return nil
	}
	guard := c.Use.Guard
	if c.Detour != nil {
		guard = c.Detour.Guard
	}
	for ; guard != nil; guard = guard.Outer {
		if wordFor(guard) != "" {
			all = append(all, conditionOf(c.Site().File, guard))
		}
	}
	slices.Reverse(all)
	return all
}

// longTest is the length past which the test of an early return says less than its line does.
const longTest = 40

func conditionOf(file *syntax.File, guard *body.Guard) Condition {
	c := Condition{wordFor(guard), QuoteOf(resolve.Place{File: file, Span: guard.Span}), guard.Span, guard.Kind}
	switch {
	case guard.Kind == body.Unless && len(c.Code) > longTest:
		c.Word, c.Quote = "unless line "+strconv.Itoa(c.Place.Locate().Line)+" leaves early", Quote{}
	case c.Word == "unless" && guard.Negated != syntax.Span{}:
		c.Word, c.Quote = "if", QuoteOf(resolve.Place{File: file, Span: guard.Negated})
	}
	return c
}

// wordFor returns nothing for a guard whose code runs whenever it is reached.
func wordFor(guard *body.Guard) string {
	switch guard.Kind {
	case body.If:
		return "if"
	case body.Else, body.Unless:
		return "unless"
	case body.Case:
		return "case"
	case body.Except:
		return "except"
	case body.Loop:
		if guard.While {
			return "while"
		}
		return "for each of"
	case body.Function:
		if guard.Start == guard.End {
			return "in a lambda"
		}
		return "in the function"
	}
	return ""
}

// Always reports whether every run of a link makes one of some of its calls.
func Always(calls []*Call) bool {
	if slices.ContainsFunc(calls, func(c *Call) bool { return !c.Conditional }) {
		return true
	}
	return always(slices.DeleteFunc(slices.Clone(calls), func(c *Call) bool { return c.Detour != nil || c.Possible }))
}
