//go:build !js

package playground

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gomlir/gomlir/tool"
)

func run(t *tool.Tool, examples []Example) { commands(t, examples).Main() }

func commands(t *tool.Tool, examples []Example) *tool.Tool {
	build := &tool.Command{
		Name:    "build",
		Args:    "FOLDER",
		Summary: "writes the page into a folder",
		Doc:     "Run it in the module of this program, which it compiles again. It needs npm.",
		Define: func(c *tool.Call) func(context.Context) error {
			return func(ctx context.Context) error {
				if len(c.Args) != 1 {
					return tool.Usagef("needs one folder")
				}
				return buildSite(ctx, c, c.Args[0], site{Name: t.Name, Examples: append([]Example{}, examples...)})
			}
		},
	}
	return &tool.Tool{Name: t.Name + "-playground", Commands: []*tool.Command{build, serveCommand}}
}

var serveCommand = &tool.Command{
	Name:    "serve",
	Args:    "FOLDER",
	Summary: "shows the page that was built into a folder, to this machine only",
	Define: func(c *tool.Call) func(context.Context) error {
		port := c.Flags("Flags").Int("port", 8080, "the `number` of the port, or 0 for any that is free")
		return func(ctx context.Context) error {
			if len(c.Args) != 1 {
				return tool.Usagef("needs one folder")
			}
			if _, err := os.Stat(filepath.Join(c.Args[0], programFile)); err != nil {
				return fmt.Errorf("%s holds no playground: build it first", c.Args[0])
			}
			listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(*port)))
			if err != nil {
				return err
			}
			server := &http.Server{Handler: siteHandler(c.Args[0]), ReadHeaderTimeout: time.Minute}
			defer context.AfterFunc(ctx, func() { _ = server.Close() })()
			fmt.Fprintf(c.Stdout, "The playground is at http://%s/\n", listener.Addr())
			return server.Serve(listener)
		}
	},
}

// siteHandler serves only the files of the page, since the folder may hold others.
func siteHandler(dir string) http.Handler {
	mux := http.NewServeMux()
	serve := func(pattern, name string) {
		mux.HandleFunc("GET /"+pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-cache")
			http.ServeFile(w, r, filepath.Join(dir, name))
		})
	}
	serve("{$}", "index.html")
	for _, name := range []string{"main.js", "worker.js", "style.css", supportFile, siteFile, programFile} {
		serve(name, name)
	}
	return mux
}
