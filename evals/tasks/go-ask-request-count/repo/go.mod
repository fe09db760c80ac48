module mirrors

go 1.21
