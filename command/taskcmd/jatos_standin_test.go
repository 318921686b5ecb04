package taskcmd_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
)

// standIn plays a JATOS server with one study and one batch. It follows JATOS's publix.routes, ImportExportService,
// BatchActionHandler and ResultStreamer.
type standIn struct {
	t *testing.T
	// link is of the type General Multiple.
	link   string
	assets fs.FS
	page   string

	sync.Mutex
	runs     []*studyRun
	batch    map[string]json.RawMessage
	version  int
	channels []*websocket.Conn
	// The next so many writes to the batch session are held until all have come, are refused, or are applied without a receipt.
	together, refusedWrites, unacknowledgedWrites int
	held                                          []func()
	// Without a connection nothing is appended. Without receipts it is, but the browser is not told.
	noConnection, noReceipts bool
}

// studyRun has a component result for each time that its page was loaded.
type studyRun struct {
	query   map[string]string
	results []string
	ended   bool
}

func exportForJATOS(t *testing.T, task testcli.Folder) fs.FS {
	t.Helper()
	study := testcli.Run(t, 0, "task", "export", task.Dir, "--for", "jatos").File("study.jzip")
	return testenv.Must(zip.NewReader(strings.NewReader(study), int64(len(study))))(t)
}

func readJSON[T any](t *testing.T, files fs.FS, name string) (value T) {
	t.Helper()
	testenv.Must(0, json.Unmarshal(testenv.Must(fs.ReadFile(files, name))(t), &value))(t)
	return value
}

// importStudy checks an archive as JATOS does, and returns its assets and the name of its page.
func importStudy(t *testing.T, archive fs.FS) (assets fs.FS, page string) {
	t.Helper()
	described := testenv.Must(fs.Glob(archive, "*.jas"))(t)
	if top := testenv.Must(fs.ReadDir(archive, "."))(t); len(described) != 1 || len(top) != 2 {
		t.Fatalf("want one .jas file and one folder, got %v", top)
	}
	study := readJSON[struct {
		Version string
		Data    struct {
			UUID, Title, DirName string
			ComponentList        []struct {
				HTMLFilePath       string
				Active, Reloadable bool
			}
		}
	}](t, archive, described[0])
	component := study.Data.ComponentList[0]
	plainTitle := study.Data.Title != "" && !strings.Contains(study.Data.Title, "<")
	if study.Version != "3" || len(study.Data.UUID) != 36 || !plainTitle || !component.Active || !component.Reloadable {
		t.Fatalf("the study is %+v", study)
	}
	return testenv.Must(fs.Sub(archive, study.Data.DirName))(t), component.HTMLFilePath
}

func hostOnJATOS(t *testing.T, task testcli.Folder) *standIn {
	t.Helper()
	s := &standIn{t: t, batch: map[string]json.RawMessage{}, version: 1}
	s.assets, s.page = importStudy(t, exportForJATOS(t, task))
	mux := http.NewServeMux()
	mux.HandleFunc("GET /publix/code", s.beginRun)
	mux.Handle("GET /publix/{run}/batch/open", websocket.Handler(s.serveChannel))
	for route, handle := range map[string]func(http.ResponseWriter, *http.Request, *studyRun){
		"GET /publix/{run}/component/start":       s.startComponent,
		"GET /publix/{run}/component/initData":    s.sendInitData,
		"POST /publix/{run}/component/resultData": s.appendResult,
		"GET /publix/{run}/component/{file...}":   s.sendAsset,
		"GET /publix/{run}/end":                   func(_ http.ResponseWriter, _ *http.Request, run *studyRun) { run.ended = true },
	} {
		mux.HandleFunc(route, s.duringRun(handle))
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.link = server.URL + "/publix/code"
	return s
}

// with looks at the server's state or changes it.
func (s *standIn) with(do func()) {
	s.Lock()
	defer s.Unlock()
	do()
}

// beginRun keeps the link's parameters, which the page's own address lacks.
func (s *standIn) beginRun(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	run := &studyRun{query: map[string]string{}}
	for name, values := range r.URL.Query() {
		run.query[name] = values[0]
	}
	s.runs = append(s.runs, run)
	http.Redirect(w, r, fmt.Sprintf("/publix/%d/component/start", len(s.runs)-1), http.StatusSeeOther)
}

func (s *standIn) duringRun(handle func(http.ResponseWriter, *http.Request, *studyRun)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.Lock()
		defer s.Unlock()
		number, _ := strconv.Atoi(r.PathValue("run"))
		if s.runs[number].ended {
			http.Error(w, "This study run is finished.", http.StatusForbidden)
			return
		}
		handle(w, r, s.runs[number])
	}
}

func (s *standIn) startComponent(w http.ResponseWriter, _ *http.Request, run *studyRun) {
	run.results = append(run.results, "")
	page, _ := fs.ReadFile(s.assets, s.page)
	w.Header().Set("Cache-Control", "no-cache, no-store")
	_, _ = w.Write(page)
}

func (s *standIn) sendInitData(w http.ResponseWriter, _ *http.Request, run *studyRun) {
	_ = json.NewEncoder(w).Encode(map[string]any{"urlQueryParameters": run.query, "batchId": "1"})
}

func (s *standIn) sendAsset(w http.ResponseWriter, r *http.Request, _ *studyRun) {
	name := r.PathValue("file")
	if name == "jatos.js" {
		http.ServeFile(w, r, "testdata/jatos.js")
		return
	}
	data, err := fs.ReadFile(s.assets, name)
	if err != nil {
		s.t.Errorf("the study lacks %s", name)
	}
	types := map[string]string{".js": "text/javascript", ".css": "text/css"}
	w.Header().Set("Content-Type", cmp.Or(types[path.Ext(name)], http.DetectContentType(data)))
	_, _ = w.Write(data)
}

func (s *standIn) appendResult(w http.ResponseWriter, r *http.Request, run *studyRun) {
	if !s.noConnection {
		text, _ := io.ReadAll(r.Body)
		run.results[len(run.results)-1] += string(text)
	}
	if s.noConnection || s.noReceipts {
		w.WriteHeader(http.StatusBadGateway)
	}
}

// batchWrite is a JSON patch, with the version of the session that its sender knew.
type batchWrite struct {
	ID      int
	Version int
	Patches []struct {
		Path  string          `json:"path"`
		Value json.RawMessage `json:"value"`
	}
}

func (s *standIn) serveChannel(channel *websocket.Conn) {
	s.with(func() {
		s.channels = append(s.channels, channel)
		_ = websocket.JSON.Send(channel, map[string]any{"action": "OPENED", "id": 0, "data": s.batch, "version": s.version})
	})
	for {
		var write batchWrite
		if websocket.JSON.Receive(channel, &write) != nil {
			return
		}
		s.with(func() {
			s.held = append(s.held, func() { s.patch(channel, write) })
			if len(s.held) < s.together {
				return
			}
			for _, apply := range s.held {
				apply()
			}
			s.held = nil
			s.together = 0
		})
	}
}

func (s *standIn) patch(sender *websocket.Conn, write batchWrite) {
	receipt := "SESSION_FAIL"
	switch {
	case write.Version != s.version:
	case s.refusedWrites > 0:
		s.refusedWrites--
	default:
		receipt = "SESSION_ACK"
		if s.unacknowledgedWrites > 0 {
			s.unacknowledgedWrites--
			_ = sender.Close()
		}
		s.version++
		for _, patch := range write.Patches {
			s.batch[patch.Path[1:]] = patch.Value
		}
		for _, channel := range s.channels {
			_ = websocket.JSON.Send(channel, map[string]any{"action": "SESSION", "id": 0, "patches": write.Patches, "version": s.version})
		}
	}
	_ = websocket.JSON.Send(sender, map[string]any{"action": receipt, "id": write.ID, "version": s.version})
}

// plainText is the export "Data only, plain text".
func (s *standIn) plainText() string {
	s.Lock()
	defer s.Unlock()
	var text string
	for _, run := range s.runs {
		text += strings.Join(run.results, "\n") + "\n"
	}
	return text
}

// archive writes the export "JATOS Results Archive", and returns its path.
func (s *standIn) archive() string {
	s.Lock()
	defer s.Unlock()
	var results [][]string
	for _, run := range s.runs {
		results = append(results, slices.Clone(run.results))
	}
	return testenv.Write(s.t, s.t.TempDir(), "jatos_results.jrzip", resultsArchive(s.t, results...))
}

// resultsArchive takes the component results of each run.
func resultsArchive(t *testing.T, runs ...[]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	add := func(name, text string) { testenv.Must(io.WriteString(testenv.Must(archive.Create(name))(t), text))(t) }
	for run, results := range runs {
		for k, text := range results {
			add(fmt.Sprintf("study_result_%d/comp-result_%d/data.txt", run+1, 10*run+k+1), text)
		}
	}
	add("metadata.json", `{"data": [{"studyId": 1, "studyResults": []}]}`)
	testenv.Must(0, archive.Close())(t)
	return data.Bytes()
}
