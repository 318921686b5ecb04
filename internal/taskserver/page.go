package taskserver

import (
	"html"
	"net/http"
	"strings"

	"github.com/faceband/faceband/task"
)

// ownPage is the participants' index.html, with what they read before any script runs in the task's own words.
func ownPage(t *task.Task) []byte {
	page, _ := files.ReadFile("static/index.html")
	say := func(phrase task.Phrase) string { return html.EscapeString(t.Say(phrase)) }
	english := new(task.Task)
	return []byte(strings.NewReplacer(
		`lang="en"`, `lang="`+say("language")+`" dir="`+say("direction")+`"`,
		"<title>Study<", "<title>"+html.EscapeString(task.Title.In(t.Settings))+"<",
		english.Say("loading"), say("loading"),
		english.Say("needs_script"), say("needs_script"),
	).Replace(string(page)))
}

// withOwnPage serves the task's own page, and leaves all else to the next handler.
func (s *Server) withOwnPage(next http.Handler) http.Handler {
	page := ownPage(s.Task)
	mux := http.NewServeMux()
	mux.Handle("/", next)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(page)
	})
	return mux
}
