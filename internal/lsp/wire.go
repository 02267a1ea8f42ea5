package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// message is a request, a notification if it has no ID, or a response if it has no Method.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *responseError  `json:"error"`
}

// responseError is the answer to a request that failed.
type responseError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

const (
	parseError           = -32700
	invalidRequest       = -32600
	methodNotFound       = -32601
	invalidParams        = -32602
	internalError        = -32603
	serverNotInitialized = -32002
	requestCancelled     = -32800
	requestFailed        = -32803
)

// maxFrame is the length of the longest message. A header that claims more is taken to be broken.
const maxFrame = 256 << 20

const lengthHeader = "content-length:"

// readFrame returns the body of the next frame. It skips whatever comes before a sound header, such as the body
// of a frame without one. That has no line end of its own, so the header is looked for at the end of a line.
func readFrame(in *bufio.Reader) ([]byte, error) {
	for length := -1; ; {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if i := strings.LastIndex(line, lengthHeader); i >= 0 {
			if length, err = strconv.Atoi(strings.TrimSpace(line[i+len(lengthHeader):])); err != nil || length > maxFrame {
				length = -1
			}
		} else if line == "" && length >= 0 {
			body := make([]byte, length)
			_, err := io.ReadFull(in, body)
			return body, err
		}
	}
}

// sender writes messages, for any goroutine. If the client is gone, the end of the input says so too.
type sender struct {
	mutex sync.Mutex
	out   *bufio.Writer
}

type object = map[string]any

func (s *sender) send(fields object) {
	fields["jsonrpc"] = "2.0"
	body, err := json.Marshal(fields)
	if err != nil {
		panic(err) // all that is sent is plain data
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	_ = s.out.Flush()
}

func (s *sender) notify(method string, params any) {
	s.send(object{"method": method, "params": params})
}

func (s *sender) reply(id json.RawMessage, result any) { s.send(object{"id": id, "result": result}) }

func (s *sender) fail(id json.RawMessage, code int, message string) {
	s.send(object{"id": id, "error": responseError{code, message}})
}

// log writes to the editor's log.
func (s *sender) log(text string) {
	s.notify("window/logMessage", object{"type": errorMessage, "message": text})
}

// logNotes writes to the editor's log what is no error, such as which Python was read.
func (s *sender) logNotes(notes []string) {
	for _, note := range notes {
		s.notify("window/logMessage", object{"type": warningMessage, "message": note})
	}
}

// complain shows the user an error, if there is one.
func (s *sender) complain(err error) {
	if err != nil {
		s.notify("window/showMessage", object{"type": errorMessage, "message": "mro: " + err.Error()})
	}
}
