package task

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/faceband/faceband/internal/output"
)

// This file has the forms in which format 1 is stored and hashed. They are apart from the types that the code works with,
// so that those can grow. A change to stimulus1, pair1 or settings1 would lock every task that holds responses.

type stimulus1 struct {
	File      string `json:"file"`
	Photo     string `json:"photo"`
	Person    string `json:"person"`
	Phase     string `json:"phase"`
	Condition string `json:"condition"`
	Foil      bool   `json:"foil"`
}

type pair1 struct {
	A         int    `json:"A"`
	B         int    `json:"B"`
	Condition string `json:"Condition"`
}

// settings1 has the settings that are always hashed, each with the value that stands for it where a file lacks it.
var settings1 = map[string]any{
	"format": 0, "kind": "", "seed": 0, "instructions": "", "next_instructions": "",
	"yes_key": "", "no_key": "", "yes_label": "", "no_label": "",
	"fixation_ms": 0, "exposure_ms": 0, "study_ms": 0,
	"background": "", "height_pixels": 0, "height_degrees": 0, "distance_cm": 0,
	"typed_names": false, "factors": nil, "targets": 0, "within": false, "groups": nil,
}

// settingPart ends the name of a setting in a fingerprint.
const settingPart = " in " + SettingsFile

// Fingerprint has a hash of each part of the design, by the name under which a user knows that part.
// A setting that format 1 did not begin with is a part only where it is not zero, so it locks no task that does not use it.
func (t *Task) Fingerprint() (map[string]string, error) {
	var pairs []pair1
	for _, pair := range t.Pairs {
		pairs = append(pairs, pair1{A: pair.A, B: pair.B, Condition: pair.Condition}) //nolint:staticcheck // Pair may grow
	}
	parts := map[string]string{StimuliFile: hashJSON(encodeStimuli(t.Stimuli)), PairsFile: hashJSON(pairs)}
	maps.Copy(parts, t.frozen)
	for _, setting := range allSettings() {
		if !setting.changeable() && !setting.isZero(t.Settings) {
			parts[setting.key()+settingPart] = hashSetting(setting.value(t.Settings))
		}
	}
	for key, missing := range settings1 {
		value, given := t.Settings[key]
		if !given {
			value = missing
		}
		parts[key+settingPart] = hashSetting(value)
	}
	for _, s := range t.Stimuli {
		hash, err := output.HashFile(t.Path(s))
		if err != nil {
			return nil, err
		}
		parts[s.File] = hash
	}
	return parts, nil
}

// keyLength is that of a hash which stands for a design or a plan.
const keyLength = 16

// DesignKey stands for a Fingerprint in browsers, and in the results that other servers keep.
func DesignKey(fingerprint map[string]string) string {
	return output.Hash(fmt.Append(nil, fingerprint))[:keyLength]
}

// freeze makes what was read from a further column a part of the design.
func (t *Task) freeze(column, file string, values any) {
	t.frozen["the column "+column+" of "+file] = hashJSON(values)
}

// hashSetting takes a seed as a float, as the stored hashes do.
func hashSetting(value any) string {
	if seed, isSeed := value.(uint64); isSeed {
		return hashJSON(float64(seed))
	}
	return hashJSON(value)
}

func hashJSON(value any) string { return output.Hash([]byte(asJSON(value))) }

// asJSON takes only the types of this package, none of which can fail.
func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func encodeStimuli(stimuli []Stimulus) []stimulus1 {
	stored := make([]stimulus1, len(stimuli))
	for i, s := range stimuli {
		stored[i] = stimulus1{File: s.File, Photo: s.Photo, Person: s.Person, Phase: s.Phase, Condition: s.Condition, Foil: s.Foil}
	}
	return stored
}

func decodeStimuli(stored []stimulus1) []Stimulus {
	stimuli := make([]Stimulus, len(stored))
	for i, s := range stored {
		stimuli[i] = Stimulus{File: s.File, Photo: s.Photo, Person: s.Person, Phase: s.Phase, Condition: s.Condition, Foil: s.Foil}
	}
	return stimuli
}

type trial1 struct {
	Phase     string      `json:"phase"`
	Stimuli   []stimulus1 `json:"stimuli"`
	Condition string      `json:"condition"`
	Yes       bool        `json:"answer_is_yes"`
	// Right is there only for a choice other than Yes and No.
	Right *int `json:"right_choice,omitempty"`

	Purpose    Purpose `json:"purpose,omitempty"`
	Block      int     `json:"block,omitempty"`
	Repetition int     `json:"repetition,omitempty"`
}

// encodeChoice says whether a choice is Yes, and gives its number only where that does not tell.
func encodeChoice(choice int) (yes bool, number *int) {
	if choice == Yes || choice == No {
		return choice == Yes, nil
	}
	return false, &choice
}

func decodeChoice(yes bool, number *int) int {
	if number != nil {
		return *number
	}
	return yesIf(yes)
}

func encodePlan(plan []Trial) string {
	stored := make([]trial1, len(plan))
	for k, trial := range plan {
		stored[k] = trial1{
			Phase:      trial.Phase,
			Stimuli:    encodeStimuli(trial.Stimuli),
			Condition:  trial.Condition,
			Purpose:    trial.Purpose,
			Block:      trial.Block,
			Repetition: trial.Repetition,
		}
		stored[k].Yes, stored[k].Right = encodeChoice(trial.Right)
	}
	return asJSON(stored)
}

func decodePlan(data []byte) ([]Trial, error) {
	var stored []trial1
	if err := json.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	plan := make([]Trial, len(stored))
	for k, trial := range stored {
		plan[k] = Trial{
			Phase:      trial.Phase,
			Stimuli:    decodeStimuli(trial.Stimuli),
			Condition:  trial.Condition,
			Right:      decodeChoice(trial.Yes, trial.Right),
			Purpose:    trial.Purpose,
			Block:      trial.Block,
			Repetition: trial.Repetition,
		}
	}
	return plan, nil
}

// responseFields is a Response without its way of being decoded.
type responseFields Response

type response1 struct {
	responseFields
	Yes bool `json:"yes"`
	// Choice need only be there for one other than Yes and No.
	Choice *int `json:"choice,omitempty"`
}

func encodeResponse(r Response) string {
	stored := response1{responseFields: responseFields(r)}
	stored.Yes, stored.Choice = encodeChoice(r.Choice)
	return asJSON(stored)
}

func (stored response1) response() Response {
	r := Response(stored.responseFields)
	r.Choice = decodeChoice(stored.Yes, stored.Choice)
	return r
}

// UnmarshalJSON takes "yes" in place of "choice", as a browser may have kept it, and refuses unknown fields.
func (r *Response) UnmarshalJSON(data []byte) error {
	var sent response1
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&sent)
	*r = sent.response()
	return err
}

// withoutIdleNo clears the No that format 1 implies even where nothing was chosen.
func withoutIdleNo(r Response, reply Reply) Response {
	if reply.By != ByChoice && r.Choice == No {
		r.Choice = 0
	}
	return r
}
