module glob

go 1.21
