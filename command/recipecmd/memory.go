package recipecmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/internal/output"
)

// memoryFile lies beside the recipes. Without it, a step is up to date only where its result's own record shows that.
const memoryFile = ".faceband-steps.json"

// memory has what each step last did, by its Output.
type memory map[string]done

// done is a step that was run.
type done struct {
	// Key stands for the program's version, the options and the contents of all inputs.
	Key string `json:"key"`
	// Record is the hash of the result's record, and so stands for all its files.
	Record string `json:"record"`
	// Edited has the hashes of the files into which the recipe put its settings.
	Edited map[string]string `json:"edited,omitempty"`
}

func recall(base string) memory {
	var m memory
	data, err := os.ReadFile(filepath.Join(base, memoryFile))
	if err != nil || json.Unmarshal(data, &m) != nil || m == nil {
		return memory{}
	}
	return m
}

func (r *Recipe) keyOf(s *Step, files []file) string {
	settings, _ := json.Marshal(s.edits) // they were checked to be texts, numbers and lists
	return output.Hash(fmt.Appendln(nil, command.Version, s.written().effect(), string(settings), r.fingerprint(r.base, files)))
}

// remember notes that a step's result, as it now is, follows from a key.
func (r *Recipe) remember(s *Step, key string) error {
	made := r.resultAt(s.path)
	if made == nil {
		return nil
	}
	now := done{Key: key, Record: r.hash(made.recordFile), Edited: map[string]string{}}
	for name := range s.edits {
		now.Edited[name] = r.hash(made.pathOf(name))
	}
	r.memory = recall(r.base) // another recipe may be running in the folder
	r.memory[s.Output] = now
	data, err := json.MarshalIndent(r.memory, "", " ")
	if err != nil {
		return err
	}
	return output.ReplaceBytes(filepath.Join(r.base, memoryFile), data)
}

// usersChanges lists what has happened to a step's result, apart from the settings that a recipe put in.
func (r *Recipe) usersChanges(s *Step) (edited, missing []string) {
	made := r.resultAt(s.path)
	if made == nil {
		return nil, nil
	}
	all, missing := r.altered(made)
	for _, name := range all {
		if r.hash(made.pathOf(name)) != r.memory[s.Output].Edited[name] {
			edited = append(edited, name)
		}
	}
	return edited, missing
}

// isUpToDate reports whether a step's result is whole, and follows from this version, these options and these files.
func (r *Recipe) isUpToDate(s *Step, key string, files []file) bool {
	made := r.resultAt(s.path)
	edited, missing := r.usersChanges(s)
	if made == nil || len(slices.Concat(edited, missing)) > 0 {
		return false
	}
	last := r.memory[s.Output]
	for name, hash := range last.Edited {
		if r.hash(made.pathOf(name)) != hash {
			return false
		}
	}
	if last.Record == r.hash(made.recordFile) {
		return last.Key == key
	}
	return made.Version == command.Version && len(s.edits) == 0 && r.book.madeBy(made, s.call) && r.vouchesFor(made, files)
}
