package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/faceband/faceband/option"
)

const lockName = ".faceband-lock"

// lock keeps a second run out of a folder. The system lets go of it when a run is killed.
type lock struct{ file *flock.Flock }

func lockFolder(dir string) (*lock, error) {
	file := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	held, err := file.TryLock()
	switch {
	case errors.Is(err, errors.ErrUnsupported): // as on some clusters' disks, where each run must be given its own folder
		return &lock{file: file}, nil
	case err != nil:
		return nil, fmt.Errorf("cannot write in %s: %w", dir, err)
	case !held || !stillThere(file):
		_ = file.Close()
		return nil, option.Errorf("another run is writing to %s; wait for it, or choose another folder with {output}", dir)
	}
	return &lock{file: file}, nil
}

// stillThere is false where the run before removed the file just as this one opened it.
func stillThere(file *flock.Flock) bool {
	held, errHeld := file.Stat()
	named, errNamed := os.Stat(file.Path())
	return errHeld == nil && errNamed == nil && os.SameFile(held, named)
}

// release removes the file while it is held, so that no other run has it. Windows removes only a file that nobody has open.
func (l *lock) release() {
	stillOpen := os.Remove(l.file.Path()) != nil
	_ = l.file.Close()
	if stillOpen {
		_ = os.Remove(l.file.Path())
	}
}
