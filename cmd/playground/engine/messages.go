//go:build js

package main

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"nimlab/builtins/present/play"
)

// A message goes to the page or comes from it. web/protocol.ts says which fields each type has.
type message struct {
	Type    string      `json:"type"`
	Text    string      `json:"text"`
	Title   string      `json:"title,omitempty"`
	Name    string      `json:"name,omitempty"`
	Prompt  string      `json:"prompt"`
	Wanted  wanted      `json:"wanted,omitempty"`
	Columns int         `json:"columns,omitempty"`
	Done    int         `json:"done"`
	Total   int         `json:"total"`
	Board   *play.Board `json:"board,omitempty"`
	ID      int         `json:"id,omitempty"`
	Value   any         `json:"value"`
}

// wanted is what a line is read for.
type wanted string

const (
	statement wanted = "statement"
	move      wanted = "move"
	answer    wanted = "answer"
)

func send(m message) {
	encoded, _ := json.Marshal(m) // it holds only text and whole numbers
	page.Call("send", string(encoded))
}

// listen has the page's messages handed to receive, which must not wait for anything.
func listen(receive func(message)) {
	page.Set("receive", js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		var m message
		if json.Unmarshal([]byte(arguments[0].String()), &m) == nil {
			receive(m)
		}
		return nil
	}))
}

// rasterize has the browser turn an SVG into a PNG.
func rasterize(svg string) ([]byte, error) {
	drawn := make(chan js.Value, 1)
	done := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		drawn <- arguments[0]
		return nil
	})
	defer done.Release()
	page.Call("rasterize", svg, done)
	result := <-drawn
	if result.IsNull() {
		return nil, errors.New("the browser could not draw it")
	}
	png := make([]byte, result.Length())
	js.CopyBytesToGo(png, result)
	return png, nil
}
