package taskserver

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/task"
)

// forParticipant keeps the server's own errors, which may name files, from the page.
func (s *Server) forParticipant(err error) error {
	refusal, refused := errors.AsType[task.Refusal](err)
	switch {
	case refusal == task.ErrUnknown:
		return web.Error{Status: http.StatusNotFound, Text: string(refusal)}
	case refused:
		return web.Error{Status: http.StatusBadRequest, Text: string(refusal)}
	}
	if s.Failed != nil {
		s.Failed(err)
	}
	return web.Error{Status: http.StatusServiceUnavailable, Text: "The server cannot do that just now."}
}

// describe adds a key to the settings. Browsers keep a session under it, apart from other tasks at the same address,
// so it must stay the same for as long as the design does.
func (s *Server) describe(*http.Request, struct{}) (map[string]any, error) {
	description := s.Task.PageSettings()
	description["key"] = output.Hash(fmt.Append(nil, s.Store.Fingerprint))[:16]
	return description, nil
}

// position is where a participant stands. The debrief and the redirect, which may hold a completion code, come only at the end.
type position struct {
	Done     int    `json:"done"`
	Debrief  string `json:"debrief"`
	Redirect string `json:"redirect"`
	// Parts come only when a page starts or resumes.
	Parts []part `json:"parts,omitempty"`
}

// part is a run of trials under one set of instructions.
type part struct {
	Instructions string `json:"instructions"`
	Runs         []run  `json:"runs"`
}

// run is trials in a row that are played alike.
type run struct {
	task.Script
	Trials int `json:"trials"`
}

func (s *Server) positionOf(p *task.Participant) position {
	at := position{Done: p.Done}
	if p.Finished() {
		at.Debrief = task.Debrief.In(s.Task.Settings)
		at.Redirect = strings.ReplaceAll(task.Redirect.In(s.Task.Settings), "{participant}", url.QueryEscape(p.ID))
	}
	return at
}

// withParts is a position with the whole way before it.
func (s *Server) withParts(p *task.Participant) position {
	at := s.positionOf(p)
	for k, trial := range p.Plan {
		if k == 0 {
			at.Parts = append(at.Parts, part{Instructions: task.Instructions.In(s.Task.Settings)})
		} else if trial.Phase != p.Plan[k-1].Phase {
			at.Parts = append(at.Parts, part{Instructions: task.NextInstructions.In(s.Task.Settings)})
		}
		at.Parts[len(at.Parts)-1].add(s.Task.Script(trial))
	}
	return at
}

func (p *part) add(script task.Script) {
	if len(p.Runs) == 0 || !reflect.DeepEqual(p.Runs[len(p.Runs)-1].Script, script) {
		p.Runs = append(p.Runs, run{Script: script})
	}
	p.Runs[len(p.Runs)-1].Trials++
}

func (s *Server) start(_ *http.Request, arrival task.Arrival) (position, error) {
	p, err := s.Store.Start(arrival, time.Now())
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	return s.withParts(p), nil
}

type session struct {
	Token    string        `json:"token"`
	Response task.Response `json:"response"`
}

func (s *Server) resume(_ *http.Request, in session) (position, error) {
	p, err := s.Store.Find(in.Token)
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	return s.withParts(p), nil
}

func (s *Server) respond(_ *http.Request, in session) (position, error) {
	p, err := s.Store.Respond(in.Token, time.Now(), in.Response)
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	return s.positionOf(p), nil
}

// lookahead is how many trials ahead a page may load. The whole plan would show which faces come twice.
const lookahead = 2

// servePicture has an address for each showing, so that an old face does not give itself away.
func (s *Server) servePicture(w http.ResponseWriter, r *http.Request) {
	data, err := s.readPicture(r)
	if err != nil {
		web.Fail(w, s.forParticipant(err))
		return
	}
	w.Header().Set("Content-Type", http.DetectContentType(data))
	_, _ = w.Write(data)
}

func (s *Server) readPicture(r *http.Request) ([]byte, error) {
	const noSuchPicture = task.Refusal("There is no such picture.")
	p, err := s.Store.Find(r.PathValue("token"))
	if err != nil {
		return nil, err
	}
	trial, err := strconv.Atoi(r.PathValue("trial"))
	if err != nil || trial < p.Done || trial > p.Done+lookahead || trial >= len(p.Plan) {
		return nil, noSuchPicture
	}
	stimuli := p.Plan[trial].Stimuli
	place, err := strconv.Atoi(r.PathValue("place"))
	if err != nil || place < 0 || place >= len(stimuli) {
		return nil, noSuchPicture
	}
	stimulus := stimuli[place]
	data, err := os.ReadFile(s.Task.Path(stimulus))
	if err != nil {
		return nil, err
	}
	if output.Hash(data) != s.Store.Fingerprint[stimulus.File] {
		return nil, fmt.Errorf("%s has changed while the task was running; put it back", stimulus.File)
	}
	return data, nil
}
