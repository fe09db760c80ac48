package mirrors

const mirrorRetries = 3

func withRetries(retries int, host string, send Send) int {
	status := send(host)
	for i := 0; i < retries && temporary(status); i++ {
		status = send(host)
	}
	return status
}

func temporary(status int) bool {
	return status == 429 || status > 501
}
