// Package view gathers the explorer's pages as plain data. It knows nothing of HTTP or HTML.
//
// An Explorer first lists the classes, in batches on every core, into a directory. Any analysis can then find a class
// again by its key, and gather its page. What an analysis says goes through a redactor, which takes out what a
// published site must not show: see redact.go.
package view

// The redactor checks every string of a page word by word, but for those of the next three types.
type (
	// Code is text of a file that may be shown. Only builder.quote makes it.
	Code string
	// Address is a page's address or a part of one. It is made of the names of classes and modules.
	Address string
	// Location is a file's path, as its readers know it, and perhaps a line.
	Location string
)

// Link is text that may lead somewhere.
type Link struct {
	Text string
	Href Address
}

// Place is a link to source. Where there is none, its Text says so: "built in".
type Place struct {
	Text Location
	Href Address
}

// Card is a class in a list of classes.
type Card struct {
	Text, Remark string
	Href         Address
	Count        int      // of whatever the list is about
	Where        Location // if its name doesn't tell which class it is
}
