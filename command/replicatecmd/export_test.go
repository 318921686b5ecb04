package replicatecmd

// UseSmallSamples runs the two-route model on ten people. Call it before any test starts.
func UseSmallSamples() { peopleIn = modelSamples{split: 10, oldNew: 10, views: 10} }
