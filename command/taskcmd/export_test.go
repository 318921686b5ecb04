package taskcmd_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
)

// captioned puts a comment into a JPEG file.
func captioned(jpeg []byte, caption string) []byte {
	head := binary.BigEndian.AppendUint16([]byte{0xff, 0xfe}, uint16(len(caption)+2))
	return slices.Concat(jpeg[:2], head, []byte(caption), jpeg[2:])
}

func TestExportedPhotosAreSavedAnewAndNameNobody(t *testing.T) {
	t.Parallel()
	photos := t.TempDir()
	testenv.Write(t, photos, "marlowe.jpg", captioned(testfaces.Face(t, 0, 0).Image.JPEG(90), "Edith Marlowe at home"))
	testenv.Write(t, photos, "okoro.png", testfaces.Face(t, 1, 0).Image.PNG())
	testenv.Write(t, photos, "notes.jpg", "not a picture")
	testenv.Write(t, photos, "photos.csv", "photo,person,level,Größe,Возраст,display,morphed with,aliases\n"+
		"marlowe.jpg,Edith Marlowe,1,170,40,a,30% james_okoro,Edie\nokoro.png,James Okoro,2,180,50,b,,\nnotes.jpg,Nobody,3,0,0,c,,\n")

	for program, want := range map[string]string{
		"psychopy": "image_file,column_level,Größe,column_Возраст,display\n",
		"gorilla":  "randomise_blocks,randomise_trials,display,image,level,Größe,column_Возраст,column_display\n",
		"jspsych":  "const conditions_images = [",
	} {
		exported := testcli.Run(t, 3, "task", "export", photos, "--for", program).Says("notes.jpg", "2 pictures", "morphed with and aliases")
		loaded := []string{"conditions.csv"}
		if program == "jspsych" {
			loaded = []string{"conditions.js"}
		}
		if text := exported.File(loaded[0]); !strings.Contains(text, want) {
			t.Errorf("%s gets:\n%s", program, text)
		}
		for _, person := range []string{"Edith Marlowe", "James Okoro"} {
			image := exported.Row("key.csv", "person="+person)["photo"]
			exported.Picture(image)
			loaded = append(loaded, image)
		}
		for _, name := range loaded {
			text := strings.ToLower(name + exported.File(name))
			if strings.Contains(text, "marlowe") || strings.Contains(text, "okoro") || strings.Contains(text, "edie") {
				t.Errorf("%s names someone in %s", program, name)
			}
		}
	}
}

func TestAnExportedTaskHasEachProgramsKeysAndNamesNobody(t *testing.T) {
	t.Parallel()
	task := storedTask(t, "task-naming")
	edit(t, task, `yes_key = "="`, `no_key = "arrowleft"`)
	psychoPy := testcli.Run(t, 0, "task", "export", task.Dir, "--for", "psychopy").File("list1_test.csv")
	jsPsych := testcli.Run(t, 0, "task", "export", task.Dir, "--for", "jspsych").File("list1_test.js")
	for _, want := range []string{",familiar,equal,", ",unfamiliar,left,", `"correct_key": "="`, `"correct_key": "arrowleft"`} {
		if both := psychoPy + jsPsych; !strings.Contains(both, want) || strings.Contains(both, "fictional") {
			t.Errorf("want %s and no name in:\n%s", want, both)
		}
	}
	testcli.Run(t, 0, "task", "export", task.Dir, "--for", "gorilla").Says("Task Builder 2")
}
