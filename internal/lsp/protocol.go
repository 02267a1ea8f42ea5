package lsp

import "encoding/json"

// The parts of the Language Server Protocol 3.17 that the server uses. A library of all its types would
// make the program a quarter larger.

// position counts from 0; Character counts UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string    `json:"uri"`
	Range textRange `json:"range"`
}

type initializeParams struct {
	RootURI               string
	WorkspaceFolders      []workspaceFolder
	Capabilities          capabilities
	InitializationOptions json.RawMessage
}

type workspaceFolder struct{ URI string }

type foldersParams struct {
	Event struct{ Added, Removed []workspaceFolder }
}

type configurationItem struct {
	ScopeURI string `json:"scopeUri,omitempty"`
	Section  string `json:"section"`
}

type textDocument struct {
	URI, Text, LanguageID string
	Version               int
}

type contentChange struct {
	Range *textRange // nil for the whole text
	Text  string
}

// documentParams are those of didOpen, didChange and didClose.
type documentParams struct {
	TextDocument   textDocument
	ContentChanges []contentChange
}

// notebookParams are those of a notebook's didOpen, didChange and didClose.
type notebookParams struct {
	NotebookDocument struct {
		URI     string
		Version int
		Cells   []notebookCell
	}
	CellTextDocuments []textDocument
	Change            struct{ Cells cellChanges }
}

type notebookCell struct {
	Kind     int
	Document string // its URI
}

// codeCell is the Kind of a notebookCell that isn't markup.
const codeCell = 2

type cellChanges struct {
	Structure struct {
		Array struct {
			Start, DeleteCount uint32
			Cells              []notebookCell
		}
		DidOpen []textDocument
	}
	Data        []notebookCell
	TextContent []struct {
		Document textDocument
		Changes  []contentChange
	}
}

type rangeParams struct {
	TextDocument struct{ URI string }
	Range        textRange
}

type inlayHint struct {
	Position    position `json:"position"`
	Label       string   `json:"label"`
	Tooltip     string   `json:"tooltip,omitempty"`
	PaddingLeft bool     `json:"paddingLeft"`
}

type positionParams struct {
	TextDocument struct{ URI string }
	Position     position
}

type hover struct {
	Contents markup    `json:"contents"`
	Range    textRange `json:"range"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
	Related  []related `json:"relatedInformation,omitempty"`

	// These are not sent.
	cell    string // the URI of the cell that it is in, if any
	missing string // the package whose absence it tells of, if any
}

type related struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

// The severities of a diagnostic.
const (
	severityError   = 1
	severityWarning = 2
)

// The types of a message to show or to log.
const (
	errorMessage   = 1
	warningMessage = 2
)

type codeActionParams struct {
	rangeParams
	Context struct {
		Only        []string
		Diagnostics []json.RawMessage // that the editor shows there
	}
}

const quickFix = "quickfix"

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

// command stands in for a codeAction, for a client that takes none.
type command struct {
	Title     string          `json:"title"`
	Command   string          `json:"command"`
	Arguments []workspaceEdit `json:"arguments"`
}

type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentEdit        `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	TextDocument versionedDocument `json:"textDocument"`
	Edits        []textEdit        `json:"edits"`
}

type versionedDocument struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"` // nil for the file on the disk
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

// The kinds of symbol.
const (
	classSymbol    = 5
	methodSymbol   = 6
	propertySymbol = 7
)

// symbol is what the items of the two hierarchies share.
type symbol struct {
	Name           string    `json:"name"`
	Kind           int       `json:"kind"`
	Detail         string    `json:"detail"`
	URI            string    `json:"uri"`
	Range          textRange `json:"range"`
	SelectionRange textRange `json:"selectionRange"`
}

type hierarchyItem struct {
	symbol
	Data route `json:"data"`
}

type hierarchyParams struct{ Item hierarchyItem }

type callItem struct {
	symbol
	Data callTarget `json:"data"`
}

type callParams struct{ Item callItem }

type incomingCall struct {
	From       callItem    `json:"from"`
	FromRanges []textRange `json:"fromRanges"`
}

type outgoingCall struct {
	To         callItem    `json:"to"`
	FromRanges []textRange `json:"fromRanges"`
}
