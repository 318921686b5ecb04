// Package taskserver runs a task over HTTP. Nothing that it sends a participant names a photo, a person,
// a condition or the right answer of a trial that counts, or tells more of anyone else than that an id is in use.
package taskserver

import (
	"embed"
	"net/http"

	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/task"
)

//go:embed static
var files embed.FS

// Server has the participants' pages and the experimenter's.
type Server struct {
	Task  *task.Task
	Store *task.Store
	// Secret opens the experimenter's page.
	Secret string
	// ReviewOnly turns participants away.
	ReviewOnly bool
	// Failed, if set, hears of what went wrong on this side, which participants are not told.
	Failed func(error)

	problems problems
}

// Handler routes the requests.
func (s *Server) Handler() http.Handler {
	mux := http.NewServeMux()
	web.Pages(mux, style.CSS, files)
	mux.Handle("POST /api/overview", s.forExperimenter(web.JSON(s.overview)))
	mux.Handle("POST /api/decide", s.forExperimenter(web.JSON(s.decide)))
	if !s.ReviewOnly {
		mux.Handle("POST /api/task", web.JSON(s.describe))
		mux.Handle("POST /api/standing", web.JSON(s.standing))
		mux.Handle("POST /api/start", web.JSON(s.start))
		mux.Handle("POST /api/resume", web.JSON(s.resume))
		mux.Handle("POST /api/respond", web.JSON(s.respond))
		mux.Handle("POST /api/draft", web.JSON(s.saveDraft))
		mux.HandleFunc("GET /picture/{token}/{trial}/{place}", s.servePicture)
	}
	return s.withOwnPage(mux)
}
