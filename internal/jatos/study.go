// Package jatos packs a task as a study for a JATOS server, and reads the results that come back.
//
// JATOS only hands out files and keeps text. So plans are made in advance, one for each seat, and a participant's browser
// takes a seat through the batch session. It appends a line of JSON to its result for its start and for each response.
package jatos

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/taskserver"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/task"
	"github.com/faceband/faceband/work"
)

//go:embed static
var scripts embed.FS

// leastSeats is how many participants of a group get plans of their own. Later ones take the same seats again.
const leastSeats = 500

// Study is a task that is ready to be packed.
type Study struct {
	// Seats is a whole number of the task's rounds, so that using them again keeps the balance.
	Seats int

	task *task.Task
	key  string
	// secret goes into the pictures' names. Unlike the key, it reaches no browser.
	secret string
}

// NewStudy hashes the task's design.
func NewStudy(t *task.Task) (*Study, error) {
	fingerprint, err := t.Fingerprint()
	if err != nil {
		return nil, err
	}
	cycle := t.Lists() * t.Export().Rounds
	return &Study{
		Seats:  (leastSeats + cycle - 1) / cycle * cycle,
		task:   t,
		key:    task.DesignKey(fingerprint),
		secret: output.Hash(fmt.Append(nil, "pictures", fingerprint)),
	}, nil
}

// folder holds the study's assets, in the archive and on the server.
func (s *Study) folder() string { return "faceband_" + s.key }

// Write writes the .jzip archive: one .jas file that describes the study, and one folder.
func (s *Study) Write(ctx context.Context, pool work.Pool, w io.Writer) error {
	a := archive{Writer: zip.NewWriter(w)}
	if err := a.addJSON(s.folder()+".jas", s.properties()); err != nil {
		return err
	}
	a.folder = s.folder() + "/"
	if err := s.addPlayer(a); err != nil {
		return err
	}
	if err := s.addTexts(a); err != nil {
		return err
	}
	paths := map[string]string{} // by the picture's name
	err := pool.Serial().Each(ctx, "Planning", s.Seats, func(number int) error {
		return a.addJSON(fmt.Sprintf("seats/%d.json", number), s.seat(number, paths))
	})
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(paths))
	err = pool.Serial().Each(ctx, "Packing pictures", len(names), func(k int) error {
		data, err := photo.ReadFile(paths[names[k]])
		if err != nil {
			return err
		}
		return a.add("pictures/"+names[k], data)
	})
	if err != nil {
		return err
	}
	return a.Close()
}

func (s *Study) addPlayer(a archive) error {
	files := web.Files("", scripts)
	maps.Copy(files, taskserver.PlayerFiles(s.task))
	page := bytes.Replace(files["index.html"], []byte("<script "), []byte("<script src=\"jatos.js\"></script>\n<script "), 1)
	delete(files, "index.html")
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := a.add("static/"+name, files[name]); err != nil {
			return err
		}
	}
	return a.add(pageName, page)
}

// addTexts keeps the ending apart, since it may hold a completion code. The page loads it after the last response.
func (s *Study) addTexts(a archive) error {
	t := s.task
	description := taskserver.Description(t, s.key)
	description["lists"] = t.Lists()
	description["seats"] = s.Seats
	description["needs_id"] = t.NeedsID()
	if err := a.addJSON("task.json", description); err != nil {
		return err
	}
	return a.addJSON("ending.json", map[string]any{"debrief": task.Debrief.In(t.Settings), "around_id": t.RedirectAroundID()})
}

// seat is what a browser gets of a plan.
type seat struct {
	PlanKey string      `json:"plan"`
	Parts   []task.Part `json:"parts"`
	// Pictures has the names of each trial's pictures.
	Pictures [][]string `json:"pictures"`
}

// seat adds the paths of its pictures to those by name.
func (s *Study) seat(number int, paths map[string]string) seat {
	plan := s.task.SeatPlan(number)
	made := seat{PlanKey: task.PlanKey(plan), Parts: s.task.Parts(plan), Pictures: make([][]string, len(plan))}
	for k, trial := range plan {
		for _, stimulus := range trial.Stimuli {
			name := s.pictureName(stimulus, trial.Phase)
			paths[name] = s.task.Path(stimulus)
			made.Pictures[k] = append(made.Pictures[k], name)
		}
	}
	return made
}

// pictureName differs between phases, so that a face that was studied does not give itself away in the test.
func (s *Study) pictureName(stimulus task.Stimulus, phase string) string {
	hash := output.Hash([]byte(s.secret + phase + stimulus.File))
	return hash[:16] + strings.ToLower(filepath.Ext(stimulus.File))
}

// fileDate is fixed, so that a task always gives the same archive.
var fileDate = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// archive adds files to one folder of a zip file.
type archive struct {
	*zip.Writer
	folder string
}

func (a archive) add(name string, data []byte) error {
	w, err := a.CreateHeader(&zip.FileHeader{Name: a.folder + name, Method: zip.Deflate, Modified: fileDate})
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

func (a archive) addJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return a.add(name, data)
}
