package resolve

import (
	"cmp"
	"slices"
)

// optionsKept bounds a choice, which would otherwise double at each undecided branch.
const optionsKept = 8

// join gives the value that is one of the options. It is no choice if they agree.
func join(doubt *Doubt, values ...value) value {
	var room [optionsKept]value
	options := room[:0]
	add := func(v value) {
		for i, option := range options {
			if both := merge(option, v, doubt); both != nil {
				room[i] = both
				return
			}
		}
		if len(options) < optionsKept {
			room[len(options)] = v
			options = room[:len(options)+1]
		} else {
			room[optionsKept-1] = &unknown{doubt: cmp.Or(doubt, exhausted.doubt)}
		}
	}
	for _, v := range values {
		if inner, ok := v.(*choice); ok {
			doubt = cmp.Or(doubt, inner.doubt)
			for _, option := range inner.options {
				add(option)
			}
		} else if v != nil {
			add(v)
		}
	}
	switch len(options) {
	case 0:
		return nil
	case 1:
		return options[0]
	}
	doubt = cmp.Or(doubt, circular.doubt)
	if same, ok := values[0].(*choice); ok && same.doubt == doubt && slices.Equal(same.options, options) {
		return same
	}
	return &choice{append([]value(nil), options...), doubt}
}

// merge returns one value that stands for both, or nil if they are better kept apart.
func merge(a, b value, doubt *Doubt) value {
	if a == b {
		return a
	}
	switch a := a.(type) {
	case *unknown:
		if b, ok := b.(*unknown); ok {
			if a.name == b.name {
				return a
			}
			return &unknown{doubt: a.doubt}
		}
	case *raised:
		if b, ok := b.(*raised); ok && a.exception == b.exception {
			return a
		}
	case *alias:
		if b, ok := b.(*alias); ok && a.kind == b.kind && a.origin == b.origin {
			return a
		}
	case *sequence:
		if b, ok := b.(*sequence); ok && a.kind == b.kind && a.kind != "tuple" {
			return &sequence{a.kind, a.items, cmp.Or(a.doubt, b.doubt, doubt)}
		}
	case *mapping:
		if b, ok := b.(*mapping); ok {
			return doubted(a, cmp.Or(b.doubt, doubt))
		}
	}
	return nil
}

// perhaps makes a guess of a value.
func perhaps(v value, doubt *Doubt) value {
	if doubt == nil {
		return v
	}
	return join(doubt, v, &unknown{doubt: doubt})
}

// doubted makes a guess of the contents of a container.
func doubted(v value, doubt *Doubt) value {
	return replace(v, func(v value) value {
		switch v := v.(type) {
		case *sequence:
			if v.doubt == nil && mutable(v) {
				return &sequence{v.kind, v.items, doubt}
			}
		case *mapping:
			if v.doubt == nil {
				guess := *v
				guess.doubt = doubt
				return &guess
			}
		}
		return v
	})
}

func mutable(v value) bool {
	return some(v, func(v value) bool {
		switch v := v.(type) {
		case *mapping:
			return v.view == nil
		case *sequence:
			return v.kind == "list" || v.kind == "set"
		}
		return false
	})
}

// replace applies f to a value, or to each option of a choice.
func replace(v value, f func(value) value) value {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	results := make([]value, 0, optionsKept)
	for _, option := range c.options {
		results = append(results, f(option))
	}
	if slices.Equal(results, c.options) {
		return c
	}
	return join(c.doubt, results...)
}

// each is replace for an operation, through which exceptions and unknown values pass.
func each(v value, f func(value) value) value {
	return replace(v, func(v value) value {
		switch v := v.(type) {
		case *raised:
			return v
		case *unknown:
			return &unknown{doubt: v.doubt}
		}
		return f(v)
	})
}

func some(v value, test func(value) bool) bool {
	if c, ok := v.(*choice); ok {
		return slices.ContainsFunc(c.options, test)
	}
	return test(v)
}

// orElse replaces the possibility that a name is unbound.
func orElse(v value, fallback func() value) value {
	if !some(v, is[unbound]) {
		return v
	}
	return replace(v, func(v value) value {
		if is[unbound](v) {
			return fallback()
		}
		return v
	})
}

// whenBound drops the possibility that a name is unbound, for a use that would then raise; nil if no other is left.
func whenBound(v value) value {
	return orElse(v, func() value { return nil })
}

// settle drops the options that would raise: a program that got any further didn't take them.
func settle(v value) value {
	c, ok := v.(*choice)
	if !ok || !some(v, is[*raised]) {
		return v
	}
	if rest := join(c.doubt, slices.DeleteFunc(slices.Clone(c.options), is[*raised])...); rest != nil {
		return rest
	}
	return c.options[0]
}

// doubtOf says why a value isn't known; nil if it is.
func doubtOf(v value) *Doubt {
	switch v := v.(type) {
	case *unknown:
		return v.doubt
	case *choice:
		return v.doubt
	case *raised:
		return v.doubt
	}
	return nil
}

// likeliest returns the best guess at a value, a class if it can be one, and why it is only a guess.
func likeliest(v value) (value, *Doubt) {
	c, ok := settle(v).(*choice)
	if !ok {
		return settle(v), nil
	}
	for _, fits := range []func(value) bool{
		func(v value) bool { return is[*Class](v) || is[*alias](v) },
		func(v value) bool { return !is[*unknown](v) && !is[none](v) && !is[unbound](v) },
		is[*unknown],
	} {
		if i := slices.IndexFunc(c.options, fits); i >= 0 {
			return c.options[i], c.doubt
		}
	}
	return c.options[0], c.doubt
}
