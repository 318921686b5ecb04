package jatos

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/faceband/faceband/task"
)

// lineFormat is the version of the lines that static/results.js appends.
const lineFormat = 1

// lineStart begins each line. It cannot stand inside one, where any quotation mark in a text is escaped.
var lineStart = []byte(`{"faceband":`)

// line has a start or a response. It stands alone, since JATOS keeps a result for each loading of the page,
// and a line is appended again whenever its receipt was lost.
type line struct {
	Format int    `json:"faceband"`
	Design string `json:"design"`
	Token  string `json:"token"`
	// Time is in milliseconds since 1970.
	Time     int64          `json:"time"`
	Start    *start         `json:"start"`
	Response *task.Response `json:"response"`
}

type start struct {
	Arrival task.Arrival `json:"arrival"`
	Seat    int          `json:"seat"`
	PlanKey string       `json:"plan"`
}

// session has the earliest line for the start and for each trial.
type session struct {
	start     *line
	responses map[int]*line
}

// Results gathers the sessions of one design from files that may overlap.
type Results struct {
	// Broken counts the lines that were cut off or damaged, by their file.
	Broken map[string]int

	design   string
	sessions map[string]*session // by token
}

// NewResults takes the task's DesignKey.
func NewResults(design string) *Results {
	return &Results{Broken: map[string]int{}, design: design, sessions: map[string]*session{}}
}

// ErrOtherDesign is returned for a file that holds any result of another design.
var ErrOtherDesign = errors.New("it has results of another task, or of this one with another design")

// Read adds an export of JATOS's: plain text, a .jrzip or .zip archive, or the folder into which one was unpacked.
// What other components of the study have stored is passed over.
func (r *Results) Read(name string) error {
	found := 0
	err := eachText(name, func(text []byte) error {
		whole, broken, err := r.addText(text)
		found += whole
		if broken > 0 {
			r.Broken[name] += broken
		}
		return err
	})
	if err == nil && found == 0 {
		err = errors.New("it has no results of a faceband task. " +
			"Export them from JATOS as a results archive or as data only; the metadata alone are not enough")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r *Results) addText(text []byte) (whole, broken int, err error) {
	for _, piece := range bytes.Split(text, lineStart)[1:] {
		var l line
		err := json.NewDecoder(bytes.NewReader(slices.Concat(lineStart, piece))).Decode(&l)
		switch {
		case l.Format > lineFormat:
			return 0, 0, errors.New("its results need a later faceband")
		case err != nil || l.Token == "" || (l.Start == nil) == (l.Response == nil):
			broken++
		case l.Design != r.design:
			return 0, 0, ErrOtherDesign
		default:
			whole++
			r.add(&l)
		}
	}
	return whole, broken, nil
}

func (r *Results) add(l *line) {
	s := r.sessions[l.Token]
	if s == nil {
		s = &session{responses: map[int]*line{}}
		r.sessions[l.Token] = s
	}
	if l.Start != nil {
		s.start = earlier(s.start, l)
		return
	}
	s.responses[l.Response.Trial] = earlier(s.responses[l.Response.Trial], l)
}

// earlier takes nil for the first.
func earlier(known, other *line) *line {
	if known == nil || other.Time < known.Time {
		return other
	}
	return known
}

// Sessions come in the order in which they began. startless counts those whose start is in none of the files.
func (r *Results) Sessions() (sessions []task.Hosted, startless int) {
	for _, token := range slices.Sorted(maps.Keys(r.sessions)) {
		s := r.sessions[token]
		if s.start == nil {
			startless++
			continue
		}
		begun := s.start.Start
		hosted := task.Hosted{
			Arrival:   begun.Arrival,
			Started:   time.UnixMilli(s.start.Time).UTC(),
			Seat:      begun.Seat,
			PlanKey:   begun.PlanKey,
			Responses: map[int]task.Response{},
		}
		hosted.Arrival.Token = token
		for trial, l := range s.responses {
			hosted.Responses[trial] = *l.Response
		}
		sessions = append(sessions, hosted)
	}
	slices.SortStableFunc(sessions, func(a, b task.Hosted) int { return a.Started.Compare(b.Started) })
	return sessions, startless
}
