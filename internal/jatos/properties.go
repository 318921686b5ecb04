package jatos

import (
	"cmp"
	"strings"

	"github.com/google/uuid"

	"github.com/faceband/faceband/task"
)

const pageName = "index.html"

// properties is the content of the .jas file, in JATOS's version 3 of that format.
func (s *Study) properties() map[string]any {
	component := map[string]any{
		"uuid":         s.uuidOf("component"),
		"title":        "Task",
		"htmlFilePath": pageName,
		"active":       true,
		"reloadable":   true, // otherwise a reload ends the run as failed
	}
	batch := map[string]any{
		"uuid":               s.uuidOf("batch"),
		"title":              "Default",
		"active":             true,
		"allowedWorkerTypes": []string{"Jatos", "PersonalSingle", "PersonalMultiple", "GeneralMultiple"},
	}
	return map[string]any{
		"version": "3",
		"data": map[string]any{
			"uuid":          s.uuidOf("study"),
			"title":         plainTitle(task.Title.In(s.task.Settings)),
			"dirName":       s.folder(),
			"groupStudy":    false,
			"componentList": []any{component},
			"batchList":     []any{batch},
		},
	}
}

// uuidOf follows from the design. So JATOS offers to update a study whose consent was reworded, and takes a changed design for
// another study, whose results it keeps apart.
func (s *Study) uuidOf(part string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("faceband:"+s.key+"/"+part)).String()
}

// plainTitle is for JATOS's own list, which refuses a title that is empty, is long, or looks like HTML.
func plainTitle(title string) string {
	const longest = 100
	letters := []rune(strings.TrimSpace(strings.NewReplacer("<", "‹", ">", "›").Replace(title)))
	return cmp.Or(string(letters[:min(len(letters), longest)]), task.Title.Default)
}
