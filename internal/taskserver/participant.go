package taskserver

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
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
		return web.Error{Status: http.StatusNotFound, Text: s.Task.Say(task.Phrase(refusal))}
	case refused:
		return web.Error{Status: http.StatusBadRequest, Text: s.Task.Say(task.Phrase(refusal))}
	}
	report := s.problems.add(err.Error(), time.Now())
	if report && s.Failed != nil {
		s.Failed(err)
	}
	return web.Error{Status: http.StatusServiceUnavailable, Text: s.Task.Say("server_failed")}
}

func (s *Server) describe(*http.Request, struct{}) (map[string]any, error) {
	return Description(s.Task, s.Store.Key), nil
}

// link is what a visitor's link says.
type link struct {
	ID    string `json:"id"`
	Group string `json:"group"`
}

func (s *Server) standing(_ *http.Request, in link) (task.Standing, error) {
	standing, err := s.Store.Standing(in.ID, in.Group)
	if err != nil {
		return "", s.forParticipant(err)
	}
	return standing, nil
}

// position is where a participant stands. The debrief and the redirect, which may hold a completion code, come only at the end.
type position struct {
	Done     int    `json:"done"`
	Debrief  string `json:"debrief"`
	Redirect string `json:"redirect"`
	// Parts come only when a page starts or resumes, as do the Piles of a sort that is under way.
	Parts []task.Part `json:"parts,omitempty"`
	Piles []int       `json:"piles,omitempty"`
}

func (s *Server) positionOf(p *task.Participant) position {
	at := position{Done: p.Done}
	if p.Finished() {
		at.Debrief = task.Debrief.In(s.Task.Settings)
		at.Redirect = s.Task.RedirectFor(p)
	}
	return at
}

// withParts is a position with the whole way before it.
func (s *Server) withParts(p *task.Participant) (position, error) {
	piles, err := s.Store.DraftPiles(p)
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	at := s.positionOf(p)
	at.Piles = piles
	at.Parts = s.Task.Parts(p.Plan)
	return at, nil
}

func (s *Server) start(_ *http.Request, arrival task.Arrival) (position, error) {
	p, err := s.Store.Start(arrival, time.Now())
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	return s.withParts(p)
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
	return s.withParts(p)
}

func (s *Server) respond(_ *http.Request, in session) (position, error) {
	p, err := s.Store.Respond(in.Token, time.Now(), in.Response)
	if err != nil {
		return position{}, s.forParticipant(err)
	}
	return s.positionOf(p), nil
}

type sorting struct {
	Token string     `json:"token"`
	Draft task.Draft `json:"draft"`
}

func (s *Server) saveDraft(_ *http.Request, in sorting) (struct{}, error) {
	if err := s.Store.SaveDraft(in.Token, time.Now(), in.Draft); err != nil {
		return struct{}{}, s.forParticipant(err)
	}
	return struct{}{}, nil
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
	p, err := s.Store.Find(r.PathValue("token"))
	if err != nil {
		return nil, err
	}
	trial, err := strconv.Atoi(r.PathValue("trial"))
	if err != nil || trial < p.Done || trial > p.Done+lookahead || trial >= len(p.Plan) {
		return nil, task.ErrNoPicture
	}
	stimuli := p.Plan[trial].Stimuli
	place, err := strconv.Atoi(r.PathValue("place"))
	if err != nil || place < 0 || place >= len(stimuli) {
		return nil, task.ErrNoPicture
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
