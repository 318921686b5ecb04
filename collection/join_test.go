package collection_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/faceband/faceband/collection"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/work"
)

func TestATableIsJoinedAsJudgementsAre(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"photo,person\nimg/a,ann\nimg/b.1,bo\n",
		"Stimulus;Person\na;ann\nB.1;bo\n",
		"image,person\nC:\\exp\\a.jpg,ann\nb.1.png,bo\n",
		"image,file,person\n1,img/a.jpg,ann\n2,img/b.1.png,bo\n",
		"Name,Study 2\nphoto,person\na.jpg,ann\nb.1,bo\n",
	} {
		dir := folder(t, "img/a.jpg", "img/b.1.png")
		table := testenv.Write(t, dir, "photos.csv", text)
		expect(t, in(dir), "img/a.jpg=ann:ok img/b.1.png=bo:ok")
		expect(t, in(table), "img/a.jpg=ann:ok img/b.1.png=bo:ok")
	}
}

func TestANameIsNotJoinedToAnotherPhoto(t *testing.T) {
	t.Parallel()
	dir := folder(t, "x/1.jpg", "y/1.jpg", "x/2.jpg", "x/3.jpg")
	table := testenv.Write(t, dir, "list.csv", "file\n1\nx/2.jpg\ngone/2.jpg\ny/3.jpg\n")
	expect(t, in(table), "1=:skipped gone/2.jpg=:skipped x/2.jpg=:ok y/3.jpg=:skipped")
	if note := testenv.Must(collection.Open(in(table), nil))(t).Photos[0].Note(); !strings.Contains(note, "could be x/1.jpg or y/1.jpg") {
		t.Errorf("got %q", note)
	}
}

func TestEditsKeepATablesOwnColumnOfPhotos(t *testing.T) {
	t.Parallel()
	dir := folder(t, "a.jpg", "b.jpg", "c.jpg")
	table := testenv.Write(t, dir, "photos.csv", "age,stimulus\n30,a\n40,b\n")
	for _, i := range []int{1, 2} {
		testenv.Must(0, testenv.Must(collection.List(in(dir), nil))(t).Exclude(i, true))(t)
	}
	if got := string(testenv.Must(os.ReadFile(table))(t)); got != "age,stimulus,exclude\n30,a,\n40,b,1\n,c.jpg,1\n" {
		t.Errorf("got %q", got)
	}
}

func TestAnEditDoesNotVouchForTheFolders(t *testing.T) {
	t.Parallel()
	dir := folder(t, "female/a.jpg", "male/b.jpg")
	testenv.Must(0, testenv.Must(collection.List(in(dir), nil))(t).Exclude(1, true))(t)
	expect(t, in(dir), "female/a.jpg=female:ok male/b.jpg=male:skipped")
	if !testenv.Must(collection.Open(in(dir), nil))(t).PeopleFromFolders {
		t.Error("the names of the folders became a column person")
	}
}

func TestAFolderIsAnAttribute(t *testing.T) {
	t.Parallel()
	dir := folder(t, "female/ann_1.jpg", "female/cy_1.jpg", "male/bo_1.jpg")
	expect(t, collection.Options{Paths: []string{dir}, Where: []string{"folder=male"}}, "male/bo_1.jpg=male:ok")
	c := testenv.Must(collection.Open(collection.Options{Paths: []string{dir}, PersonFrom: "^(.+)_"}, nil))(t)
	if !slices.Equal(c.Columns, []string{"folder"}) || c.Cell(1, "folder") != "female" {
		t.Errorf("got %v and %+v", c.Columns, c.Photos)
	}
}

func TestSavedPointsBelongToTheirPhoto(t *testing.T) {
	t.Parallel()
	dir := testfaces.Folder(t, 0, 1, 1)
	f := testfaces.Face(t, 0, 0)
	testenv.Must(testenv.Must(collection.List(in(dir), nil))(t).SavePoints(0, f.Image, f.Points))(t)
	located := func(content []byte) collection.Photo {
		testenv.Write(t, dir, "p0/0.png", content)
		c := testenv.Must(collection.Open(in(dir), nil))(t)
		testenv.Must(0, c.Locate(t.Context(), work.Pool{}))(t)
		return c.Photos[0]
	}
	if p := located(f.Image.JPEG(80)); p.PointsFile == "" || p.Status != collection.OK {
		t.Errorf("a photo that was saved again gave %q", p.Note())
	}
	if p := located(f.Image.Oriented(2).PNG()); p.PointsFile != "" || !strings.Contains(p.Note(), "turned") {
		t.Errorf("a mirrored photo gave %q", p.Note())
	}
	_, err := testenv.Must(collection.List(in(dir), nil))(t).SavePoints(0, f.Image, f.Points)
	testenv.Fails(t, err, "has changed")
}
