// Command patterns prints the patterns of the vocabulary. It is built inside the release.
package main

import (
	"fmt"

	"verifydocs/steps"
)

func main() {
	for _, phrase := range steps.Vocabulary() {
		fmt.Println(phrase.Pattern)
	}
}
