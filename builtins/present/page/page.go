// Package page writes a tournament as one web page, which needs no network and
// no other file.
//
// The standings and the cross-table are plain HTML, from page.html. The games
// travel as compact data, and the TypeScript in viewer/ draws them. All that the
// viewer says about a move is worded here, so it knows no rules. Names, messages and printed output
// come from strangers: the template escapes them, and the viewer sets them as text.
package page

//go:generate go test -run TestTheViewerIsCompiledFromItsSource -update

import (
	"crypto/sha256"
	_ "embed" // for the parts of the page
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/present/describe"
)

// MostPlayers is the largest tournament that a page shows. Its cross-table has a million cells.
const MostPlayers = 1000

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
	//go:embed viewer.js
	viewer string
)

// contents is what page.html shows.
type contents struct {
	Report  *arena.Report
	Title   string
	Summary string
	Lead    string
	Players []player
	// Playing are the players who were not set aside. Faulty says that some player has a problem.
	Playing  []player
	Faulty   bool
	Axis     ratingScale
	Mistakes []*commonMistake
	Games    *gameData

	Style      template.CSS
	Viewer     template.JS
	ViewerHash string // lets the browser run the viewer, and no other script
}

// Write writes the page for a report that has been ranked and rated.
func Write(out io.Writer, r *arena.Report) error {
	if len(r.Standings) > MostPlayers {
		return fmt.Errorf("a page shows at most %d players, and this tournament has %d", MostPlayers, len(r.Standings))
	}
	games, err := collectGames(r)
	if err != nil {
		return err
	}
	spellers := template.FuncMap{"plain": text.Plain, "count": text.Count, "points": describe.Points, "share": describe.Share}
	page, err := template.New("page").Funcs(spellers).Parse(layout)
	if err != nil {
		return err
	}
	script := strings.ReplaceAll(viewer, "\r\n", "\n") // as the browser does before it checks the hash
	hash := sha256.Sum256([]byte(script))
	title := "Tournament"
	if r.Rules.Name != "" {
		title += ": " + text.Line(r.Rules.Name, 100)
	}
	players, playing := playersOf(r, games.lostFromTheStart)
	return page.Execute(out, contents{
		Report: r,
		Title:  title,
		Summary: fmt.Sprintf("%s played %s from %s, with the seed %d.",
			text.Count(len(playing), "script"), text.Count(len(r.Games), "game"), describe.Starts(r.Starts, r.StartPhrase()), r.Seed),
		Lead:    describe.Lead(r),
		Players: players, Playing: playing, Faulty: slices.ContainsFunc(players, func(p player) bool { return p.Problem != "" }),
		Axis: ratingScaleOf(r.Standings), Mistakes: games.commonMistakes(), Games: games,
		Style: template.CSS(style), Viewer: template.JS(script), ViewerHash: base64.StdEncoding.EncodeToString(hash[:]),
	})
}
