package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/prose"
)

// say prints a line. Control characters, which a file's name may hold, do not reach the terminal.
func say(w io.Writer, text string) {
	_, _ = fmt.Fprintln(w, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}

// announce prints a server's links at once, as JSON if that is wanted.
func (a *app) announce(links ...command.Link) {
	if a.json {
		byKey := map[string]string{}
		for _, link := range links {
			byKey[link.Key] = link.URL
		}
		_ = json.NewEncoder(a.stdout).Encode(byKey)
		return
	}
	for _, link := range links {
		say(a.stdout, link.Label+" "+link.URL)
	}
	say(a.stdout, "Press Ctrl-C to stop.")
}

func (a *app) print(summary command.Summary) error {
	for _, skipped := range summary.AllSkipped() {
		a.skipped = true
		say(a.stderr, "skipped "+skipped)
	}
	if a.json {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(summary)
	}
	if summary.Text != "" {
		return a.printText(summary)
	}
	if a.quiet {
		return nil
	}
	if summary.Photos != nil {
		a.printFlagged(summary.Photos.Flagged)
		say(a.stdout, photoLine(summary.Photos))
	}
	for _, note := range summary.Notes {
		say(a.stdout, note)
	}
	say(a.stdout, "\n"+strings.Join(summary.Findings, "\n")+"\n")
	switch {
	case summary.Open != "":
		say(a.stdout, "Open "+summary.Open)
	case summary.Output != "":
		say(a.stdout, "Wrote "+summary.Output)
	}
	return nil
}

// printText leaves standard output to the text alone, so that it can be sent to a file.
func (a *app) printText(summary command.Summary) error {
	if !a.quiet {
		for _, note := range summary.Notes {
			say(a.stderr, note)
		}
	}
	_, err := io.WriteString(a.stdout, summary.Text)
	return err
}

func (a *app) printFlagged(flagged []command.PhotoNote) {
	const named = 10
	for _, p := range flagged[:min(named, len(flagged))] {
		say(a.stderr, fmt.Sprintf("flagged %s: %s", p.Photo, p.Note))
	}
	if more := len(flagged) - named; more > 0 {
		say(a.stderr, fmt.Sprintf("flagged %s more", prose.Number(more)))
	}
}

func photoLine(photos *command.PhotoSummary) string {
	line := "Used " + prose.Count(photos.Used, "photo")
	switch {
	case photos.People > 0 && photos.MayBeGroups:
		line += " from " + prose.Count(photos.People, "folder")
	case photos.People > 0:
		line += " of " + prose.Count(photos.People, "person")
	}
	line += fmt.Sprintf(": %s flagged, %s skipped", prose.Number(len(photos.Flagged)), prose.Number(len(photos.Skipped)))
	if photos.Excluded > 0 {
		line += ", " + prose.Number(photos.Excluded) + " excluded"
	}
	return line + "."
}
