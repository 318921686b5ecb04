package collection_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/testenv"
)

func setExcluded(t *testing.T, path string, i int, excluded bool) {
	t.Helper()
	testenv.Must(0, testenv.Must(collection.List(in(path), nil))(t).Exclude(i, excluded))(t)
}

func TestAnExclusionHoldsHoweverThePhotoIsReached(t *testing.T) {
	t.Parallel()
	dir := folder(t, "ann/1.jpg", "ann/2.jpg", "bo/1.jpg")
	setExcluded(t, filepath.Join(dir, "ann"), 0, true)
	expect(t, in(dir), "ann/1.jpg=ann:skipped ann/2.jpg=ann:ok bo/1.jpg=bo:ok")

	testenv.Write(t, dir, "ann/3.jpg", "")
	testenv.Must(0, os.Rename(filepath.Join(dir, "ann"), filepath.Join(dir, "al")))(t)
	expect(t, in(dir), "al/1.jpg=al:skipped al/2.jpg=al:ok al/3.jpg=al:ok bo/1.jpg=bo:ok")
	expect(t, in(filepath.Join(dir, "al/1.jpg"), filepath.Join(dir, "al/2.jpg")), "1.jpg=:skipped 2.jpg=:ok")

	list := testenv.Write(t, dir, "list.csv", "photo,person\nal/1.jpg,a\nbo/1.jpg,b\n")
	expect(t, in(list), "al/1.jpg=a:skipped bo/1.jpg=b:ok")
	setExcluded(t, list, 0, false)
	expect(t, in(list), "al/1.jpg=a:ok bo/1.jpg=b:ok")
	if _, err := os.Stat(filepath.Join(dir, "al", collection.EditsName)); err == nil {
		t.Error("a file without edits was left")
	}
}

func TestEditsAsASpreadsheetSavesThem(t *testing.T) {
	t.Parallel()
	dir := folder(t, "a.jpg", "b.jpg", "c.jpg")
	testenv.Write(t, dir, collection.EditsName, "\ufeffPhoto;Exclude;x;y\r\nA.JPG;TRUE;;\r\nb.jpg;;10,5;20\r\ngone.jpg;1;;\r\n;;;\r\n")
	c := testenv.Must(collection.Open(in(dir), nil))(t)
	if !c.Photos[0].Excluded || c.Photos[1].At.X != 10.5 || !strings.Contains(strings.Join(c.Notes, ""), "gone.jpg") {
		t.Errorf("got %+v, and the notes %q", c.Photos, c.Notes)
	}
	setExcluded(t, dir, 0, false)
	expect(t, in(dir), "a.jpg=:ok b.jpg=:ok c.jpg=:ok")

	testenv.Write(t, dir, collection.EditsName, "photo,exclude,x,y\n")
	expect(t, in(dir), "a.jpg=:ok b.jpg=:ok c.jpg=:ok")
}
