package browsertest

import (
	"fmt"
	"slices"
)

// Keys, as WebDriver spells them within a text.
const (
	Backspace = "\uE003"
	TabKey    = "\uE004"
	Enter     = "\uE006"
	Shift     = "\uE008"
	Control   = "\uE009"
	Escape    = "\uE00C"
	End       = "\uE010"
	Home      = "\uE011"
	Left      = "\uE012"
	Up        = "\uE013"
	Right     = "\uE014"
	Down      = "\uE015"
)

// Press types keys, one after another, wherever the focus is.
func (t *Tab) Press(keys string) {
	t.Helper()
	t.PressWith("", keys)
}

// PressWith types keys while modifiers, such as Control + Shift, are held down.
func (t *Tab) PressWith(modifiers, keys string) {
	t.Helper()
	actions := keyActions("keyDown", modifiers)
	for _, key := range keys {
		actions = slices.Concat(actions, keyActions("keyDown", string(key)), keyActions("keyUp", string(key)))
	}
	t.perform("key", append(actions, keyActions("keyUp", modifiers)...)...)
}

func keyActions(action, keys string) (actions []object) {
	for _, key := range keys {
		actions = append(actions, object{"type": action, "value": string(key)})
	}
	return actions
}

var (
	buttonDown = object{"type": "pointerDown", "button": 0}
	buttonUp   = object{"type": "pointerUp", "button": 0}
)

// Click waits for a visible element that matches a selector, scrolls to it, and clicks its middle with the mouse.
func (t *Tab) Click(selector string) {
	t.Helper()
	t.perform("pointer", moveTo(t.find(selector)), buttonDown, buttonUp)
}

// MiddleClick clicks a link with the middle button, and returns the tab that it opens, brought to the front.
func (t *Tab) MiddleClick(selector string) *Tab {
	t.Helper()
	return t.newTabBy(func() {
		t.perform("pointer", moveTo(t.find(selector)), object{"type": "pointerDown", "button": 1}, object{"type": "pointerUp", "button": 1})
	})
}

// ControlClick is MiddleClick with the left button and Control.
func (t *Tab) ControlClick(selector string) *Tab {
	t.Helper()
	return t.newTabBy(func() {
		t.perform("key", keyActions("keyDown", Control)...)
		t.Click(selector)
		t.perform("key", keyActions("keyUp", Control)...)
	})
}

func (t *Tab) newTabBy(action func()) *Tab {
	t.Helper()
	before := t.tabs()
	action()
	opened := &Tab{T: t.T, Timeout: t.Timeout, session: t.session}
	t.await("a new tab", "true", func() (string, error) {
		for _, id := range t.tabs() {
			if !slices.Contains(before, id) {
				opened.id = id
			}
		}
		return fmt.Sprint(opened.id != ""), nil
	})
	opened.Activate()
	return opened
}

// Drag presses the mouse on an element, as Click does, and moves it by a distance before it lets go.
func (t *Tab) Drag(selector string, dx, dy int) {
	t.Helper()
	x, y := t.find(selector)
	t.perform("pointer", moveTo(x, y), buttonDown, moveTo(x+dx/2, y+dy/2), moveTo(x+dx, y+dy), buttonUp)
}

func moveTo(x, y int) object { return object{"type": "pointerMove", "x": x, "y": y} }

// middleOf is a script that brings an element into view and returns its middle. It throws if something else covers that.
const middleOf = `(element => {
	element.scrollIntoView({block: "center", inline: "nearest", behavior: "instant"});
	const box = element.getClientRects()[0];
	const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.floor);
	if (!element.contains(document.elementFromPoint(...middle))) throw new Error("it is covered");
	return middle;
})`

func (t *Tab) find(selector string) (x, y int) {
	t.Helper()
	t.await(selector, "", func() (string, error) {
		middle, err := t.eval(middleOf + "(" + visible(selector) + "[0])")
		if err == nil {
			_, err = fmt.Sscanf(middle, "%d,%d", &x, &y)
		}
		return "", err
	})
	return x, y
}

func (t *Tab) perform(device string, actions ...object) {
	t.Helper()
	t.do("input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}
