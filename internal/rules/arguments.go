package rules

import (
	"fmt"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Misfit says why a method can't take a call's arguments, whatever its *args and **kwargs hold; or nothing.
func Misfit(caller members.Method, call *members.Call, target *members.Definition) string {
	if call.Arguments() == nil || call.Unwrapped() || call.Use.On == body.OwnClass {
		return ""
	}
	params, known := members.PlainParams(target)
	if !known || target.Kind == resolve.Method && runsOnClass(caller, call) {
		return "" // whether a method is bound depends on what it is fetched from
	}
	if target.Kind == resolve.ClassMethod || target.Kind == resolve.Method && call.Form != members.Direct {
		params = members.WithoutSelf(params)
	}
	if why := describeMisfit(params, call.Arguments().Shape()); why != "" && !members.HasUnfollowedDecorator(target) {
		return why
	}
	return ""
}

// runsOnClass reports whether a method is given a class, and not an instance. Test runners do that to a plain
// method that is named like setup_class.
func runsOnClass(caller members.Method, call *members.Call) bool {
	args := call.Arguments().Args
	return caller.Kind == resolve.ClassMethod || caller.Kind == resolve.StaticMethod ||
		strings.HasSuffix(call.Name, "_class") && len(args) == 1 && args[0].Value.Kind == body.IsSelf
}

// describeMisfit says what is sure to be wrong with a call; or nothing.
func describeMisfit(params []syntax.Param, given syntax.Arguments) string {
	switch b := syntax.Bind(params, given); {
	case len(b.Twice) > 0:
		return "gets " + b.Twice[0] + " twice"
	case len(b.Unexpected) > 0:
		return "takes no keyword " + b.Unexpected[0]
	case b.TooMany:
		return fmt.Sprintf("takes %s, not %d", explain.Count(b.Places, "positional argument", "positional arguments"), given.Positional)
	case len(b.Missing) > 0:
		return "needs " + explain.List(b.Missing)
	}
	return ""
}

// noteOnSignature returns a note that shows what a method takes.
func noteOnSignature(d *members.Definition, message string) explain.Note {
	note := noteOn(d, message)
	if !members.RefusesArguments(d) {
		note.Code = "def " + d.Name + members.Signature(d)
	}
	return note
}
