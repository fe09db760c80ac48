module lists

go 1.21
