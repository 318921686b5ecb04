package taskcmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
)

// program is another program that runs experiments.
type program struct {
	name string
	// imageFolder comes before a picture's name in its tables, and imageColumn heads those names.
	imageFolder, imageColumn string
	// reserves reports whether a column's name would mean something else there.
	reserves func(column string) bool
	// keys has the keys that it names otherwise than task.toml does.
	keys   map[string]string
	write  func(*output.Folder, sheet) error
	advice string
}

const imageFolder = "images/"

var programs = []program{{
	name:        "psychopy",
	imageFolder: imageFolder,
	imageColumn: "image_file", // "image" is the name of a new Image component
	reserves:    psychoPyReserves,
	keys:        pygletKeys,
	write:       writeCSV,
	advice:      "In Builder, give a loop a table as its Conditions, and have each Image component set its picture every repeat.",
}, {
	name:        "gorilla", // it has no folders
	imageColumn: "image",
	reserves:    func(column string) bool { return table.Find(gorillaColumns, column) >= 0 },
	keys:        pygletKeys,
	write:       writeForGorilla,
	advice: "Name a display as in the column display. Task Builder 2 does not shuffle by itself: " +
		"on its Spreadsheet tab, add the component Randomise Trials, and give it the column randomise_trials.",
}, {
	name:        "jspsych",
	imageFolder: imageFolder,
	imageColumn: "image",
	reserves:    func(string) bool { return false },
	keys:        map[string]string{"space": " "},
	write:       writeForJSPsych,
	advice:      "Each file has timeline_variables, which need randomize_order: true, and a list of pictures for the preload plugin.",
}}

// pygletKeys are PsychoPy's names. They also keep a spreadsheet from taking a key for a formula.
var pygletKeys = map[string]string{
	"arrowleft": "left", "arrowright": "right", "arrowup": "up", "arrowdown": "down",
	"=": "equal", "-": "minus", "+": "plus", "@": "at", ",": "comma", ".": "period", ";": "semicolon", "'": "apostrophe",
	"/": "slash", `\`: "backslash", "[": "bracketleft", "]": "bracketright", "`": "grave",
}

func (p program) key(key string) string { return cmp.Or(p.keys[key], key) }

// psychoPyNames are in use in a script of Builder's: its variables, modules and functions, the names that it gives new
// components, and the words of Python and JavaScript.
var psychoPyNames = strings.Fields(`
	KeyResponse keyboard buttons expInfo expName filename logFile paramName t frameN currentLoop dlg endExpNow routineTimer frameDur
	win x y level psychopy os sys core data visual event gui sound misc logging microphone clock colors layout hardware prefs plugins
	constants util status PsychoJS psychoJS window document
	np sin cos tan log log10 pi average sqrt std deg2rad rad2deg linspace asarray random randint normal shuffle randchoice
	image text textbox key_resp mouse polygon slider movie form button trial trials
	False None True and as assert async await break class def del elif else except finally for from global if import in is lambda
	nonlocal not or pass raise return try while with yield self
	abs all any bool dict dir filter float format id input int len list map max min next object open print range round set sorted str
	sum type vars zip clear copy get items keys pop update values
	case catch const default delete do enum export extends false function let new null super switch throw true typeof var void`)

var psychoPyDerives = regexp.MustCompile(`^(this|these|continue)|Clock$|(?i:component)`)

func psychoPyReserves(column string) bool {
	return slices.Contains(psychoPyNames, column) || psychoPyDerives.MatchString(column)
}

var (
	notInNames   = regexp.MustCompile(`[^\pL\p{Nd}]+`)
	startsAsName = regexp.MustCompile(`^[A-Za-z]`)
)

// variableName makes a column's name fit for a variable. Letters of any alphabet may follow the first.
func (p program) variableName(column string, taken []string) string {
	name := strings.TrimLeft(notInNames.ReplaceAllString(norm.NFKC.String(column), "_"), "_")
	if !startsAsName.MatchString(name) || p.reserves(name) {
		name = "column_" + name
	}
	for slices.Contains(taken, name) {
		name = "column_" + name
	}
	return name
}

func writeCSV(folder *output.Folder, s sheet) error {
	folder.Table(s.name+".csv", s.columns, func(add table.AddRow) {
		for _, row := range s.rows {
			add(row)
		}
	})
	return nil
}

var gorillaColumns = []string{"randomise_blocks", "randomise_trials", "display"}

func writeForGorilla(folder *output.Folder, s sheet) error {
	folder.Table(s.name+".csv", slices.Concat(gorillaColumns, s.columns), func(add table.AddRow) {
		for _, row := range s.rows {
			add("", "1", s.phase, row)
		}
	})
	return nil
}

// writeForJSPsych lists the pictures too, since jsPsych cannot find those in timeline variables to preload them.
func writeForJSPsych(folder *output.Folder, s sheet) error {
	variables := make([]map[string]string, len(s.rows))
	for r, row := range s.rows {
		variables[r] = map[string]string{}
		for k, column := range s.columns {
			variables[r][column] = row[k]
		}
	}
	trials, err := json.MarshalIndent(variables, "", " ")
	if err != nil {
		return err
	}
	images, err := json.MarshalIndent(slices.Compact(slices.Sorted(slices.Values(s.images))), "", " ")
	if err != nil {
		return err
	}
	const script = "// Use as timeline_variables.\nconst %[1]s = %[2]s;\n\n" +
		"// Use as the images of a preload trial.\nconst %[1]s_images = %[3]s;\n"
	return folder.Bytes(s.name+".js", fmt.Appendf(nil, script, s.name, trials, images))
}
