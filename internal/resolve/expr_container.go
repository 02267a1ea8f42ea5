package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// iterate returns the items that a for statement would get from a value.
func (at point) iterate(v value, node syntax.Node) *sequence {
	v, doubt := likeliest(v)
	switch v := v.(type) {
	case *sequence:
		if v.isSet() && len(v.items) > 1 {
			doubt = at.doubt(Computed, node, "the order of the set "+at.quote(node)+" can differ between runs")
		}
		return &sequence{items: v.items, doubt: cmp.Or(v.doubt, doubt)}
	case *mapping:
		return &sequence{items: v.keys, doubt: cmp.Or(v.doubt, doubt)}
	case str:
		if !at.analysis().spend(len(v) / buildCost) {
			return &sequence{doubt: exhausted.doubt}
		}
		return &sequence{items: strs(strings.Split(string(v), "")), doubt: doubt}
	}
	return &sequence{doubt: cmp.Or(doubt, doubtOf(v), at.computed(node))}
}

// How many items one step of fuel pays for: copying them, or making or hashing each.
const (
	copyCost  = 64
	buildCost = 8
)

func (at point) extended(s, more *sequence) *sequence {
	if size := len(s.items) + len(more.items); size > MaxItems || !at.analysis().spend(size/copyCost) {
		return &sequence{kind: s.kind, doubt: tooLarge.doubt}
	}
	return &sequence{s.kind, slices.Concat(s.items, more.items), cmp.Or(s.doubt, more.doubt)}
}

func reversed(s *sequence, kind string) *sequence {
	items := slices.Clone(s.items)
	slices.Reverse(items)
	return &sequence{kind, items, s.doubt}
}

// isKnownSequence reports whether this is a tuple or a list whose items are no guess.
func (s *sequence) isKnownSequence() bool {
	return s.doubt == nil && (s.kind == "tuple" || s.kind == "list")
}

func (s *sequence) isSet() bool { return s.kind == "set" || s.kind == "frozenset" }

// without drops the items that are among some others, as the difference of two sets does.
func (at point) without(s, others *sequence, node syntax.Node) *sequence {
	rest := &sequence{kind: s.kind, doubt: s.doubt}
	for _, item := range s.items {
		found := at.contains(others, force(item), node)
		if rest.doubt = cmp.Or(rest.doubt, found.doubt); !found.is(true) {
			rest.items = append(rest.items, item)
		}
	}
	return rest
}

// distinct drops repeated items, as a set does.
func (at point) distinct(s *sequence, node syntax.Node) *sequence {
	if !at.analysis().spend(len(s.items) / buildCost) {
		return &sequence{kind: s.kind, doubt: exhausted.doubt}
	}
	var seen dictBuilder
	for _, item := range s.items {
		seen.set(at, force(item), none{}, node)
	}
	return &sequence{s.kind, seen.keys, cmp.Or(s.doubt, seen.doubt)}
}

// hashed gives one value for keys that are equal in Python and not in Go: True is 1.
func hashed(key value) value {
	switch flag, isBool := key.(boolean); {
	case bool(flag):
		return integer(1)
	case isBool:
		return integer(0)
	}
	return key
}

func (m *mapping) index(key value) int {
	if name, ok := key.(str); ok {
		return slices.IndexFunc(m.keys, func(other value) bool { text, ok := other.(str); return ok && text == name })
	}
	key = hashed(key)
	return slices.IndexFunc(m.keys, func(other value) bool { return hashed(other) == key })
}

// dictBuilder collects the items of a new mapping.
type dictBuilder struct {
	mapping
	places map[value]int
}

func (b *dictBuilder) set(at point, key, v value, node syntax.Node) {
	if key = settle(key); !comparesPlainly(key) || is[*sequence](key) {
		b.doubt = cmp.Or(b.doubt, doubtOf(key), at.computed(node))
	}
	b.put(key, v)
}

func (b *dictBuilder) put(key, v value) {
	if i := b.place(key); i >= 0 {
		b.values[i] = v
		return
	}
	b.keys, b.values = append(b.keys, key), append(b.values, v)
}

// fewKeys is how many are searched more quickly than they are hashed.
const fewKeys = 32

// place is index, in constant time.
func (b *dictBuilder) place(key value) int {
	if len(b.keys) <= fewKeys {
		return b.index(key)
	}
	if b.places == nil {
		b.places = map[value]int{}
	}
	for i := len(b.places); i < len(b.keys); i++ {
		b.places[hashed(b.keys[i])] = i
	}
	if i, ok := b.places[hashed(key)]; ok {
		return i
	}
	return -1
}

func (b *dictBuilder) update(m *mapping) {
	b.doubt, b.body = cmp.Or(b.doubt, m.doubt), cmp.Or(b.body, m.body)
	for i, key := range m.keys {
		b.put(key, m.values[i])
	}
}

func (m *mapping) updated(more *mapping) *mapping {
	var b dictBuilder
	b.update(m)
	b.update(more)
	b.class = m.class
	return &b.mapping
}

// with returns the mapping after m[key] = v or, for a nil v, after del m[key].
func (m *mapping) with(at point, key, v value, node syntax.Node) *mapping {
	changed := *m
	key, doubt := m.keyLike(at, settle(key), node)
	if !at.analysis().spend(len(m.keys) / copyCost) {
		doubt = exhausted.doubt
	}
	if doubt != nil {
		changed.doubt = cmp.Or(m.doubt, doubt)
		return &changed
	}
	switch i := m.index(key); {
	case i < 0 && v != nil:
		changed.keys, changed.values = slices.Concat(m.keys, []value{key}), slices.Concat(m.values, []value{v})
	case v != nil:
		changed.values = slices.Clone(m.values)
		changed.values[i] = v
	case i >= 0:
		changed.keys, changed.values = slices.Concat(m.keys[:i], m.keys[i+1:]), slices.Concat(m.values[:i], m.values[i+1:])
	}
	return &changed
}

// keyLike returns the mapping's own key if one equals the given key, and a doubt if that can't be told.
func (m *mapping) keyLike(at point, key value, node syntax.Node) (value, *Doubt) {
	if !comparesPlainly(key) {
		return key, cmp.Or(doubtOf(key), at.computed(node))
	}
	for i := 0; is[*sequence](key) && i < len(m.keys); i++ {
		if same := at.equal(m.keys[i], key, node); same.doubt != nil {
			return key, same.doubt
		} else if same.holds {
			return m.keys[i], nil
		}
	}
	return key, nil
}

// guess returns the value under a key as far as the items tell, or unbound.
func (m *mapping) guess(key value) value {
	if i := m.index(key); i >= 0 {
		return force(m.values[i])
	}
	return unbound{}
}

// get returns the value under a key, which may be unbound.
func (m *mapping) get(at point, key value, node syntax.Node) value {
	return replace(key, func(key value) value {
		name, isName := key.(str)
		if m.view != nil && isName {
			return m.view(at, string(name))
		}
		key, doubt := m.keyLike(at, key, node)
		if doubt = cmp.Or(m.doubt, doubt); doubt == nil && m.body != nil && compilerAdds(string(name)) && m.index(key) < 0 {
			doubt = at.computed(node)
		}
		if doubt == nil {
			return m.guess(key)
		}
		return join(doubt, m.guess(key), unbound{}, &unknown{doubt: doubt})
	})
}

// mappingOf returns what dict(v) would hold.
func (at point) mappingOf(v value, node syntax.Node) *mapping {
	v, doubt := likeliest(v)
	if m, ok := v.(*mapping); ok {
		return &mapping{keys: m.keys, values: m.values, doubt: cmp.Or(m.doubt, doubt), body: m.body}
	}
	pairs := at.iterate(v, node)
	b := dictBuilder{mapping: mapping{doubt: cmp.Or(doubt, pairs.doubt)}}
	for _, item := range pairs.items {
		if pair := at.iterate(force(item), node); len(pair.items) == 2 && pair.doubt == nil {
			b.set(at, force(pair.items[0]), pair.items[1], node)
		} else {
			b.doubt = cmp.Or(b.doubt, pair.doubt, at.computed(node))
		}
	}
	return &b.mapping
}

// dictArguments reads the arguments of dict() and of dict.update.
func (c *call) dictArguments() *mapping {
	b := dictBuilder{mapping: mapping{doubt: c.open()}}
	if len(c.args) > 0 {
		b.update(c.at.mappingOf(c.arg(0), c.node))
	}
	for _, k := range c.keywords {
		b.put(str(k.name), k.value)
	}
	return &b.mapping
}

// method returns a method of a string or a container. One that changes its container only gives its result here.
func method(self value, name string) value {
	return &builtin{model: func(c *call) value {
		switch self := self.(type) {
		case str:
			return c.textMethod(string(self), name)
		case *mapping:
			return c.dictMethod(self, name)
		case *sequence:
			return c.sequenceMethod(self, name)
		}
		return nil
	}}
}

func (c *call) dictMethod(m *mapping, name string) value {
	if !c.at.analysis().spend(len(m.keys) / copyCost) {
		return exhausted
	}
	switch name {
	case "get", "pop", "setdefault":
		return orElse(m.get(c.at, c.arg(0), c.node), func() value {
			if len(c.args) == 1 && name == "pop" {
				return c.at.raises("KeyError", c.node, c.at.quote(c.node)+" finds no such key")
			}
			return orElse(c.arg(1), func() value { return none{} })
		})
	case "keys":
		return &sequence{"dict_keys", m.keys, m.doubt}
	case "values":
		return &sequence{"dict_values", m.values, m.doubt}
	case "items":
		items := make([]value, len(m.keys))
		for i, key := range m.keys {
			items[i] = tuple(key, m.values[i])
		}
		return &sequence{"dict_items", items, m.doubt}
	case "copy":
		return c.at.mappingOf(m, c.node)
	}
	return nil
}

func (c *call) sequenceMethod(s *sequence, name string) value {
	switch name {
	case "copy":
		return s
	case "difference":
		if len(c.args) == 1 {
			return c.at.without(s, c.unordered(c.arg(0)), c.node)
		}
	case "pop":
		if s.kind == "list" {
			return c.at.item(s, orElse(c.arg(0), func() value { return integer(-1) }), c.node)
		}
	case "index":
		if i := c.at.indexOf(s, c.arg(0), c.node); i >= 0 && len(c.args) == 1 {
			return integer(i)
		}
	}
	return nil
}

// indexOf returns where an item is sure to stand first, or -1.
func (at point) indexOf(s *sequence, item value, node syntax.Node) int {
	for i, each := range s.items {
		if same := at.equal(force(each), item, node); s.doubt != nil || same.doubt != nil {
			break
		} else if same.holds {
			return i
		}
	}
	return -1
}
