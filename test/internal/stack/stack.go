// Package stack runs kube-apiserver, etcd, moto and controllers as processes, all on loopback.
package stack

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ack-ignore/ackignore/test/internal/modules"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

const (
	// Region is where everything lives.
	Region = "us-west-2"
	// binVariable names the folder that holds the programs. The Makefile sets it.
	binVariable = "E2E_BIN"
)

// Stack is an API server with the released controllers' CRDs.
type Stack struct {
	Client     client.Client
	Kubeconfig string
	// Dir is a scratch folder that goes when the stack stops.
	Dir   string
	stops []func() error
}

func program(name string) (string, error) {
	path, err := exec.LookPath(filepath.Join(os.Getenv(binVariable), name))
	if err != nil {
		return "", fmt.Errorf("%w; run this through make, or set %s to a folder that holds %s", err, binVariable, name)
	}
	return path, nil
}

// Start starts etcd and kube-apiserver. Call Stop even if it fails.
func (s *Stack) Start(ctx context.Context) (err error) {
	ctrllog.SetLogger(logr.Discard())
	apiServer, apiServerErr := program("kube-apiserver")
	etcd, etcdErr := program("etcd")
	crds, crdsErr := modules.CRDs(ctx, released.Services...)
	s.Dir, err = os.MkdirTemp("", "ackignore-")
	s.stops = append(s.stops, func() error { return os.RemoveAll(s.Dir) })
	scheme := runtime.NewScheme()
	if err := errors.Join(apiServerErr, etcdErr, crdsErr, err, clientgoscheme.AddToScheme(scheme), released.Kinds.AddToScheme(scheme)); err != nil {
		return err
	}

	environment := &envtest.Environment{
		ControlPlane:             envtest.ControlPlane{APIServer: &envtest.APIServer{Path: apiServer}, Etcd: &envtest.Etcd{Path: etcd}},
		ControlPlaneStartTimeout: 2 * time.Minute,
		UseExistingCluster:       new(false),
		CRDDirectoryPaths:        crds,
	}
	config, err := environment.Start()
	if err != nil {
		return err
	}
	s.stops = append(s.stops, environment.Stop)
	s.Kubeconfig = filepath.Join(s.Dir, "kubeconfig")
	s.Client, err = client.New(config, client.Options{Scheme: scheme})
	return errors.Join(err, os.WriteFile(s.Kubeconfig, environment.KubeConfig, 0o600))
}

// StartMoto starts the AWS emulator and returns its URL.
func (s *Stack) StartMoto(ctx context.Context) (string, error) {
	moto, motoErr := program("moto_server")
	address, err := freeAddress(ctx)
	if err := errors.Join(motoErr, err); err != nil {
		return "", err
	}
	host, port, _ := net.SplitHostPort(address)
	server := exec.CommandContext(ctx, moto, "--host", host, "--port", port)
	server.Env = s.sealedEnvironment("http://"+address, "moto")
	if err := server.Start(); err != nil {
		return "", err
	}
	s.stops = append(s.stops, func() error { return kill(server) })
	return "http://" + address, wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, 2*time.Minute, true, func(ctx context.Context) (bool, error) {
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return false, nil //nolint:nilerr // It is not listening yet.
		}
		return true, connection.Close()
	})
}

// Stop ends every process that the stack started.
func (s *Stack) Stop() (err error) {
	for _, stop := range slices.Backward(s.stops) {
		err = errors.Join(err, stop())
	}
	return err
}

// sealedEnvironment inherits nothing of AWS, so that no default of an SDK can reach a real endpoint,
// the metadata address or someone's credentials.
func (s *Stack) sealedEnvironment(endpoint, accessKey string) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.Dir, "KUBECONFIG=" + s.Kubeconfig,
		"AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=fake", "AWS_REGION=" + Region,
		"AWS_ENDPOINT_URL=" + endpoint, "AWS_EC2_METADATA_DISABLED=true", "AWS_MAX_ATTEMPTS=1",
	}
}

// Outsider returns what a writer other than the controller needs to reach an AWS endpoint.
func Outsider(endpoint string) aws.Config {
	return aws.Config{Region: Region, BaseEndpoint: &endpoint, Credentials: credentials.NewStaticCredentialsProvider("outsider", "fake", "")}
}

// Go runs the go command in a folder, or in the current one if that is empty.
func Go(ctx context.Context, dir string, args ...string) error {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go %v: %w\n%s", args, err, out)
	}
	return nil
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func kill(command *exec.Cmd) error {
	err := command.Process.Kill()
	_ = command.Wait() // It reports the kill.
	return err
}
