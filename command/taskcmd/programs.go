package taskcmd

import (
	"encoding/json"
	"fmt"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
)

// program is another program that runs experiments.
type program struct {
	name string
	// imageFolder comes before a picture's name in its tables.
	imageFolder string
	write       func(*output.Folder, sheet) error
}

const imageFolder = "images/"

var programs = []program{
	{name: "psychopy", imageFolder: imageFolder, write: writeForPsychoPy},
	{name: "gorilla", write: writeForGorilla}, // it has no folders
	{name: "jspsych", imageFolder: imageFolder, write: writeForJSPsych},
}

func writeForPsychoPy(folder *output.Folder, s sheet) error {
	folder.Table(s.name+".csv", s.columns, func(add table.AddRow) {
		for _, row := range s.rows {
			add(row)
		}
	})
	return nil
}

func writeForGorilla(folder *output.Folder, s sheet) error {
	columns := append([]string{"randomise_blocks", "randomise_trials", "display"}, s.columns...)
	folder.Table(s.name+".csv", columns, func(add table.AddRow) {
		for _, row := range s.rows {
			add("", "1", s.phase, row)
		}
	})
	return nil
}

// browserKeys has the keys that a browser names otherwise than a sheet does.
var browserKeys = map[string]string{"space": " ", "left": "arrowleft", "right": "arrowright", "up": "arrowup", "down": "arrowdown"}

func writeForJSPsych(folder *output.Folder, s sheet) error {
	variables := make([]map[string]string, len(s.rows))
	for r, row := range s.rows {
		variables[r] = map[string]string{}
		for k, column := range s.columns {
			variables[r][column] = row[k]
		}
		if key, renamed := browserKeys[variables[r]["correct_key"]]; renamed {
			variables[r]["correct_key"] = key
		}
	}
	data, err := json.MarshalIndent(variables, "", " ")
	if err != nil {
		return err
	}
	return folder.Bytes(s.name+".js", fmt.Appendf(nil, "// Use as timeline_variables.\nconst %s = %s;\n", s.name, data))
}
