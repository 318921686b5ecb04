package raw

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/faceband/faceband/internal/table"
)

var meadowsColumns = []string{"participant", "task", "status", "photo_a", "photo_b", "dissimilarity"}

// meadowsNode is one task of a participant in a Meadows download, or the participant with all their tasks.
type meadowsNode struct {
	Tasks   []meadowsNode
	Status  string
	Task    struct{ Name string }
	Stimuli []struct{ Name string }
	// RDM is the upper triangle of the distances, row by row.
	RDM []json.RawMessage
}

// readMeadows gives a row for each pair of each arrangement. The file is of one participant, or has each under their nickname.
// It returns notMeadows if there is no arrangement.
func readMeadows(file string, notMeadows error) ([]*table.Table, error) {
	text, err := table.ReadText(file, table.MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	// Other kinds of task have other things under the same keys. Unmarshal goes on past those.
	var whole meadowsNode
	var participants map[string]meadowsNode
	_ = json.Unmarshal([]byte(text), &whole)
	if whole.Tasks != nil || whole.RDM != nil {
		participants = map[string]meadowsNode{"": whole}
	} else {
		_ = json.Unmarshal([]byte(text), &participants)
	}
	t := &table.Table{Path: file, Columns: slices.Clone(meadowsColumns)}
	for _, name := range slices.Sorted(maps.Keys(participants)) {
		for _, task := range append(participants[name].Tasks, participants[name]) {
			if err := task.addPairs(t, name); err != nil {
				return nil, err
			}
		}
	}
	if t.Rows == nil {
		return nil, fmt.Errorf("%w, nor a Meadows arrangement with its stimuli and rdm", notMeadows)
	}
	return []*table.Table{t}, nil
}

func (task meadowsNode) addPairs(t *table.Table, participant string) error {
	if len(task.RDM) == 0 {
		return nil
	}
	n := len(task.Stimuli)
	if len(task.RDM) != n*(n-1)/2 {
		return fmt.Errorf("%s: the arrangement %s has %d distances, but its %d stimuli make %d pairs; download it from Meadows again",
			t.Path, strconv.Quote(task.Task.Name), len(task.RDM), n, n*(n-1)/2)
	}
	if (len(t.Rows)+len(task.RDM))*len(t.Columns) > table.MaxCells {
		return fmt.Errorf("%s has too many pairs for one file; download a file for each participant", t.Path)
	}
	pair := 0
	for i, a := range task.Stimuli {
		for _, b := range task.Stimuli[i+1:] {
			cells := []string{participant, task.Task.Name, task.Status, a.Name, b.Name, table.JSONCell(task.RDM[pair])}
			t.Rows = append(t.Rows, table.Row{Line: 1, Cells: cells})
			pair++
		}
	}
	return nil
}
