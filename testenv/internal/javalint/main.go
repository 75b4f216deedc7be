// Command javalint compiles every Java program of testenv/drivers with all of javac's warnings as errors.
// Run it from the top of the checkout.
package main

import (
	"context"
	"log"
	"os"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/example"
	"verifydocs/testenv/internal/tools"
)

func main() {
	log.SetFlags(0)
	box := tools.Box{Files: os.DirFS("testenv/drivers"), Notify: log.Printf}
	for _, app := range append(client.JavaApps(), broker.App, example.SQLApp, example.LocalFlinkApp) {
		if err := box.Lint(context.Background(), app); err != nil {
			log.Fatalf("%s: %v", app.Name, err)
		}
	}
}
