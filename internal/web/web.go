// Package web is what the task server and the workbench share: listening, safe headers, secrets and JSON.
package web

import (
	"context"
	"crypto/subtle"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/faceband/faceband/option"
)

// Serve answers on an address until the context ends. ready gets the address as a link.
func Serve(ctx context.Context, address string, handler http.Handler, ready func(link string)) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return option.Errorf("cannot listen on %s; choose another address with {listen}: %w", address, err)
	}
	server := &http.Server{
		Handler: guarded(handler), ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // its lines would hold visitors' addresses
	}
	at := *listener.Addr().(*net.TCPAddr)
	if at.IP.IsUnspecified() {
		at.IP = net.IPv4(127, 0, 0, 1)
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	ready("http://" + at.String() + "/")
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, stop := context.WithTimeout(context.Background(), 3*time.Second)
	defer stop()
	if server.Shutdown(patience) != nil {
		return server.Close()
	}
	return nil
}

func guarded(handler http.Handler) http.Handler {
	handler = http.NewCrossOriginProtection().Handler(handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
			"X-Content-Type-Options":  "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-store", "Cross-Origin-Resource-Policy": "same-origin",
		} {
			w.Header().Set(name, value)
		}
		handler.ServeHTTP(w, r)
	})
}

// IsSecret compares in a time that tells nothing.
func IsSecret(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// Error is a failure with its status, and a text that the page may show.
type Error struct {
	Status int
	Text   string
}

func (e Error) Error() string { return e.Text }

// Fail answers with an error as JSON. Any but an Error has the status 500.
func Fail(w http.ResponseWriter, err error) {
	failure, ok := errors.AsType[Error](err)
	if !ok {
		failure = Error{http.StatusInternalServerError, err.Error()}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(failure.Status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": failure.Text})
}

// maxBody is the largest request, in bytes.
const maxBody = 128 << 10

// JSON makes a handler of a function from one JSON value to another.
func JSON[In, Out any](do func(*http.Request, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&in); err != nil {
			failure := Error{http.StatusBadRequest, "The request is malformed."}
			if _, large := errors.AsType[*http.MaxBytesError](err); large {
				failure = Error{http.StatusRequestEntityTooLarge, "The request is too large."}
			}
			Fail(w, failure)
			return
		}
		out, err := do(r, in)
		if err != nil {
			Fail(w, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(out) // a page that has gone asks again
	}
}

//go:embed dom.js
var shared embed.FS

// Files has the files under static/, with the shared script and style, by their names.
func Files(css string, files fs.FS) map[string][]byte {
	dom, _ := shared.ReadFile("dom.js")
	all := map[string][]byte{"dom.js": dom, "style.css": []byte(css)}
	names, _ := fs.Glob(files, "static/*")
	for _, name := range names {
		all[path.Base(name)], _ = fs.ReadFile(files, name)
	}
	return all
}

// Pages serves the Files under /static/. A page NAME.html is at /NAME. The types are stated, since Windows may know others.
func Pages(mux *http.ServeMux, css string, files fs.FS) {
	types := map[string]string{".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
	for name, content := range Files(css, files) {
		route := "/static/" + name
		if page, isPage := strings.CutSuffix(name, ".html"); isPage {
			route = "/" + strings.Replace(page, "index", "{$}", 1)
		}
		mux.HandleFunc("GET "+route, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
			_, _ = w.Write(content)
		})
	}
}

// DataURL puts a file of a media type into a link.
func DataURL(kind string, data []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
}
