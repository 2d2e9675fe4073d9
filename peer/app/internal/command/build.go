package command

import (
	"context"
	"errors"
	"fmt"

	"github.com/roundtable/roundtable/peer/app/internal/bundle"
)

type buildCommand struct {
	Output string `short:"o" placeholder:"FILE" help:"The binary to write. The default is named after the main package."`
	OS     string `name:"os" placeholder:"GOOS" help:"The system that it is for, such as windows, darwin or linux."`
	Arch   string `placeholder:"GOARCH" help:"The processor that it is for, such as amd64 or arm64."`
}

func (c *buildCommand) Run(ctx context.Context, p *Program) error {
	program, err := bundle.InFolder(".")
	if err != nil {
		return err
	}
	binary, err := program.Bake(ctx, bundle.Target{OS: c.OS, Arch: c.Arch}, c.Output)
	if errors.Is(err, bundle.ErrNoToolchain) {
		return errors.New("build needs the go command on the PATH: install Go (https://go.dev/dl)")
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(p.Stdout, "Built", binary)
	return err
}
