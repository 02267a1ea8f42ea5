package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// savedCell is what mro reads of a cell.
type savedCell struct {
	isCode bool
	source []byte // as JSON
	start  int    // of the source, in the file
	raised string // "TypeError: ...", if the saved output has an error
}

// notebookReader reads the format of nbformat 4. It skips what it doesn't need, without copying it.
type notebookReader struct {
	*jsontext.Decoder
	content []byte
	skipped int // bytes before the JSON
}

// readNotebook returns a notebook's cells; none if its language isn't Python, or if the file is still empty.
func readNotebook(content []byte) ([]savedCell, error) {
	cells, err := readStrictNotebook(content)
	if _, invalid := errors.AsType[*jsontext.SyntacticError](err); invalid {
		return readStrictNotebook(withFiniteNumbers(content))
	}
	return cells, err
}

var stringOrNonFinite = pattern(`"(?:[^"\\]|\\.)*"?|NaN|Infinity`)

// withFiniteNumbers puts a zero, padded to the same length, for each NaN and Infinity. JSON has neither, but Python's
// json module reads and writes both, and so Jupyter does.
func withFiniteNumbers(content []byte) []byte {
	return stringOrNonFinite().ReplaceAllFunc(content, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return fmt.Appendf(nil, "%-*d", len(match), 0)
	})
}

func readStrictNotebook(content []byte) (cells []savedCell, err error) {
	text := bytes.TrimPrefix(content, []byte(byteOrderMark))
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	r := notebookReader{decoder, content, len(content) - len(text)}
	var language, kernelLanguage string
	hasCells := false
	err = r.object("the notebook", func(key string) error {
		switch key {
		case "cells":
			hasCells, cells = true, nil
			return r.list(`"cells"`, func() error {
				c, err := r.cell(len(cells) + 1)
				cells = append(cells, c)
				return err
			})
		case "metadata":
			return r.texts(map[string]*string{"language_info/name": &language, "kernelspec/language": &kernelLanguage}, "")
		case "worksheets":
			return errors.New("the notebook has the format of IPython 2 or older; open it in Jupyter and save it")
		}
		return r.SkipValue()
	})
	if err != nil {
		return nil, err
	}
	if _, err := r.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, cmp.Or(err, errors.New("the notebook has more text after its end"))
	}
	if !hasCells {
		return nil, errors.New(`the notebook has no "cells"`)
	}
	if !isPythonName(cmp.Or(language, kernelLanguage)) {
		return nil, nil
	}
	return cells, nil
}

// isPythonName reports whether the language that a notebook or a cell names, if it names one, is Python.
func isPythonName(language string) bool {
	return language == "" || strings.Contains(strings.ToLower(language), "python")
}

func (r notebookReader) cell(number int) (c savedCell, err error) {
	var kind, language string
	what := fmt.Sprintf("cell %d", number)
	err = r.object(what, func(key string) error {
		switch key {
		case "cell_type":
			return r.texts(map[string]*string{"": &kind}, "")
		case "metadata":
			return r.texts(map[string]*string{"vscode/languageId": &language}, "")
		case "source":
			return r.source(&c, "the source of "+what)
		case "outputs":
			return r.list("the output of "+what, func() error {
				var name, value string
				err := r.texts(map[string]*string{"ename": &name, "evalue": &value}, "")
				if name != "" {
					c.raised = name + ": " + value
				}
				return err
			})
		}
		return r.SkipValue()
	})
	c.isCode = kind == "code" && c.source != nil && isPythonName(language)
	return c, err
}

func (r notebookReader) source(c *savedCell, what string) error {
	source, err := r.ReadValue()
	if err != nil {
		return err
	}
	if source.Kind() != '"' && (source.Kind() != '[' || json.Unmarshal(source, new([]string)) != nil) {
		return errors.New(what + " is not text")
	}
	end := r.skipped + int(r.InputOffset())
	c.start = end - len(source)
	c.source = r.content[c.start:end]
	return nil
}

// texts reads any value, and stores the strings that it has at the wanted paths, such as "kernelspec/language".
func (r notebookReader) texts(wanted map[string]*string, path string) error {
	if r.PeekKind() == '"' && wanted[path] != nil {
		token, err := r.ReadToken()
		*wanted[path] = token.String()
		return err
	}
	if r.PeekKind() != '{' || strings.Contains(path, "/") {
		return r.SkipValue()
	}
	if path != "" {
		path += "/"
	}
	return r.object("", func(key string) error { return r.texts(wanted, path+key) })
}

// object calls member to read the value of each key.
func (r notebookReader) object(what string, member func(key string) error) error {
	return r.within('{', '}', what+" is not a JSON object", func() error {
		key, err := r.ReadToken()
		if err != nil {
			return err
		}
		return member(key.String())
	})
}

// list calls item to read each value.
func (r notebookReader) list(what string, item func() error) error {
	return r.within('[', ']', what+" is not a list", item)
}

func (r notebookReader) within(opening, closing jsontext.Kind, mistake string, item func() error) error {
	if token, err := r.ReadToken(); err != nil || token.Kind() != opening {
		return cmp.Or(err, errors.New(mistake))
	}
	for r.PeekKind() != closing {
		if err := item(); err != nil {
			return err
		}
	}
	_, err := r.ReadToken()
	return err
}
