package mirrors

// Send makes one request to a host, and returns its status.
type Send func(host string) int

func Download(config Config, send Send) bool {
	tried := map[string]bool{}
	for _, host := range append([]string{config.Primary}, config.Mirrors...) {
		if tried[host] {
			continue
		}
		tried[host] = true
		if withRetries(config.Retries, host, send) == 200 {
			return true
		}
		// Mirrors are run by volunteers, so go easier on them.
		config.Retries = min(config.Retries, mirrorRetries)
	}
	return false
}
