package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/faceband/faceband/internal/prose"
)

// wording is how a paper tells of an operation.
type wording struct {
	// done completes "the faces had been".
	done string
	// sentences start with a small letter. They must do without any parameter, since histories of format 1 have few.
	sentences func(*stage) string
}

// placing stands for the placing of landmarks, which is no command of its own.
const placing Operation = "landmarks"

var wordings = map[Operation]wording{
	placing:    {done: "given landmarks", sentences: sayLandmarks},
	People:     {done: "drawn from a face space", sentences: sayPeople},
	Bands:      {done: "altered in bands of principal components", sentences: sayBands},
	Align:      {done: "aligned", sentences: sayAlign},
	Crop:       {done: "cropped", sentences: sayCrop},
	Average:    {done: "averaged", sentences: sayAverage},
	Morph:      {done: "morphed", sentences: sayMorph},
	Transform:  {done: "transformed", sentences: sayTransform},
	Caricature: {done: "caricatured", sentences: sayCaricature},
	Symmetric:  {done: "blended with their mirror images", sentences: saySymmetric},
	Hybrid:     {done: "given another face's shape or texture", sentences: sayHybrid},
	Composite:  {done: "made into composites", sentences: sayComposite},
	Turn:       {done: "turned in depth", sentences: sayTurn},
	Mask:       {done: "masked", sentences: sayMask},
	Scramble:   {done: "scrambled", sentences: sayScramble},
	Blur:       {done: "blurred", sentences: sayBlur},
	Equate:     {done: "equated in luminance", sentences: sayEquate},
	Mirror:     {done: "mirrored", sentences: always("images were mirrored from left to right.")},
	Invert:     {done: "inverted", sentences: always("images were inverted by a rotation of 180°.")},
	Negate:     {done: "negated", sentences: always("images were made into photographic negatives.")},
}

// preparations are what many commands do before their own work. A step did one if it has the first of its parameters.
var preparations = []struct {
	operation  Operation
	parameters []string
}{
	{operation: placing, parameters: []string{"landmarks", "points"}},
	{operation: Align, parameters: []string{"align", "size", "pupils", "fill"}},
}

// choices are the parameters that choose between sentences. Pictures that differ in one are described apart.
var choices = []string{
	"points", "portraits", "built_in_space", "part", "keep_detail", "hold_lips",
	"align", "fill", "sharp", "match_tone", "by", "regions", "grid", "match", "inside",
	"along", "controls", "steady", "axis",
}

func always(sentence string) func(*stage) string {
	return func(*stage) string { return sentence }
}

func sayLandmarks(s *stage) string {
	text := "landmarks" + given(" (%s on each face)", s.levels("landmarks", ""))
	switch s.choice("points") {
	case PointsAutomatic:
		return text + " were placed automatically, from MediaPipe's face detector and mesh (" + s.cite(bazarevsky, grishchenko) + ")."
	case PointsFromFile:
		return text + " were read from template files."
	}
	return text + " were placed automatically on some photos, and read from template files for others."
}

func sayPeople(s *stage) string {
	text := "fictional faces were drawn at random from a principal-component space of shape and texture" +
		given(" (seed %s)", prose.Either(s.texts("seed")))
	if s.on("portraits") {
		return text + ", and were brought to a front view, even light and closed lips. Their finest detail was sharpened." + theSpace(s)
	}
	return text + ", with the variation between and within people that its photos had." + theSpace(s)
}

func theSpace(s *stage) string {
	source := ""
	if s.on("built_in_space") {
		source = " from Labeled Faces in the Wild (" + s.cite(huang) + ")"
	}
	return given(" The space had %s shape and %s texture components, and was fitted to %s photos"+source+".",
		s.levels("shape_components", ""), s.levels("texture_components", ""), s.levels("space_photos", ""))
}

func sayBands(s *stage) string {
	text := "each face was projected into a principal-component space of shape and texture (" + s.cite(andrews) + ")." + theSpace(s)
	if s.on("keep_detail") {
		text += " Components were removed by subtracting them from the photo itself, which kept the detail that the space cannot express."
	} else {
		text += " Each face was reconstructed from its scores, with those of removed components set to zero."
	}
	if s.on("keep_detail") && s.on("hold_lips") { // the second means that shape changed, in a layout whose sides are known
		text += " Where this turned a head, skin that would have been stretched was replaced by its mirror image from the other side."
	}
	if s.on("hold_lips") {
		text += " Where closed lips would have parted, or open ones closed or doubled their gap, " +
			"the remaining shape scores were adjusted to prevent it, if they could."
	}
	var conditions []string
	for _, bands := range s.texts("remove") {
		conditions = append(conditions, components(bands)+" removed")
	}
	for _, bands := range s.texts("keep") {
		conditions = append(conditions, "only "+components(bands)+" kept")
	}
	parts := map[string]string{"both": "both shape and texture", "shape": "shape alone", "texture": "texture alone"}
	s.omit("face_width")
	return text + given(" In %s, the faces had %s.", parts[s.choice("part")], prose.Either(conditions))
}

// components words bands such as 1-4+9-12.
func components(bands string) string {
	switch {
	case bands == "none":
		return "no components"
	case !strings.ContainsAny(bands, "-+"):
		return "component " + bands
	}
	return "components " + strings.NewReplacer("-", "–", "+", " and ").Replace(bands)
}

func sayAlign(s *stage) string {
	canvas := given(", on a canvas of %s pixels", s.size("size")) + "." + pastTheEdge(s)
	pupils := s.texts("pupils")
	switch s.choice("align") {
	case "none":
		return ""
	case "procrustes":
		return "faces were aligned in position, size and tilt by a Procrustes fit of their landmarks" + canvas
	case "pupils":
		return "faces were aligned by their pupils" + given(", which lay at %s", pupilPlaces(pupils)) + canvas
	}
	return "faces were aligned" + canvas
}

func pastTheEdge(s *stage) string {
	const opening = " Any canvas past a photo's edge was "
	switch fill := s.choice("fill"); strings.ToLower(fill) {
	case "":
		return ""
	case "backdrop":
		return opening + "filled with its backdrop's colour."
	case "transparent":
		return opening + "left transparent."
	case "black", "grey", "gray", "white":
		return opening + "filled with " + strings.ToLower(fill) + "."
	default:
		return opening + "filled with the colour " + fill + "."
	}
}

func sayCrop(s *stage) string {
	boxes := s.texts("box")
	sizes := map[string]bool{}
	var size string
	for _, box := range boxes {
		if numbers := strings.Split(box, ","); len(numbers) == 4 {
			size = numbers[2] + " × " + numbers[3]
			sizes[size] = true
		}
	}
	text := "images were cropped"
	switch {
	case len(boxes) == 1:
		text += " to one rectangle" + given(" of %s pixels", size)
	case len(sizes) == 1:
		text += " to " + size + " pixels"
	}
	return text + given(", with a margin of %s of the face's width around the face", s.levels("margin", "%")) + "." + pastTheEdge(s)
}

// pupilPlaces is empty unless all pictures have the pupils in the same places.
func pupilPlaces(texts []string) string {
	if len(texts) != 1 {
		return ""
	}
	var places []string
	for text := range strings.SplitSeq(texts[0], ",") {
		var x float64
		if _, err := fmt.Sscan(text, &x); err != nil {
			return ""
		}
		places = append(places, strings.TrimSuffix(prose.Decimal(x, 1), ".0"))
	}
	if len(places) != 4 {
		return ""
	}
	return fmt.Sprintf("(%s, %s) and (%s, %s) from the top left", places[0], places[1], places[2], places[3])
}

func sayAverage(s *stage) string {
	text := "each average was made by warping " + cmp.Or(given("%s photos", s.span("photos", 0)), "photos") +
		" to their mean shape and averaging their colours (cf. " + s.cite(rowland) + ")."
	if s.on("sharp") {
		text += " Fine detail was then restored to its mean contrast in the single faces (cf. " + s.cite(tiddeman) + ")."
	}
	return text
}

func sayMorph(s *stage) string {
	return "each face was morphed towards " + s.face("to", "another face") + given(", by %s", s.amounts()) + "."
}

// onSkin says where transforms and caricatures change colour.
func onSkin(s *stage) string {
	if s.unlessZero("colour", "") == "" || s.steps[0].With["from"] == nil && s.steps[0].With["against"] == nil {
		return "" // format 1 names no face, and changed the colours of the whole picture
	}
	return " Colour was changed on the face and its adjoining skin only."
}

func sayTransform(s *stage) string {
	if s.choice("along") != "" {
		return sayAlong(s)
	}
	ends := "two other faces"
	if from, to := s.face("from", ""), s.face("to", ""); from != "" && to != "" {
		ends = from + " (negative) and " + to + " (positive)"
	}
	return "each face was transformed along the difference between " + ends + given(", by %s", s.amounts()) +
		" (cf. " + s.cite(rowland) + ")." + onSkin(s)
}

func sayCaricature(s *stage) string {
	norm := s.face("against", "an average face"+given(" (of %s photos)", s.span("against_photos", 0)))
	return "each face was caricatured by changing its difference from " + norm +
		given(" by %s", s.amounts()) + ", where 0% is the face itself and −100% removes the difference (cf. " + s.cite(rowland) + ")." +
		onSkin(s)
}

func saySymmetric(s *stage) string {
	return "each face was blended with its mirror image" + given(", by %s, where 100%% is wholly symmetric", s.amounts()) + "."
}

func sayHybrid(s *stage) string {
	var kinds []string
	if s.texts("shape_from") != nil {
		kinds = append(kinds, "warped to the shape of "+s.face("shape_from", "another face"))
	}
	if s.texts("texture_from") != nil {
		kinds = append(kinds, "given, in its own shape, the texture of "+s.face("texture_from", "another face"))
	}
	return "each face was " + cmp.Or(prose.Either(kinds), "given the shape or the texture of another") + "."
}

func sayComposite(s *stage) string {
	bottom := s.face("bottom", "another face") + given(" with the same %s", strings.ReplaceAll(s.choice("by"), ",", " and "))
	matched := ""
	if s.on("match_tone") {
		matched = " and in skin tone"
	}
	return "composites (" + s.cite(young) + ") joined the top half of each face to the bottom half of " + bottom +
		given(", cut at %s of the way from the pupils to the base of the nose", s.levels("cut", "%")) + "." +
		" The bottom half was matched to the top in width" + matched +
		given(", and was offset sideways by %s of the face's width", s.levels("offset", "%")) + "." +
		given(" A gap of %s of the face's width parted the halves.", s.unlessZero("gap", "%"))
}

func sayTurn(s *stage) string {
	s.omit("front_x", "front_y", "front_span")
	return "each face was given the depth that MediaPipe's mesh estimates (" + s.cite(grishchenko) + "), and was rendered, " +
		"without hair and ears and with the photo's own lighting" +
		given(", at a yaw of %s (positive points the nose to the picture's left)", s.levels("yaw", "°")) +
		given(" and a pitch of %s (positive raises the chin)", s.levels("pitch", "°")) + "."
}

var regionNames = map[string]string{
	"outline":    "the face inside its outline",
	"oval":       "an oval",
	"head":       "the head with hair and ears",
	"left_eye":   "the eye on the picture's left",
	"right_eye":  "the eye on the picture's right",
	"left_brow":  "the brow on the picture's left",
	"right_brow": "the brow on the picture's right",
}

func sayMask(s *stage) string {
	oval := given(" of %s pixels", s.size("oval"))
	cutOut := false
	named := func(regions string) string {
		var names []string
		for _, region := range strings.FieldsFunc(regions, func(r rune) bool { return r == '+' }) {
			name := cmp.Or(regionNames[region], "the "+region)
			if region == "oval" {
				name += oval
			}
			names = append(names, name)
			cutOut = cutOut || slices.Contains([]string{"head", "neck", "person"}, region)
		}
		return prose.List(names)
	}
	kept, hidden, _ := strings.Cut("_"+s.choice("regions"), "_no_")
	var aims []string
	if kept = strings.TrimPrefix(kept, "_"); kept != "" {
		aims = append(aims, " to show only "+named(kept))
	}
	if hidden != "" {
		aims = append(aims, " to hide "+named(hidden))
	}
	text := "images were masked" + strings.Join(aims, ", and") + "."
	if cutOut {
		text += " The person was cut out by MediaPipe's selfie segmenter, whose edge was refined by a guided filter (" + s.cite(he) + ")."
	}
	return text + given(" The mask had a margin of %s of the face's width.", s.unlessZero("margin", "%")) +
		given(" The mask's edge was softened by a Gaussian with an SD of %s of the face's width.", s.unlessZero("feather", "%"))
}

func sayScramble(s *stage) string {
	s.omit("face_width")
	text := "faces were scrambled"
	switch grid := s.size("grid"); {
	case grid != "":
		text = "each face was cut into " + grid + " tiles (columns × rows), which were shuffled so that none kept its place"
	case s.texts("seed") != nil:
		text = "each face was brought to a standard size and cut into ten parts (forehead, brows, eyes, nose, cheeks, mouth and chin), " +
			"which were rearranged so that no neighbours stayed together (cf. " + s.cite(schwaninger) + ")"
	}
	text += "."
	if versions := len(s.numbers("arrangement")); versions > 0 {
		text += " The same " + strings.TrimPrefix(prose.Count(versions, "arrangement"), "1 ") + " served for all faces" +
			given(" (seed %s)", prose.Either(s.texts("seed"))) + "."
	}
	return text + given(" Edges faded over %s of the face's width.", s.unlessZero("soft", "%"))
}

func sayBlur(s *stage) string {
	text := "images were blurred by a Gaussian"
	if cycles := s.levels("cycles", ""); cycles != "" {
		return text + " that halved the amplitude at " + cycles + " cycles per face width" + given(" (SD %s pixels)", s.span("sigma", 1)) + "."
	}
	if sigma := s.levels("sigma", ""); sigma != "1" {
		return text + given(" with an SD of %s pixels", sigma) + "."
	}
	return text + " with an SD of 1 pixel."
}

func sayEquate(s *stage) string {
	s.omit("mean_before", "sd_before")
	matched := map[string]string{
		"histogram": ", and so was its histogram",
		"spectrum":  ", and so was its amplitude spectrum, in rings a third of an octave wide",
	}
	places := map[string]string{
		"mask":    " inside the mask",
		"outline": " inside the face's outline",
		"oval":    " inside an oval on the face",
		"all":     " over the whole image",
	}
	return "luminance (the BT.601 grey level, from 0 to 255) was equated" + places[s.choice("inside")] +
		given(" to a mean of %s and an SD of %s", s.span("mean", 1), s.span("sd", 1)) + matched[s.choice("match")] +
		" (cf. " + s.cite(willenbockel) + ")."
}
