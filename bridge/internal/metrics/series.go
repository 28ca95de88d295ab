package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/logosmcp/logos-mcp/bridge/internal/admit"
)

const prefix = "logos_mcp_"

// series holds what is published. Each server has a registry of its own, so that a
// program can have several.
type series struct {
	calls, errors, read, returned *prometheus.CounterVec
	duration                      *prometheus.HistogramVec
	handler                       http.Handler
}

func newSeries(gate *admit.Gate) *series {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	addLoad(factory, gate)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, labels)
	}
	return &series{
		calls:    counter("calls_total", "Calls that have ended.", "tool"),
		errors:   counter("errors_total", "Calls that have failed.", "tool", "kind"),
		read:     counter("read_bytes_total", "Bytes of the API's answers, decompressed.", "tool"),
		returned: counter("returned_bytes_total", "Bytes of the results given to callers.", "tool"),
		duration: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name:    prefix + "call_duration_seconds",
			Help:    "Time from a call to its result, with any wait.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 30, 60, 120},
		}, []string{"tool"}),
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

// addLoad adds the gauges, which are read from the gate at each scrape.
func addLoad(factory promauto.Factory, gate *admit.Gate) {
	gauge := func(name, help string, labels prometheus.Labels, read func() int) {
		options := prometheus.GaugeOpts{Name: prefix + name, Help: help, ConstLabels: labels}
		factory.NewGaugeFunc(options, func() float64 { return float64(read()) })
	}
	waiting := func(reason string, read func() int) {
		gauge("calls_waiting", "Calls that wait their turn, by the limit that holds them.", prometheus.Labels{"limit": reason}, read)
	}
	waiting("requests", func() int { return gate.Load().ForPlace })
	waiting("memory", func() int { return gate.Load().ForRoom })
	waiting("rate", func() int { return gate.Load().ForRate })
	gauge("requests_in_flight", "Requests at the API.", nil, func() int { return gate.Load().Requests })
	gauge("budget_used_bytes", "Bytes of answers in flight, held answers and unread results.", nil, func() int { return gate.Load().Bytes })
}
