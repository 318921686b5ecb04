package taskserver

import (
	"github.com/faceband/faceband/internal/style"
	"github.com/faceband/faceband/internal/web"
	"github.com/faceband/faceband/task"
)

// PlayerFiles has the participants' page and what it loads, by name, for running it somewhere else.
// It lacks host.js, which that place must bring.
func PlayerFiles(t *task.Task) map[string][]byte {
	player := web.Files(style.CSS, files)
	for _, name := range []string{"host.js", "request.js", "experimenter.html", "experimenter.css", "experimenter.js", "review.js"} {
		delete(player, name)
	}
	player["index.html"] = ownPage(t)
	return player
}

// Description adds the phrases and a key to the page's settings. Browsers keep a session under the key, apart from other tasks
// at the same address, so it must stay the same for as long as the design does.
func Description(t *task.Task, key string) map[string]any {
	description := t.PageSettings()
	description["key"] = key
	description["phrases"] = t.Phrases()
	return description
}
