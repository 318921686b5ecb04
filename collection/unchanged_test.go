package collection

import (
	"testing"

	"github.com/faceband/faceband/internal/testenv"
)

func TestATableThatIsReplacedDuringARunIsNoticed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, "a.png", "")
	testenv.Write(t, dir, TableName, "photo,blur\na.png,4\n")
	c := testenv.Must(Open(Options{Paths: []string{dir}}, nil))(t)
	testenv.Must(0, c.CheckUnchanged())(t)
	testenv.Write(t, dir, TableName, "photo,blur\na.png,16\n")
	testenv.Fails(t, c.CheckUnchanged(), "changed while it was in use")
}
