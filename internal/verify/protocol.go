package verify

import _ "embed"

//go:embed probe.py
var probe string

// replyMark starts each line that the probe writes. Start-up code, such as sitecustomize, may print too.
const replyMark = "mro-probe "

// setupRequest is the first request to a probe. All later ones are importRequests.
type setupRequest struct {
	Path  []string `json:"path"`
	Setup string   `json:"setup"`
}

type importRequest struct {
	Module string `json:"module"`

	// A notebook or a page can't be imported, so the probe runs its cells.
	File  string `json:"file"`
	Cells []cell `json:"cells"`
}

type cell struct {
	Line   int    `json:"line"` // in the module that the cells make
	Code   string `json:"code"`
	Output string `json:"output"` // as saved: an exception that it names is no failure
}

// reply answers a request. The probe also sends one unasked when it starts, with Version and Platform.
type reply struct {
	Version, Platform string

	Origin  string // the imported module's __file__
	Error   *exception
	Runs    []run        // the class statements that have run since the last reply, in any file
	Classes []*liveClass // of their MROs
}

type exception struct {
	Message string
	File    string // with Line, where it was raised
	Line    int
}

// run is one execution of a class statement. With neither MRO nor Refusal, it made something that is no class.
type run struct {
	File      string
	Line      int          // of the first decorator, if there is one
	Ancestors []int        // its MRO, as indexes of the reply's Classes
	MRO       []*liveClass `json:"-"`
	Refusal   *string      // the text of the TypeError
}

// liveClass is a class in the interpreter.
type liveClass struct {
	Name, Module string // __name__ and __module__
	// The statement that made it. These are empty for a class that is native, made by a call or in a function,
	// or older than the probe.
	File, Qualname string
}
