// Package workbench is the local pages: photos, the landmark editor, the space explorer, and forms for the commands.
// It computes nothing that the commands cannot.
package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/photo"
	"github.com/faceband/faceband/space"
	"github.com/faceband/faceband/work"
)

//go:embed static
var files embed.FS

// Options are the options of Serve.
type Options struct {
	// Photos is a folder or a table to open at once, or empty.
	Photos string
	// Space is a space's file, and Layout that of the points to edit. Empty are the built-in space and its layout.
	Space, Layout string
	Pool          work.Pool
	// Commands are those that have a form, and Execute runs one as the command line would.
	Commands []Command
	Execute  func(ctx context.Context, arguments []string, progress func(stage string, done, total int)) (stdout, stderr string)
	// Ready gets the link, which holds the secret.
	Ready func(link string)
}

type bench struct {
	Options
	ctx   context.Context
	space *space.Space

	// editing is held while a photo is decoded or the folder's files change, and mutex while the fields below are used.
	editing, mutex sync.Mutex
	folder         *folder
	runs           []*run
	busy           sync.WaitGroup
}

// Serve runs on this machine alone until the context ends.
func Serve(ctx context.Context, o Options) (err error) {
	ctx, stop := context.WithCancel(ctx)
	b := &bench{Options: o, ctx: ctx}
	defer b.tidy()
	defer stop()
	if b.space, err = space.BuiltIn(); o.Space != "" {
		b.space, err = space.ReadFile(o.Space)
	}
	if err == nil && o.Photos != "" {
		err = b.open(o.Photos)
	}
	if err != nil {
		return err
	}
	secret := rand.Text()
	return web.Serve(ctx, "127.0.0.1:0", private(secret, b.routes()), func(link string) { o.Ready(link + secret + "/") })
}

func (b *bench) tidy() {
	b.busy.Wait()
	for _, r := range b.runs {
		if r.scratch != "" {
			_ = os.RemoveAll(r.scratch)
		}
	}
}

func (b *bench) routes() http.Handler {
	mux := http.NewServeMux()
	web.Pages(mux, style.CSS, files)
	for name, handler := range map[string]http.Handler{
		"browse": web.JSON(b.browse), "open": web.JSON(b.choose), "photos": web.JSON(b.photos), "photo": web.JSON(b.photo), "edit": web.JSON(b.edit),
		"rough": web.JSON(b.rough), "warp": web.JSON(b.warp), "space": web.JSON(b.describeSpace), "scatter": web.JSON(b.scatter), "draw": web.JSON(b.draw),
		"commands": web.JSON(b.commands), "run": web.JSON(b.run), "progress": web.JSON(b.progress),
	} {
		mux.Handle("POST /api/"+name, handler)
	}
	mux.HandleFunc("GET /picture/{kind}", b.picture)
	mux.HandleFunc("GET /result/{run}/{name...}", b.result)
	return mux
}

// private answers only under the secret, for this machine's own names, and to no other site's page.
func private(secret string, handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, _ := net.SplitHostPort(r.Host)
		given, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		// Without a referrer, a browser calls a page's own origin null.
		ownPage := (site == "" || site == "none" || site == "same-origin") && (origin == "" || origin == "http://"+r.Host || site == "same-origin")
		if host != "127.0.0.1" && host != "localhost" || !ownPage || !web.IsSecret(given, secret) {
			http.Error(w, "Use the link that faceband printed.", http.StatusForbidden)
			return
		}
		http.StripPrefix("/"+secret, handler).ServeHTTP(w, r)
	})
}

var plainArgument = regexp.MustCompile(`^[\w./:=+-]+$`)

// commandLine quotes arguments for this system's shell: PowerShell on Windows.
func commandLine(arguments ...string) string {
	line := "faceband"
	for _, argument := range arguments {
		switch {
		case plainArgument.MatchString(argument):
			line += " " + argument
		case runtime.GOOS == "windows":
			line += " '" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(argument) + "'"
		default:
			line += " '" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
		}
	}
	return line
}

type place struct {
	Path string `json:"path"`
}

// browse names folders, and no files, so that the user can choose one.
func (b *bench) browse(_ *http.Request, in place) (map[string]any, error) {
	home, _ := os.UserHomeDir()
	dir, err := filepath.Abs(cmp.Or(in.Path, home))
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	folders, photos := [][2]string{}, 0
	for _, entry := range entries {
		switch {
		case output.IsSystem(entry.Name()):
		case entry.IsDir():
			folders = append(folders, [2]string{entry.Name(), filepath.Join(dir, entry.Name())})
		case photo.Named(entry.Name()):
			photos++
		}
	}
	return map[string]any{"path": dir, "parent": filepath.Dir(dir), "folders": folders, "photos": photos}, err
}

func (b *bench) choose(_ *http.Request, in place) (struct{}, error) {
	return struct{}{}, b.open(in.Path)
}
