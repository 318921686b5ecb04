package studycmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faceband/faceband/internal/testcli"
	"github.com/faceband/faceband/internal/testenv"
	"github.com/faceband/faceband/internal/testfaces"
	"github.com/faceband/faceband/photo"
)

const refusal = "the sweep would be a false finding"

func TestTheGuardFollowsAPicturesPast(t *testing.T) {
	t.Parallel()
	photos := testfaces.Folder(t, 0, 4, 3)
	fit := func(photos string) string {
		file := filepath.Join(t.TempDir(), "s.npz")
		testcli.Run(t, 0, "space", "fit", photos, "--width", "32", "-o", file)
		return file
	}
	own := fit(photos)
	mirrored := testcli.Run(t, 0, "make", "mirror", photos).Dir
	averaged := testcli.Run(t, 0, "make", "average", mirrored, "--by", "person").Dir
	copies := t.TempDir()
	for k := range 4 {
		testenv.Write(t, copies, fmt.Sprint(k, ".jpg"), testfaces.Resized(testfaces.Face(t, k, 0).Image, 0.8).JPEG(85))
	}
	testcli.Run(t, 1, "study", mirrored, "--space", own, "--models", "space").Says(refusal, "12 of them")
	testcli.Run(t, 1, "study", averaged, "--space", own, "--models", "space").Says(refusal, "12 of them")
	testcli.Run(t, 1, "study", copies, "--space", own, "--models", "space").Says(refusal, "4 of them")
	testcli.Run(t, 1, "study", photos, "--space", fit(mirrored), "--models", "space").Says(refusal, "12 of them")
}

func TestWithoutThePrivateFileNamesAreNotChecked(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "s.npz")
	testcli.Run(t, 0, "space", "fit", testfaces.Folder(t, 0, 6, 4), "--width", "32", "-o", file).Says("s.private.json")
	others := t.TempDir()
	for k := range 4 {
		testenv.Write(t, others, fmt.Sprintf("p%d/%d.png", k/2, k), testfaces.Face(t, k/2, 10+k).Image.PNG())
	}
	testcli.Run(t, 0, "study", others, "--space", file, "--models", "space").Says("trained on p0 and p1")
	testenv.Must(0, os.Remove(strings.TrimSuffix(file, "npz")+"private.json"))(t)
	testcli.Run(t, 0, "study", others, "--space", file, "--models", "space").Says("names cannot be checked", "unknown people")
}

func TestTheBuiltInSpaceKnowsItsPhotosUnderOtherNames(t *testing.T) {
	t.Parallel()
	originals := testenv.Must(filepath.Glob(testenv.Shared(t, "data/lfw-background") + "/Bill_*/*_000[12].jpg"))(t)[:8]
	copies := t.TempDir()
	for k, path := range originals {
		testenv.Write(t, copies, fmt.Sprint(k, ".jpg"), testfaces.Resized(testenv.Must(photo.Open(path))(t), 0.8).JPEG(80))
	}
	testcli.Run(t, 0, "study", copies, "--models", "space").Says("fitted to 8 of these photos")
}

func TestFoldersOfGroupsNameNobody(t *testing.T) {
	t.Parallel()
	const message = "look like groups"
	faces := testenv.Must(filepath.Glob(testenv.Shared(t, "data/lfw-people") + "/*/*_0001.jpg"))(t)[:8]
	photos := t.TempDir()
	table := "photo,person\n"
	for k, path := range faces {
		group := []string{"young", "old"}[k%2]
		testenv.Write(t, photos, fmt.Sprintf("%s/%d.jpg", group, k), testenv.Must(os.ReadFile(path))(t))
		table += fmt.Sprintf("%s/%d.jpg,%s\n", group, k, group)
	}
	mirrored := testcli.Run(t, 0, "make", "mirror", photos).Says("8 photos from 2 folders").Dir
	testcli.Run(t, 0, "space", "project", mirrored).Says("8 photos from 2 folders")
	for _, dir := range []string{photos, mirrored} {
		r := testcli.Run(t, 0, "study", dir, "--models", "space").Says(message, "cannot say what carries identity")
		if rows := r.Table("photos.csv", "folder=old"); len(rows) != 4 || rows[0]["person"] != "" {
			t.Errorf("got %v", rows)
		}
	}
	testcli.Run(t, 0, "space", "fit", photos, "--width", "32", "-o", filepath.Join(t.TempDir(), "s.npz")).Says(message)
	testcli.Run(t, 0, "task", "new", "sort", photos).Says(message)
	testcli.Run(t, 1, "task", "new", "match", photos).Says(message)
	testcli.Run(t, 1, "task", "new", "naming", photos, "--where", "person=old").Says(message)
	testcli.Run(t, 1, "routes", "oldnew", photos).Says(message)
	testenv.Write(t, photos, "photos.csv", table)
	testcli.Run(t, 0, "study", photos, "--models", "space").Says("8 photos of 2 people")
}
