package host_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/siftdiff/siftdiff/host"
)

func ExampleService_Diff() {
	service, err := host.New(host.Config{Getenv: os.Getenv})
	if err != nil {
		log.Fatal(err)
	}
	diff, err := service.Diff(context.Background(), host.Request{URL: "https://github.com/acme/app/pull/7"})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range diff.Files {
		fmt.Println(file.Path(), file.Ranges)
	}
}
