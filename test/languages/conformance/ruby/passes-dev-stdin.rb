print File.open("/dev/stdin").gets
