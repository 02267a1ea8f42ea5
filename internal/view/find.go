package view

import "github.com/mro/mro/internal/resolve"

// PageOf returns the address, from the top, of the page for a class of another analysis of the same snapshot.
// It is empty if the class has no page.
func (e *Explorer) PageOf(other *resolve.Class) Address {
	for _, class := range e.classes {
		if class.Name() == other.Name() && class.Place == other.Place {
			return "class/" + e.classSlugs[class] + ".html"
		}
	}
	return ""
}

// FileAt returns the path of the file that the page at an address shows; nothing for any other page.
func (e *Explorer) FileAt(address string) string {
	for slug, file := range e.fileBySlug {
		if "source/"+slug+".html" == Address(address) {
			return file.Path
		}
	}
	return ""
}
