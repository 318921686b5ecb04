package taskserver

import (
	"net/http"

	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/task"
)

func (s *Server) forExperimenter(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !web.IsSecret(r.Header.Get("X-Secret"), s.Secret) {
			const text = "This page needs the link that the server printed when it last started."
			web.Fail(w, web.Error{Status: http.StatusForbidden, Text: text})
			return
		}
		handler.ServeHTTP(w, r)
	})
}

type overview struct {
	Title        string          `json:"title"`
	Lists        int             `json:"lists"`
	Participants []task.Progress `json:"participants"`
	Review       []task.Doubt    `json:"review"`
	Problems     []problem       `json:"problems"`
}

func (s *Server) overview(*http.Request, struct{}) (overview, error) {
	progress, err := s.Store.Progress()
	if err != nil {
		return overview{}, err
	}
	doubts, err := s.Store.Doubts()
	if err != nil {
		return overview{}, err
	}
	return overview{
		Title:        task.Title.In(s.Task.Settings),
		Lists:        s.Task.Lists(),
		Participants: progress,
		Review:       doubts,
		Problems:     s.problems.list(),
	}, nil
}

type decision struct {
	task.Answer
	Correct bool `json:"correct"`
}

func (s *Server) decide(_ *http.Request, d decision) (struct{}, error) {
	return struct{}{}, s.Store.Decide(d.Answer, d.Correct)
}
