package resolve

// DraftDictionary is Dictionary as if no code wrote to the class once it is made: it holds what the class body binds
// and what Python makes of that, and has none of the doubts about the rest. It lacks Python's own bookkeeping, such as
// __module__. It is far cheaper, and no answer may rest on it.
func (c *Class) DraftDictionary() *Dictionary {
	if c.Unknown || c.Recorded != nil {
		return c.Dictionary()
	}
	d := &Dictionary{class: c, lacksBookkeeping: true}
	d.briefly(func() {
		if c.body != nil {
			d.listBound()
		} else {
			d.listWritten()
		}
		d.listGenerated()
	})
	return d
}

// AddBookkeeping gives a draft the entries that Python keeps for itself.
func (d *Dictionary) AddBookkeeping() {
	if d.lacksBookkeeping {
		d.lacksBookkeeping = false
		d.briefly(d.listBookkeeping)
	}
}
