package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// object is a JSON object of the protocol.
type object = map[string]any

// A session is the connection to one browser. It sends one command at a time.
type session struct {
	socket   *websocket.Conn
	lastID   int
	uncaught []string // the errors that pages' scripts have thrown
}

// A message is the reply to a command, or an event.
type message struct {
	ID             int
	Result         json.RawMessage
	Error, Message string
	Params         struct{ Type, Text string } // of log.entryAdded, the one event that is asked for
}

func newSession(ctx context.Context, address string, capabilities object) (*session, error) {
	socket, _, err := websocket.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1) // for screenshots
	s := &session{socket: socket}
	if err := s.send("session.new", object{"capabilities": object{"alwaysMatch": capabilities}}, nil); err != nil {
		return nil, err
	}
	return s, s.send("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
}

// send runs a command, and decodes its result unless result is nil.
func (s *session) send(method string, params object, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	s.lastID++
	if err := wsjson.Write(ctx, s.socket, object{"id": s.lastID, "method": method, "params": params}); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	for {
		var m message
		switch err := wsjson.Read(ctx, s.socket, &m); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case m.Params.Type == "javascript":
			s.uncaught = append(s.uncaught, m.Params.Text)
		case m.ID != s.lastID:
			continue
		case m.Error != "":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
}

// close ignores errors, as a browser may hang up before it replies.
func (s *session) close() {
	_ = s.send("browser.close", object{}, nil)
	_ = s.socket.CloseNow()
}
