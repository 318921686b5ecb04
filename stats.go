package faceband

import (
	"context"

	"github.com/faceband/faceband/command/statscmd"
)

// StatsTable says how to read a table of results. It is long if Value is given, and otherwise wide.
type StatsTable = statscmd.StatsTable

// StatsANOVA runs a repeated-measures, between-subject or mixed analysis of variance on the subjects who have every cell,
// with post-hoc tests.
func StatsANOVA(o StatsTable) (Summary, error) {
	return statscmd.ANOVA.Call(context.Background(), o)
}

// StatsTTestOptions are the options of StatsTTest.
type StatsTTestOptions = statscmd.TTestOptions

// StatsTTest compares the levels of one factor: paired if it is Within, and independent if it is Between.
func StatsTTest(o StatsTTestOptions) (Summary, error) {
	return statscmd.TTest.Call(context.Background(), o)
}

// StatsCorrelateOptions are the options of StatsCorrelate.
type StatsCorrelateOptions = statscmd.CorrelateOptions

// StatsCorrelate correlates a wide table's columns, or the subjects' means in the levels of a long table's factor.
func StatsCorrelate(o StatsCorrelateOptions) (Summary, error) {
	return statscmd.Correlate.Call(context.Background(), o)
}

// StatsReliabilityOptions are the options of StatsReliability.
type StatsReliabilityOptions = statscmd.ReliabilityOptions

// StatsReliability gives intraclass correlations, Cronbach's alpha and split halves of a table of ratings.
func StatsReliability(o StatsReliabilityOptions) (Summary, error) {
	return statscmd.Reliability.Call(context.Background(), o)
}

// StatsDPrimeOptions are the options of StatsDPrime.
type StatsDPrimeOptions = statscmd.DPrimeOptions

// StatsDPrime gives d′ = z(hits) − z(false alarms), with the log-linear correction, from a table of trials or from Counts.
func StatsDPrime(o StatsDPrimeOptions) (Summary, error) {
	return statscmd.DPrime.Call(context.Background(), o)
}

// StatsPowerOptions are the options of StatsPower.
type StatsPowerOptions = statscmd.PowerOptions

// StatsPower gives the power of a sample, or the sample that has a power.
func StatsPower(o StatsPowerOptions) (Summary, error) {
	return statscmd.Power.Call(context.Background(), o)
}
