package mirrors

type Config struct {
	Primary string
	Mirrors []string
	Retries int
}

var defaults = Config{
	Primary: "files.example",
	Mirrors: []string{"eu.files.example", "files.example", "us.files.example"},
	Retries: 2,
}

func LoadConfig(env map[string]string) Config {
	config := defaults
	switch env["PROFILE"] {
	case "ci":
		config.Retries = 9
	case "desktop":
		config.Mirrors = nil
	default:
		config.Retries *= 2
	}
	return config
}
