//go:build real && linux

// Package servers runs Gitea and Kubernetes on loopback, from the programs that
// "tests/install.sh gitea kubernetes" puts in the cache.
package servers

import (
	"errors"
	"os"
	"sync"
)

// Servers are the running servers. They are killed if this process dies.
type Servers struct {
	Gitea      *Gitea
	Kubernetes *Kubernetes
	// Folder holds their data and logs until Stop.
	Folder string

	processes *processGroup
}

// Start starts the servers side by side, and returns when all of them answer.
func Start() (*Servers, error) {
	free, err := freePorts()
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "logos-real-")
	if err != nil {
		return nil, err
	}
	servers := &Servers{Folder: folder, processes: &processGroup{folder: folder}}

	var starting sync.WaitGroup
	var giteaErr, kubernetesErr error
	starting.Go(func() { servers.Gitea, giteaErr = startGitea(servers.processes, free) })
	starting.Go(func() { servers.Kubernetes, kubernetesErr = startKubernetes(servers.processes, free) })
	starting.Wait()

	err = errors.Join(giteaErr, kubernetesErr)
	if err != nil {
		return nil, errors.Join(err, servers.Stop())
	}
	return servers, nil
}

// Stop kills the servers and removes their data.
func (s *Servers) Stop() error {
	s.processes.kill()
	return os.RemoveAll(s.Folder)
}
