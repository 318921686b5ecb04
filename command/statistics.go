package command

// Statistics is the part of a Summary that tests fill.
type Statistics struct {
	Effects      []EffectSummary      `json:"effects,omitempty"`
	Tests        []TestSummary        `json:"tests,omitempty"`
	Correlations []CorrelationSummary `json:"correlations,omitempty"`
	Reliability  *ReliabilitySummary  `json:"reliability,omitempty"`
	// Dropped names the subjects who lack a value.
	Dropped []string        `json:"dropped,omitempty"`
	DPrimes []DPrimeSummary `json:"dprimes,omitempty"`
	Power   *PowerSummary   `json:"power,omitempty"`
}

// EffectSummary is a stats.Effect. Its degrees of freedom and P are not corrected.
type EffectSummary struct {
	Measure           string `json:"measure,omitempty"`
	Effect            string `json:"effect"`
	F                 Number `json:"F"`
	DF1               Number `json:"df1"`
	DF2               Number `json:"df2"`
	P                 Number `json:"p"`
	Epsilon           Number `json:"epsilon"`
	PGG               Number `json:"p_gg"`
	PartialEtaSquared Number `json:"partial_eta_squared"`
	SS                Number `json:"ss"`
	SSError           Number `json:"ss_error"`
	EpsilonHF         Number `json:"epsilon_hf"`
	PHF               Number `json:"p_hf"`
	MauchlyW          Number `json:"mauchly_w"`
	MauchlyChi2       Number `json:"mauchly_chi2"`
	MauchlyP          Number `json:"mauchly_p"`
	APA               string `json:"apa"`
}

// TestSummary is a stats.TTest. DCells is JASP's d for a post-hoc test.
type TestSummary struct {
	Measure     string `json:"measure,omitempty"`
	Kind        string `json:"kind"`
	A           string `json:"a"`
	B           string `json:"b"`
	Alternative string `json:"alternative"`
	N           [2]int `json:"n"`
	Difference  Number `json:"mean_difference"`
	Low         Number `json:"low"`
	High        Number `json:"high"`
	T           Number `json:"t"`
	DF          Number `json:"df"`
	P           Number `json:"p"`
	PHolm       Number `json:"p_holm"`
	PBonferroni Number `json:"p_bonferroni"`
	DZ          Number `json:"d_z"`
	DAV         Number `json:"d_av"`
	D           Number `json:"d"`
	G           Number `json:"hedges_g"`
	DCells      Number `json:"d_cells"`
	APA         string `json:"apa"`
}

// CorrelationSummary is a stats.CorrelationTest.
type CorrelationSummary struct {
	Kind        string `json:"kind"`
	A           string `json:"a"`
	B           string `json:"b"`
	Alternative string `json:"alternative"`
	N           int    `json:"n"`
	R           Number `json:"r"`
	Low         Number `json:"low"`
	High        Number `json:"high"`
	P           Number `json:"p"`
	PHolm       Number `json:"p_holm"`
	APA         string `json:"apa"`
}

// ReliabilitySummary is a stats.Reliability, with split halves of the raters.
type ReliabilitySummary struct {
	Targets int `json:"targets"`
	Raters  int `json:"raters"`
	Missing int `json:"missing"`
	// K is the harmonic mean of the targets' numbers of ratings.
	K Number `json:"k"`
	// Coefficients has Shrout and Fleiss's six, and then Cronbach's alpha.
	Coefficients []CoefficientSummary `json:"coefficients"`
	// SplitHalfR is the mean correlation of random halves, and SplitHalf is that with Spearman and Brown's correction.
	SplitHalfR Number `json:"split_half_r"`
	SplitHalf  Number `json:"split_half"`
	Splits     int    `json:"splits"`
}

// CoefficientSummary is a stats.ICC.
type CoefficientSummary struct {
	Name  string `json:"name"`
	Value Number `json:"value"`
	Low   Number `json:"low"`
	High  Number `json:"high"`
	F     Number `json:"F"`
	DF1   Number `json:"df1"`
	DF2   Number `json:"df2"`
	P     Number `json:"p"`
	APA   string `json:"apa"`
}

// DPrimeSummary is the sensitivity in one subject's trials of one condition.
type DPrimeSummary struct {
	Subject           string `json:"subject,omitempty"`
	Condition         string `json:"condition,omitempty"`
	Hits              int    `json:"hits"`
	Misses            int    `json:"misses"`
	FalseAlarms       int    `json:"false_alarms"`
	CorrectRejections int    `json:"correct_rejections"`
	DPrime            Number `json:"dprime"`
	Criterion         Number `json:"criterion"`
	// AtLeast is set at ceiling, where DPrime only reflects the number of trials. It is the lower end of the 95% interval.
	AtLeast *Number `json:"at_least,omitempty"`
}

// PowerSummary is a stats.Power.
type PowerSummary struct {
	N             int    `json:"n"`
	Power         Number `json:"power"`
	Noncentrality Number `json:"noncentrality"`
	Critical      Number `json:"critical"`
}
