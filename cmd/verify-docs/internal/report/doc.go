// Package report turns results into outputs: terminal text, JSON, JUnit XML,
// GitHub annotations with a job summary, and the site. It also reads saved
// results back and merges shards.
//
// It reads results only, and runs nothing. All text in results comes from pages,
// features and the software under test, so each output escapes it for its medium.
package report
