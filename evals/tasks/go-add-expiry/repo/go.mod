module kv

go 1.21
